# kibitz-botzone, one file that runs on a machine with none of our libraries.
file(GLOB botzone_sources CONFIGURE_DEPENDS src/cli/botzone/*.c)
add_executable(kibitz-botzone EXCLUDE_FROM_ALL ${botzone_sources} src/cli/cli.c src/cli/flags.c
               src/cli/output.c)
# The engine's target would bring the shared libraries with it.
add_dependencies(kibitz-botzone engine)
target_include_directories(kibitz-botzone PRIVATE src ${jansson_INCLUDE_DIRS})
target_link_libraries(kibitz-botzone PRIVATE -static $<TARGET_FILE:engine> ${jansson_LDFLAGS}
                      ${utf8proc_LDFLAGS} pthread m)
set_target_properties(kibitz-botzone PROPERTIES COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})
