# What find_package and pkg-config need. The libraries install themselves.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/picogame)
install(EXPORT picogame NAMESPACE picogame:: FILE targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(picogame-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/picogame-config.cmake cmake/games.cmake cmake/uf2.py
    ${PROJECT_BINARY_DIR}/picogame-config-version.cmake DESTINATION ${package_folder})

# Paths are relative to the file, so that the installed tree may be moved.
file(RELATIVE_PATH headers_from_libdir
    ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM picogame_parts PREPEND -D OUTPUT_VARIABLE flags)
list(JOIN flags " " flags)
file(GENERATE OUTPUT picogame.pc CONTENT "libdir=\${pcfiledir}/..
includedir=\${libdir}/${headers_from_libdir}

Name: picogame
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I\${includedir} ${flags}
Libs: -L\${libdir} $<$<TARGET_EXISTS:picogame_headless>:-lpicogame_virtual >-lpicogame -lm
")
install(FILES ${PROJECT_BINARY_DIR}/picogame.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
