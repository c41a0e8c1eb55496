# `picogame build` runs this. CMake alone can too, if the picogame command is on PATH.
cmake_minimum_required(VERSION 3.21)
project(@NAME@ C)

if(NOT PICOGAME_FOLDER)
    execute_process(COMMAND picogame build --engine OUTPUT_VARIABLE PICOGAME_FOLDER
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
add_subdirectory("${PICOGAME_FOLDER}" picogame)

picogame_add_game(@NAME@ main.c)
