# Each port's bus is a library, picogame::PORT, that is built only when something links it.
function(picogame_port port)
    picogame_library(picogame_${port} ${port} ${CMAKE_CURRENT_SOURCE_DIR}/${port}/include ${ARGN})
    set_target_properties(picogame_${port} PROPERTIES EXCLUDE_FROM_ALL ON)
    target_link_libraries(picogame_${port} PUBLIC picogame)
endfunction()

picogame_port(virtual virtual/bus.c virtual/mipi_decoder.c virtual/oled_decoder.c)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/rp2040)
    picogame_port(rp2040 rp2040/spi_dma.c)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "cortex-m0plus")
    enable_language(ASM)

    # Declares picogame_BOARD_runtime: what an image needs to start, linked by BOARD/BOARD.ld.
    function(picogame_runtime board)
        set(target picogame_${board}_runtime)
        set(here ${CMAKE_CURRENT_SOURCE_DIR})
        add_library(${target} INTERFACE)
        target_sources(${target} INTERFACE cortex_m0/startup.c ${ARGN})
        target_include_directories(${target} INTERFACE cortex_m0 ${board})
        target_link_options(${target} INTERFACE -L${here}/cortex_m0 -T${here}/${board}/${board}.ld)
    endfunction()

    picogame_runtime(picopad picopad/boot2.S picopad/divide.S picopad/picopad.c)
endif()
