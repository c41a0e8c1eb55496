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
picogame_library(rp2040 ${on_chips} HEADERS rp2040/include LINK picogame
    SOURCES rp2040/spi_dma.c rp2040/pwm_dma.c)
picogame_library(samd21 ${on_chips} HEADERS samd21/include SOURCES samd21/spi_dma.c LINK picogame)
picogame_library(virtual ${on_desktops} HEADERS virtual/include LINK picogame
    SOURCES virtual/bus.c virtual/mipi_decoder.c virtual/oled_decoder.c)

# The Pico SDK names the chip only to the targets that link its own, and this one links none.
if(PICO_RP2350)
    target_compile_definitions(picogame_rp2040 PRIVATE PICO_RP2350=1)
endif()

# Boards. picogame_add_game builds for each of them.
function(picogame_board board bus)
    picogame_library(${board} HEADERS board/include LINK picogame_${bus} SOURCES ${ARGN})
    target_include_directories(picogame_${board} PUBLIC $<BUILD_INTERFACE:${FACTS_FOLDER}>)
    if(NOT MSVC)
        target_link_libraries(picogame_${board} INTERFACE m)
    endif()
    set_target_properties(picogame_${board} PROPERTIES
        PICOGAME_BUS ${bus} EXPORT_PROPERTIES PICOGAME_BUS)
    set_property(TARGET picogame APPEND PROPERTY PICOGAME_BOARDS ${board})
    set_property(TARGET picogame PROPERTY EXPORT_PROPERTIES PICOGAME_BOARDS)
endfunction()

# One without an operating system brings its start-up code and BOARD/BOARD.ld.
function(picogame_bare_board board chip)
    picogame_board(${board} ${chip}
        cortex_m0/startup.c cortex_m0/interrupts.c cortex_m0/system.c ${board}/board.c
        cortex_m0/saves.c ${board}/flash.c ${board}/sound.c ${ARGN})
    set(here ${CMAKE_CURRENT_SOURCE_DIR})
    set(installed ${CMAKE_INSTALL_DATADIR}/picogame)
    target_link_directories(picogame_${board} INTERFACE
        $<BUILD_INTERFACE:${here}/cortex_m0> $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>
        $<INSTALL_INTERFACE:${installed}>)
    target_link_options(picogame_${board} INTERFACE -nostartfiles LINKER:--gc-sections
        $<BUILD_INTERFACE:-T${here}/${board}/${board}.ld>
        $<INSTALL_INTERFACE:-T$<INSTALL_PREFIX>/${installed}/${board}.ld>)
    if(standalone)
        install(FILES cortex_m0/sections.ld ${board}/${board}.ld
            ${CMAKE_CURRENT_BINARY_DIR}/frame_path.ld DESTINATION ${installed})
    endif()
endfunction()

# The lines of sections.ld that link the files of src/frame_path.txt side by side.
function(picogame_write_frame_path)
    set(list ${PROJECT_SOURCE_DIR}/src/frame_path.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
    file(STRINGS ${list} lines REGEX "\\.c$")
    list(TRANSFORM lines REPLACE "^.*/(.*)$" "*libpicogame*.a:\\1.*(.text* .rodata*)\n")
    list(JOIN lines "" script)
    file(CONFIGURE OUTPUT frame_path.ld CONTENT "${script}")
endfunction()

set(FACTS_FOLDER ${CMAKE_CURRENT_BINARY_DIR}/facts)
if(bare_metal)
    include(../cmake/board_facts.cmake)
    picogame_write_frame_path()
    # The C compiler assembles these, which spares an embedding project from enabling ASM.
    set(assembly picopad/boot2.S picopad/divide.S)
    set_source_files_properties(${assembly} PROPERTIES
        LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")
    picogame_bare_board(picopad ${PICOPAD_CHIP} picopad/picopad.c ${assembly})
    picogame_bare_board(meta ${GAMEBUINO_CHIP})
elseif(EMSCRIPTEN)
    include(../cmake/board_facts.cmake)
    picogame_board(web virtual web/board.c)
    # Linking does not optimise, as conda-forge's emscripten comes with too old a wasm-opt.
    target_link_options(picogame_web INTERFACE
        -O0 -sASSERTIONS=0 -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH)
elseif(NOT CMAKE_CROSSCOMPILING AND NOT SKBUILD)
    include(../cmake/board_facts.cmake)
    picogame_board(headless virtual desktop/headless.c desktop/saves.c)
    find_package(SDL2 CONFIG QUIET)
    if(TARGET SDL2::SDL2)
        picogame_board(desktop virtual desktop/window.c desktop/speaker.c desktop/saves.c)
        target_compile_definitions(picogame_desktop PRIVATE PICOGAME_WINDOW)
        target_link_libraries(picogame_desktop PRIVATE SDL2::SDL2)
    else()
        message(STATUS "picogame: without SDL2, C games are built without a window")
    endif()
endif()
