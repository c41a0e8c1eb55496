# picogame as a user C module, for MicroPython's ports that use CMake. docs/firmware.md says how to
# use it.
include(${CMAKE_CURRENT_LIST_DIR}/cmake/parts.cmake)

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/src/frame_path.txt picogame_hot REGEX "\\.c$")
list(TRANSFORM picogame_hot PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
file(GLOB picogame_rest CONFIGURE_DEPENDS
    ${CMAKE_CURRENT_LIST_DIR}/bindings/shared/*.c
    ${CMAKE_CURRENT_LIST_DIR}/bindings/micropython/*.c
    ${CMAKE_CURRENT_LIST_DIR}/bindings/micropython/builtin/*.c
    ${CMAKE_CURRENT_LIST_DIR}/src/*/*.c)
if(ESP_PLATFORM)
    list(APPEND picogame_rest ${CMAKE_CURRENT_LIST_DIR}/ports/esp32/spi_queue.c)
else()
    list(APPEND picogame_rest ${CMAKE_CURRENT_LIST_DIR}/ports/rp2040/pwm_dma.c)
endif()
set(picogame_sources ${picogame_hot} ${picogame_rest})
list(REMOVE_DUPLICATES picogame_sources)

if(PICO_PLATFORM MATCHES "^rp2" AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/bindings/micropython/cold_flags.txt picogame_flags REGEX "^-")
    list(REMOVE_ITEM picogame_rest ${picogame_hot})
    set_source_files_properties(${picogame_rest} PROPERTIES COMPILE_OPTIONS "${picogame_flags}")
    target_link_options(usermod INTERFACE -fmerge-all-constants -flto-partition=one)
endif()

add_library(usermod_picogame INTERFACE)
target_sources(usermod_picogame INTERFACE ${picogame_sources})
target_include_directories(usermod_picogame INTERFACE
    ${CMAKE_CURRENT_LIST_DIR}/include
    ${CMAKE_CURRENT_LIST_DIR}/bindings/micropython
    ${CMAKE_CURRENT_LIST_DIR}/bindings/micropython/builtin
    ${CMAKE_CURRENT_LIST_DIR}/ports/esp32/include
    ${CMAKE_CURRENT_LIST_DIR}/ports/rp2040/include)
target_compile_definitions(usermod_picogame INTERFACE ${picogame_parts})
target_link_libraries(usermod INTERFACE usermod_picogame)
