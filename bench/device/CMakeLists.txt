add_executable(bench main.c kit.c scenes.c play_scenes.c wide_scenes.c)
add_executable(calls calls.c)

foreach(image bench calls)
    target_include_directories(${image} PRIVATE ${PROJECT_SOURCE_DIR}/ports/picopad)
    target_link_libraries(${image} picogame::picopad)
    set_target_properties(${image} PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_custom_command(TARGET ${image} POST_BUILD
        COMMAND ${CMAKE_NM} -n $<TARGET_FILE:${image}> > ${PROJECT_BINARY_DIR}/${image}.nm)
endforeach()
