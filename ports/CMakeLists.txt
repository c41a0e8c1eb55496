# Each port's bus is a library, picogame::PORT, that is built only when something links it.
function(picogame_port port)
    picogame_library(picogame_${port} ${port} ${CMAKE_CURRENT_SOURCE_DIR}/${port}/include ${ARGN})
    set_target_properties(picogame_${port} PROPERTIES EXCLUDE_FROM_ALL ON)
    target_link_libraries(picogame_${port} PUBLIC picogame)
endfunction()

picogame_port(virtual virtual/bus.c virtual/mipi_decoder.c virtual/oled_decoder.c)
