cmake_minimum_required(VERSION 3.21)
project(picogame VERSION 0.1.0 LANGUAGES C DESCRIPTION "A 2D game engine for microcontrollers")

option(PICOGAME_PSEUDO_3D "Include everything in pseudo3d.h" ON)
option(PICOGAME_TESTS "Build the C tests, and everything with sanitizers" OFF)
option(PICOGAME_FUZZ "With the tests and Clang, build the fuzzer" OFF)
option(PICOGAME_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/develop.cmake)
endif()

# On its own, picogame builds and installs all that suits the target. Inside a wheel or another
# project it builds only what is linked.
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
    set(standalone ON)
    include(cmake/install.cmake)
else()
    set(standalone OFF)
endif()

# Declares picogame::NAME, also called picogame_NAME, with public headers in the folder HEADERS.
# A FOREIGN library is for another chip, so it is never built unasked.
function(picogame_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg FOREIGN HEADERS "SOURCES;LINK")
    string(REPLACE picogame_picogame picogame target picogame_${name})
    cmake_path(ABSOLUTE_PATH arg_HEADERS)
    add_library(${target} STATIC ${arg_SOURCES})
    add_library(picogame::${name} ALIAS ${target})
    target_compile_features(${target} PUBLIC c_std_11)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${arg_HEADERS}>)
    target_link_libraries(${target} PUBLIC ${arg_LINK})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    if(standalone AND NOT arg_FOREIGN)
        install(TARGETS ${target} EXPORT picogame INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(DIRECTORY ${arg_HEADERS}/ TYPE INCLUDE)
    else()
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
picogame_library(picogame HEADERS include SOURCES ${core_sources})
target_compile_definitions(picogame PUBLIC PG_PSEUDO_3D=$<BOOL:${PICOGAME_PSEUDO_3D}>)

add_subdirectory(ports)
include(cmake/games.cmake)

if(SKBUILD)
    add_subdirectory(bindings/cpython)
elseif(standalone)
    add_subdirectory(examples/marble)
    if(TARGET picogame::picopad)
        add_subdirectory(bench/device)
    elseif(PICOGAME_TESTS)
        enable_testing()
        add_subdirectory(tests/c)
    endif()
endif()
