add_executable(bench main.c kit.c scenes.c wide_scenes.c)
target_link_libraries(bench picogame_rp2040 picogame_picopad_runtime)
set_target_properties(bench PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(TARGET bench POST_BUILD
    COMMAND ${CMAKE_NM} -n $<TARGET_FILE:bench> > ${PROJECT_BINARY_DIR}/bench.nm)
