# The extension picogame._engine, which scikit-build-core builds for the wheel.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})

# The stable ABI has the buffer protocol from 3.11 on. Python 3.10 gets a build of its own.
if(SKBUILD_SABI_COMPONENT)
    set(stable_abi USE_SABI 3.11)
endif()

file(GLOB binding_sources CONFIGURE_DEPENDS *.c ../shared/*.c)
python_add_library(_engine MODULE WITH_SOABI ${stable_abi} ${binding_sources})
target_include_directories(_engine PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(_engine PRIVATE picogame::virtual)
set_target_properties(_engine picogame picogame_virtual PROPERTIES C_VISIBILITY_PRESET hidden)

install(TARGETS _engine LIBRARY DESTINATION picogame COMPONENT python)
# As on a board, this one library can be imported wherever the engine can.
install(FILES ${PROJECT_SOURCE_DIR}/lib/picogame3d.py DESTINATION . COMPONENT python)
