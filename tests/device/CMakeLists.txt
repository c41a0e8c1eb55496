add_executable(drawing drawing.c ../c/reference_bitmaps.c ../c/reference_shapes.c)
target_include_directories(drawing PRIVATE ../c ${PROJECT_SOURCE_DIR}/ports/cortex_m0)
target_link_libraries(drawing picogame::picopad m)
set_target_properties(drawing PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
