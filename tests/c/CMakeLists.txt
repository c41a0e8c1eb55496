# Each test_*.c is one executable. The other files are shared by all of them and by the fuzzer.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
file(GLOB support CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM support ${tests})

add_library(test_support STATIC ${support} ${PROJECT_SOURCE_DIR}/ports/esp32/spi_queue.c)
target_include_directories(test_support PUBLIC
    . esp_idf ${PROJECT_SOURCE_DIR}/ports/esp32/include ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC picogame_virtual m)

foreach(source ${tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support ${CMOCKA_LIBRARY})
    add_test(NAME ${name} COMMAND ${name})
endforeach()

set(marble ${PROJECT_SOURCE_DIR}/examples/marble)
target_sources(test_marble PRIVATE ${marble}/rules.c ${marble}/level.c)
target_include_directories(test_marble PRIVATE ${marble} ${PROJECT_SOURCE_DIR}/ports/board/include)

if(PICOGAME_FUZZ AND CMAKE_C_COMPILER_ID MATCHES Clang)
    # Only the engine's own branches should guide the fuzzer, and the rest runs faster untraced.
    foreach(target test_support picogame_virtual)
        target_compile_options(${target} PRIVATE -O2 -fno-sanitize=fuzzer-no-link)
    endforeach()
    add_executable(fuzz fuzz/fuzz.c)
    target_link_libraries(fuzz PRIVATE test_support)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
