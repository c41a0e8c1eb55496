# picogame as a component of ESP-IDF: the core and the bus. The build reads this as a script too.
get_filename_component(picogame_root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
include(${picogame_root}/cmake/parts.cmake)
file(GLOB picogame_sources ${picogame_root}/src/*/*.c)

# The drivers left the component `driver` in 5.3.
if(IDF_VERSION_MAJOR GREATER 5 OR (IDF_VERSION_MAJOR EQUAL 5 AND IDF_VERSION_MINOR GREATER_EQUAL 3))
    set(picogame_drivers esp_driver_gpio esp_driver_spi)
else()
    set(picogame_drivers driver)
endif()

idf_component_register(
    SRCS ${picogame_sources} ${CMAKE_CURRENT_LIST_DIR}/spi_queue.c
    INCLUDE_DIRS ${picogame_root}/include ${CMAKE_CURRENT_LIST_DIR}/include
    REQUIRES ${picogame_drivers})
target_compile_definitions(${COMPONENT_LIB} PUBLIC ${picogame_parts})
