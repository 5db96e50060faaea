cmake_minimum_required(VERSION 3.24)
project(kibitz VERSION 0.2.0 LANGUAGES C)

option(KIBITZ_TESTS "Build the C tests (needs cmocka)" OFF)
option(KIBITZ_WERROR "Treat compiler warnings as errors" OFF)
set(KIBITZ_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_POSIX_C_SOURCE=200809L KB_VERSION="${PROJECT_VERSION}")
# Each game lays its own struct over kb_state, so type-based alias analysis must be off.
# A fused multiply-add rounds once, so leaving it to the compiler would make CPUs disagree.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -fno-strict-aliasing -fno-math-errno -ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # Card sets are counted everywhere. Anything newer than POPCNT is chosen at run time.
    add_compile_options(-mpopcnt)
endif()
if(KIBITZ_SANITIZE)
    add_compile_options(-fsanitize=${KIBITZ_SANITIZE} -fno-sanitize-recover=all -g1 -O1)
    add_link_options(-fsanitize=${KIBITZ_SANITIZE})
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    include(cmake/wasm.cmake)
    return()
endif()

include(cmake/require.cmake)
find_package(Threads REQUIRED)
kibitz_require(jansson libjansson-dev MODULE jansson)
kibitz_require(utf8proc libutf8proc-dev MODULE libutf8proc)
kibitz_require(libedit libedit-dev MODULE libedit)
kibitz_require(libcsv libcsv-dev LIBRARY csv HEADER csv.h)

include(cmake/translations.cmake)
include(cmake/nets.cmake)

# The engine is compiled once. The program, the tests and the Python module link this archive, and
# the installed libraries are made of its objects.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER engine_sources EXCLUDE REGEX "/src/(cli|server|mpi)/")
add_library(engine STATIC ${engine_sources} ${translations_source} ${nets_source})
target_include_directories(engine PUBLIC src include)
target_link_libraries(engine PUBLIC Needs::jansson Needs::utf8proc Needs::libcsv Threads::Threads m)
set_target_properties(engine PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                      COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/botzone/alone\\.c$")
add_executable(kibitz ${cli_sources})
target_link_libraries(kibitz PRIVATE engine Needs::libedit)
set_target_properties(kibitz PROPERTIES COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})

include(cmake/server.cmake)
include(cmake/botzone.cmake)
include(cmake/mpi.cmake)
include(cmake/fuzz.cmake)
include(cmake/python.cmake)
# A Python package installs its own files, and a sanitized library is of no use to others.
if(NOT SKBUILD AND NOT KIBITZ_SANITIZE)
    include(cmake/install.cmake)
endif()

add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
foreach(source IN LISTS bench_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
    add_dependencies(benchmarks bench_${name})
    target_link_libraries(bench_${name} PRIVATE engine)
    set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY bench
                          COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})
endforeach()

if(KIBITZ_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
