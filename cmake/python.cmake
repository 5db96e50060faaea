# The Python package's compiled parts. pip builds them through scikit-build-core (pyproject.toml).

if(NOT SKBUILD)
    return()
endif()

find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
    kibitz_missing("Python.h" python3-dev)
endif()

file(GLOB python_sources CONFIGURE_DEPENDS bindings/python/native/*.c)
Python_add_library(python_module MODULE ${python_sources})
target_compile_definitions(python_module PRIVATE Py_LIMITED_API=0x030b0000)
target_link_libraries(python_module PRIVATE engine)
set_target_properties(python_module PROPERTIES OUTPUT_NAME _native SUFFIX .abi3.so
                      C_VISIBILITY_PRESET hidden COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})

# The nets are most of the package's size, so the module and the program share one copy.
get_target_property(sources engine SOURCES)
list(REMOVE_ITEM sources ${nets_source})
set_target_properties(engine PROPERTIES SOURCES "${sources}")
add_library(kibitz_nets SHARED ${nets_source})
target_include_directories(kibitz_nets PRIVATE src)
target_link_libraries(engine PUBLIC kibitz_nets)

set_target_properties(python_module PROPERTIES INSTALL_RPATH $ORIGIN)
set_target_properties(kibitz PROPERTIES INSTALL_RPATH $ORIGIN/..)
install(TARGETS python_module kibitz_nets DESTINATION kibitz)
install(TARGETS kibitz DESTINATION kibitz/bin)
