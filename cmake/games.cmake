# picogame_add_game(NAME SOURCE...) builds a game for each board that the toolchain suits:
# NAME and NAME_headless on a desktop; NAME_picopad.uf2 and NAME_meta.bin for a Cortex-M0+.
# A header such as "hero.h" that is not there is made from hero.png, or a like file in the game's folder.
function(picogame_add_game name)
    picogame_convert_assets(${name} ${ARGN})
    get_property(boards TARGET picogame::picogame PROPERTY PICOGAME_BOARDS)
    foreach(board ${boards})
        set(game ${name}_${board})
        add_executable(${game} ${ARGN})
        target_link_libraries(${game} PRIVATE picogame::${board})
        if(TARGET ${name}_assets)
            add_dependencies(${game} ${name}_assets)
            target_include_directories(${game} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_assets.d)
        endif()
        get_target_property(bus picogame::${board} PICOGAME_BUS)
        if(board STREQUAL "desktop")
            set_target_properties(${game} PROPERTIES OUTPUT_NAME ${name})
        elseif(NOT bus STREQUAL "virtual")
            set_target_properties(${game} PROPERTIES SUFFIX .elf)
            add_custom_command(TARGET ${game} POST_BUILD VERBATIM
                COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:${game}> ${game}.bin)
        endif()
        if(bus STREQUAL "rp2040")
            find_package(Python3 REQUIRED QUIET COMPONENTS Interpreter)
            add_custom_command(TARGET ${game} POST_BUILD VERBATIM
                COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/uf2.py
                    ${game}.bin ${game}.uf2)
        endif()
    endforeach()
endfunction()

# It runs in every build, as only the converter knows which files an asset is made from. The list of
# headers is touched only when one changes. A game whose headers are all there needs no Python.
function(picogame_convert_assets name)
    find_program(PICOGAME_COMMAND picogame NO_CMAKE_FIND_ROOT_PATH)
    execute_process(COMMAND ${PICOGAME_COMMAND} assets --help
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        message(STATUS "No picogame command, so ${name}'s art is not converted: see PICOGAME_COMMAND")
        return()
    endif()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}_assets.d)
    add_custom_target(${name}_assets VERBATIM
        COMMAND ${PICOGAME_COMMAND} assets . ${ARGN} --headers ${folder}
        BYPRODUCTS ${folder}/headers.txt
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_property(SOURCE ${ARGN} APPEND PROPERTY OBJECT_DEPENDS ${folder}/headers.txt)
endfunction()
