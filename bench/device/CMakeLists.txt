add_executable(bench main.c kit.c scenes.c wide_scenes.c)
target_include_directories(bench PRIVATE ${PROJECT_SOURCE_DIR}/ports/picopad)
target_link_libraries(bench picogame::picopad)
set_target_properties(bench PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(TARGET bench POST_BUILD
    COMMAND ${CMAKE_NM} -n $<TARGET_FILE:bench> > ${PROJECT_BINARY_DIR}/bench.nm)
