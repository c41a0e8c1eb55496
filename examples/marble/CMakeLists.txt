# Builds with picogame itself, or on its own against an installed one.
cmake_minimum_required(VERSION 3.21)
project(marble C)

if(NOT TARGET picogame::picogame)
    find_package(picogame REQUIRED)
endif()

picogame_add_game(marble main.c rules.c level.c)
