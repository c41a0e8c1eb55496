# Writes board_facts.h into FACTS_FOLDER, from the table of boards, and sets the same names as
# variables. In picopad.toml, `dc = 17` under [screen] becomes PICOPAD_SCREEN_DC. Text is left bare.
#
# It also runs alone: cmake -DFACTS_FOLDER=build/facts -P cmake/board_facts.cmake
set(facts "// Generated from python/picogame/boards.\n")
foreach(board picopad gamebuino)
    set(table ${CMAKE_CURRENT_LIST_DIR}/../python/picogame/boards/${board}.toml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
    file(STRINGS ${table} lines)
    set(prefix ${board})
    foreach(line IN LISTS lines)
        if(line MATCHES "^\\[([a-z_]+)\\]")
            set(prefix ${board}_${CMAKE_MATCH_1})
        elseif(line MATCHES "^([A-Za-z0-9_]+) = \"?([a-z0-9_]+)\"? *(#.*)?$")
            string(TOUPPER ${prefix}_${CMAKE_MATCH_1} name)
            set(${name} ${CMAKE_MATCH_2})
            if(${name} MATCHES "^[0-9]")
                string(REPLACE _ "" ${name} ${${name}})
            endif()
            string(APPEND facts "#define ${name} ${${name}}\n")
        endif()
    endforeach()
endforeach()
file(CONFIGURE OUTPUT ${FACTS_FOLDER}/board_facts.h CONTENT "${facts}")
