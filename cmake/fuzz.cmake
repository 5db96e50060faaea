# Each fuzz/fuzz_NAME.c is a program: a fuzzer under KIBITZ_FUZZ, and otherwise a test that replays
# fuzz/seeds/NAME/ and the samples.

option(KIBITZ_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)
if(NOT KIBITZ_FUZZ AND (NOT KIBITZ_TESTS OR KIBITZ_SANITIZE STREQUAL "thread"))
    return()
endif()

add_library(fuzz_support STATIC fuzz/check.c)
target_link_libraries(fuzz_support PUBLIC engine)
if(KIBITZ_FUZZ)
    target_link_options(fuzz_support PUBLIC -fsanitize=fuzzer)
else()
    target_sources(fuzz_support PRIVATE fuzz/replay.c)
endif()

file(GLOB_RECURSE samples CONFIGURE_DEPENDS tests/samples/*)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzz_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE fuzz_support)
    string(REPLACE "fuzz_" "fuzz/seeds/" folder ${name})
    file(GLOB seeds CONFIGURE_DEPENDS ${folder}/*)
    add_test(NAME ${name} COMMAND ${name} ${seeds} ${samples})
endforeach()
target_link_libraries(fuzz_server PRIVATE hub)
target_sources(fuzz_botzone PRIVATE src/cli/botzone/player.c)
