# The libraries for other programs, the man page, and what `cmake --install` puts where.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The libraries leave out what only the commands use, and so need no libcsv.
set(library_objects
    "$<FILTER:$<TARGET_OBJECTS:engine>,EXCLUDE,src/(arena/|train/|classic/(fit|imitate|log|classic)|host/(chart|exec|log|csv))>")
foreach(kind IN ITEMS shared static)
    string(TOUPPER ${kind} type)
    add_library(kibitz_${kind} ${type} ${library_objects})
    # As flags: the installed package cannot name this build's targets, and -static takes no .so.
    target_link_libraries(kibitz_${kind} PRIVATE ${jansson_LDFLAGS} ${utf8proc_LDFLAGS} pthread m)
    target_include_directories(kibitz_${kind}
                               INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(kibitz_${kind} PROPERTIES OUTPUT_NAME kibitz LINKER_LANGUAGE C)
endforeach()
# The header only ever grows, so the soname does not follow the version.
set_target_properties(kibitz_shared PROPERTIES EXPORT_NAME kibitz
                      VERSION ${PROJECT_VERSION} SOVERSION 0)
set_target_properties(kibitz_static PROPERTIES EXPORT_NAME static)
target_link_options(kibitz_shared PRIVATE LINKER:--no-undefined)

install(TARGETS kibitz)
install(TARGETS kibitz_shared kibitz_static EXPORT kibitz)
install(FILES include/kibitz.h TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kibitz)
install(EXPORT kibitz NAMESPACE kibitz:: FILE kibitzConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(generated/kibitzConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/generated/kibitzConfigVersion.cmake
        DESTINATION ${package_folder})

# Paths start from the file's own place, since the prefix is chosen only when installing.
file(RELATIVE_PATH pc_to_headers
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT generated/kibitz.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@pc_to_headers@

Name: Kibitz
Description: Plays, solves and explains Durak and Dou Dizhu
Version: @PROJECT_VERSION@
Requires.private: jansson libutf8proc
Cflags: -I${includedir}
Libs: -L${libdir} -lkibitz
Libs.private: -pthread -lm
]])
install(FILES ${PROJECT_BINARY_DIR}/generated/kibitz.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_target(installable DEPENDS kibitz kibitz_shared kibitz_static)

# The man page is made from the program's help, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
    set(man_page ${PROJECT_BINARY_DIR}/generated/kibitz.1)
    add_custom_command(OUTPUT ${man_page}
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:kibitz> -DVERSION=${PROJECT_VERSION}
                -DOUT=${man_page} -P ${CMAKE_CURRENT_LIST_DIR}/man.cmake
        DEPENDS kibitz cmake/man.cmake cmake/kibitz.1.in VERBATIM)
    add_custom_target(man_page ALL DEPENDS ${man_page})
    add_dependencies(installable man_page)
    install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
