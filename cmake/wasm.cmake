# The npm package, in package/ of the build folder. Configure with --toolchain cmake/wasi.cmake.

set(KIBITZ_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH
    "The folder that holds the sources of jansson/ and utf8proc/")
set(jansson ${KIBITZ_SOURCES}/jansson)
set(utf8proc ${KIBITZ_SOURCES}/utf8proc)
set(binding ${PROJECT_SOURCE_DIR}/bindings/wasm)
set(package ${PROJECT_BINARY_DIR}/package)

include(cmake/translations.cmake)
include(cmake/nets.cmake)

# Every runtime with SIMD has the other two. Bulk memory is left out: V8 is slow over short copies.
add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext)
# These loops are unrolled by hand, and strength reduction would keep offsets out of their loads.
set_source_files_properties(src/nn/kernels/wasm.c PROPERTIES COMPILE_OPTIONS
                            "-fno-unroll-loops;-fno-vectorize;-mllvm;-disable-lsr")

# utf8proc.c includes its tables from beside itself, so a copy of it finds the packed ones.
set(unicode ${PROJECT_BINARY_DIR}/generated/unicode)
configure_file(${utf8proc}/utf8proc.c ${unicode}/utf8proc.c COPYONLY)
add_custom_command(OUTPUT ${unicode}/utf8proc_data.c WORKING_DIRECTORY ${unicode}
                   COMMAND ${CMAKE_C_COMPILER} -isystem ${utf8proc} ${binding}/unicode/pack.c -o pack
                   COMMAND ./pack > utf8proc_data.c
                   DEPENDS ${binding}/unicode/pack.c ${binding}/unicode/coding.h
                           ${utf8proc}/utf8proc_data.c)
set_source_files_properties(${unicode}/utf8proc.c PROPERTIES OBJECT_DEPENDS ${unicode}/utf8proc_data.c)

file(GLOB jansson_sources ${jansson}/src/*.c)
file(CONFIGURE OUTPUT generated/jansson_private_config.h CONTENT "")
add_library(libraries OBJECT ${jansson_sources} ${unicode}/utf8proc.c)
target_include_directories(libraries SYSTEM PUBLIC ${jansson}/src ${jansson}/android ${utf8proc}
                           PRIVATE ${PROJECT_BINARY_DIR}/generated ${binding}/unicode)
target_compile_definitions(libraries PRIVATE HAVE_STDINT_H PUBLIC UTF8PROC_STATIC)
target_compile_options(libraries PRIVATE -w -Os)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources INCLUDE REGEX "/src/(base|interface|games|record|nn|classic|search|bots|table|coach|follow|requests)/")
# No search spends its time in these, so they are kept small.
set(cold ${sources})
string(JOIN "|" cold_paths "(classic|table|coach|follow|requests|bots)/" "base/(error|json|spec)"
       "record/(append|lines|logs|log_text|read|typed|write)" "search/mcts/(trace|tree_show|tree_write)"
       "nn/(gradient|packed_layer|safetensors)" "games/[a-z]+/(text/|coach/|logs/|features/(encoding|training))")
list(FILTER cold INCLUDE REGEX "/src/(${cold_paths})")
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS -Oz)
add_executable(kibitz ${sources} ${translations_source} ${nets_source} ${binding}/exports.c)
target_include_directories(kibitz PRIVATE src include)
target_compile_definitions(kibitz PRIVATE KB_NO_THREADS)
target_link_libraries(kibitz PRIVATE libraries)
# The stack is as large as a native thread's, and lies first so that running off it is a trap.
math(EXPR stack_bytes "8 << 20")
# With any other level, clang would run wasm-opt itself, in a way that gives a larger file.
target_link_options(kibitz PRIVATE -mexec-model=reactor -O0
                    LINKER:--stack-first,-z,stack-size=${stack_bytes},--strip-debug)
find_program(WASM_OPT wasm-opt REQUIRED)
add_custom_command(TARGET kibitz POST_BUILD COMMAND ${WASM_OPT} -Os --strip-producers
                   $<TARGET_FILE:kibitz> -o $<TARGET_FILE:kibitz>)
set_target_properties(kibitz PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package}
                      COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${binding} ${binding}/*.[jt]s)
foreach(file IN LISTS scripts ITEMS README.md)
    configure_file(${binding}/${file} ${package}/${file} COPYONLY)
endforeach()
configure_file(${binding}/package.json.in ${package}/package.json @ONLY)
configure_file(LICENSE ${package}/LICENSE COPYONLY)

file(REMOVE_RECURSE ${package}/nets)
foreach(file IN LISTS nets)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${package}/nets/${name} COPYONLY)
endforeach()

# Of all else that is compiled in.
configure_file(${jansson}/LICENSE ${package}/licenses/jansson.txt COPYONLY)
configure_file(${utf8proc}/LICENSE.md ${package}/licenses/utf8proc.txt COPYONLY)
set(KIBITZ_LIBC_LICENSE /usr/share/doc/wasi-libc/copyright CACHE FILEPATH "wasi-libc's licence")
configure_file(${KIBITZ_LIBC_LICENSE} ${package}/licenses/wasi-libc.txt COPYONLY)
