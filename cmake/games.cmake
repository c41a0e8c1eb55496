# picogame_add_game(NAME SOURCE...) builds a game for each board that the toolchain suits:
# NAME and NAME_headless on a desktop; NAME_picopad.uf2 and NAME_meta.bin for a Cortex-M0+.
function(picogame_add_game name)
    foreach(board desktop headless picopad meta)
        if(TARGET picogame::${board})
            add_executable(${name}_${board} ${ARGN})
            target_link_libraries(${name}_${board} PRIVATE picogame::${board})
        endif()
    endforeach()

    if(TARGET picogame::desktop)
        set_target_properties(${name}_desktop PROPERTIES OUTPUT_NAME ${name})
    endif()
    if(TARGET picogame::picopad)
        foreach(image ${name}_picopad ${name}_meta)
            set_target_properties(${image} PROPERTIES SUFFIX .elf)
            add_custom_command(TARGET ${image} POST_BUILD VERBATIM
                COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:${image}> ${image}.bin)
        endforeach()
        find_package(Python3 REQUIRED QUIET COMPONENTS Interpreter)
        add_custom_command(TARGET ${name}_picopad POST_BUILD VERBATIM
            COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/uf2.py
                ${name}_picopad.bin ${name}_picopad.uf2)
    endif()
endfunction()
