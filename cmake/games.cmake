# picogame_add_game(NAME SOURCE...) builds a game for each board that the toolchain suits:
# NAME and NAME_headless on a desktop; NAME_picopad.uf2 and NAME_meta.bin for a Cortex-M0+.
function(picogame_add_game name)
    get_property(boards TARGET picogame::picogame PROPERTY PICOGAME_BOARDS)
    foreach(board ${boards})
        set(game ${name}_${board})
        add_executable(${game} ${ARGN})
        target_link_libraries(${game} PRIVATE picogame::${board})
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
