if(CMAKE_SYSTEM_NAME STREQUAL "Generic" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "cortex-m0plus")
    set(bare_metal ON)
    set(on_chips "")
    set(on_desktops FOREIGN)
else()
    set(bare_metal OFF)
    set(on_chips FOREIGN)
    set(on_desktops "")
endif()

# Buses.
picogame_library(rp2040 ${on_chips} HEADERS rp2040/include SOURCES rp2040/spi_dma.c LINK picogame)
picogame_library(samd21 ${on_chips} HEADERS samd21/include SOURCES samd21/spi_dma.c LINK picogame)
picogame_library(virtual ${on_desktops} HEADERS virtual/include LINK picogame
    SOURCES virtual/bus.c virtual/mipi_decoder.c virtual/oled_decoder.c)

# Boards. One without an operating system brings its start-up code and BOARD/BOARD.ld.
function(picogame_bare_board board bus)
    picogame_library(${board} HEADERS board/include LINK picogame_${bus}
        SOURCES cortex_m0/startup.c ${board}/board.c ${ARGN})
    set(here ${CMAKE_CURRENT_SOURCE_DIR})
    set(installed ${CMAKE_INSTALL_DATADIR}/picogame)
    target_link_directories(picogame_${board} INTERFACE
        $<BUILD_INTERFACE:${here}/cortex_m0> $<INSTALL_INTERFACE:${installed}>)
    target_link_options(picogame_${board} INTERFACE -nostartfiles LINKER:--gc-sections
        $<BUILD_INTERFACE:-T${here}/${board}/${board}.ld>
        $<INSTALL_INTERFACE:-T$<INSTALL_PREFIX>/${installed}/${board}.ld>)
    if(standalone)
        install(FILES cortex_m0/sections.ld ${board}/${board}.ld DESTINATION ${installed})
    endif()
endfunction()

if(bare_metal)
    # The C compiler assembles these, which spares an embedding project from enabling ASM.
    set(assembly picopad/boot2.S picopad/divide.S)
    set_source_files_properties(${assembly} PROPERTIES
        LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")
    picogame_bare_board(picopad rp2040 picopad/picopad.c ${assembly})
    picogame_bare_board(meta samd21)
elseif(NOT CMAKE_CROSSCOMPILING AND NOT SKBUILD)
    picogame_library(headless HEADERS board/include SOURCES desktop/headless.c LINK picogame_virtual)
    find_package(SDL2 CONFIG QUIET)
    if(TARGET SDL2::SDL2)
        picogame_library(desktop HEADERS board/include SOURCES desktop/window.c LINK picogame_virtual)
        target_link_libraries(picogame_desktop PRIVATE SDL2::SDL2)
    else()
        message(STATUS "picogame: without SDL2, C games are built without a window")
    endif()
endif()
