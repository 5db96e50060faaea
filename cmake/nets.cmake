# Embeds each nets/NAME.safetensors in the program, in a table that src/nn/shipped.h declares.

file(GLOB nets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/nets/*.safetensors)
set(blobs "")
set(entries "")
foreach(file IN LISTS nets)
    get_filename_component(name ${file} NAME_WE)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
        string(APPEND entries "    {\"${name}\", 0, 0},\n")
        continue()
    endif()
    string(MAKE_C_IDENTIFIER "kb_net_${name}" symbol)
    string(APPEND blobs "KB_EMBED(${symbol}, \"${file}\");\n")
    string(APPEND entries "    {\"${name}\", ${symbol}, ${symbol}_end},\n")
endforeach()

set(nets_source ${PROJECT_BINARY_DIR}/generated/nets.c)
file(CONFIGURE OUTPUT ${nets_source} @ONLY CONTENT [[
#include "base/embed.h"
#include "nn/shipped.h"

@blobs@
const kb_shipped_net kb_shipped_nets[] = {
@entries@    {0},
};
]])
set_source_files_properties(${nets_source} PROPERTIES OBJECT_DEPENDS "${nets}")
