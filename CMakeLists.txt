cmake_minimum_required(VERSION 3.21)
project(picogame VERSION 0.1.0 LANGUAGES C DESCRIPTION "A 2D game engine for microcontrollers")

option(PICOGAME_PSEUDO_3D "Include everything in pseudo3d.h" ON)
option(PICOGAME_TESTS "Build the C tests, and everything with sanitizers" OFF)
option(PICOGAME_FUZZ "With the tests and Clang, build the fuzzer" OFF)
option(PICOGAME_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/develop.cmake)
endif()

# Declares picogame::NAME from the sources given, with public headers under HEADERS.
function(picogame_library target name headers)
    add_library(${target} STATIC ${ARGN})
    add_library(picogame::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(${target} PUBLIC c_std_11)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${headers}>)
endfunction()

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
picogame_library(picogame picogame ${PROJECT_SOURCE_DIR}/include ${core_sources})
target_compile_definitions(picogame PUBLIC PG_PSEUDO_3D=$<BOOL:${PICOGAME_PSEUDO_3D}>)

add_subdirectory(ports)

if(SKBUILD)
    add_subdirectory(bindings/cpython)
elseif(PICOGAME_TESTS)
    enable_testing()
    add_subdirectory(tests/c)
elseif(PROJECT_IS_TOP_LEVEL AND TARGET picogame_picopad_runtime)
    add_subdirectory(bench/device)
endif()
