# picogame_add_game(NAME SOURCE...) builds a game for each board that the toolchain suits:
# NAME and NAME_headless on a desktop; NAME_picopad.uf2 and NAME_meta.bin for a Cortex-M0+;
# NAME_web.wasm with emscripten, for `picogame export`.
function(picogame_add_game name)
    picogame_add_assets(${name}_assets ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    get_property(boards TARGET picogame::picogame PROPERTY PICOGAME_BOARDS)
    foreach(board ${boards})
        set(game ${name}_${board})
        add_executable(${game} ${ARGN})
        target_link_libraries(${game} PRIVATE picogame::${board} ${name}_assets)
        get_target_property(bus picogame::${board} PICOGAME_BUS)
        if(board STREQUAL "desktop")
            set_target_properties(${game} PROPERTIES OUTPUT_NAME ${name})
        elseif(board STREQUAL "web")
            set_target_properties(${game} PROPERTIES SUFFIX .wasm)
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

# picogame_add_assets(NAME FOLDER SOURCE...) gives a library NAME with the headers that the sources
# include and FOLDER lacks: "hero.h" is made from hero.png. A game with all its headers needs no Python.
function(picogame_add_assets name folder)
    add_library(${name} INTERFACE)
    find_program(PICOGAME_COMMAND picogame NO_CMAKE_FIND_ROOT_PATH)
    foreach(picogame "${Python3_EXECUTABLE};-m;picogame" "${PICOGAME_COMMAND}")
        execute_process(COMMAND ${picogame} assets --help
            RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
        if(NOT failed)
            # It runs in every build, as only it knows what an asset is made from.
            set(headers ${CMAKE_CURRENT_BINARY_DIR}/${name})
            add_custom_target(${name}_convert VERBATIM
                COMMAND ${picogame} assets ${folder} ${ARGN} --headers ${headers}
                BYPRODUCTS ${headers}/headers.txt
                WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
            add_dependencies(${name} ${name}_convert)
            target_include_directories(${name} INTERFACE ${headers})
            set_property(SOURCE ${ARGN} APPEND PROPERTY OBJECT_DEPENDS ${headers}/headers.txt)
            return()
        endif()
    endforeach()
    message(STATUS "Art is not converted: put the picogame command on PATH, or in PICOGAME_COMMAND")
endfunction()
