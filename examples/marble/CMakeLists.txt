# Builds with `picogame build`, with picogame itself, or on its own against an installed C package.
cmake_minimum_required(VERSION 3.21)
project(marble C)

if(PICOGAME_FOLDER)
    add_subdirectory("${PICOGAME_FOLDER}" picogame)
elseif(NOT TARGET picogame::picogame)
    find_package(picogame REQUIRED)
endif()

picogame_add_game(marble main.c rules.c level.c sounds.c)

# Without the converter there is no art, which must not keep the library from being built.
if(NOT TARGET marble_assets_convert AND NOT PROJECT_IS_TOP_LEVEL)
    get_directory_property(games BUILDSYSTEM_TARGETS)
    set_target_properties(${games} PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
