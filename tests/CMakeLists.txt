pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC engine PkgConfig::CMOCKA)

# Each file is one program. Those named *_threads are the ones that also run under TSan.
file(GLOB test_sources CONFIGURE_DEPENDS unit/test_*.c)
if(KIBITZ_SANITIZE STREQUAL "thread")
    list(FILTER test_sources INCLUDE REGEX "_threads\\.c$")
endif()
foreach(source IN LISTS test_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
endforeach()
