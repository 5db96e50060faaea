# Writes OUT/pages.c, which embeds each file of web/ and the page's translations, plain and
# gzipped, in the table that src/server/transport/pages.h declares. The build runs it as a script.

set(folder ${OUT})
set(blobs "")
set(entries "")

macro(add_page path file)
    string(MAKE_C_IDENTIFIER "kb_page_${path}" symbol)
    file(SHA1 ${file} hash)
    set(gzipped ${folder}/${hash}.gz)
    if(NOT EXISTS ${gzipped})
        file(ARCHIVE_CREATE OUTPUT ${gzipped} PATHS ${file} FORMAT raw COMPRESSION GZip)
    endif()
    string(APPEND blobs "KB_EMBED(${symbol}, \"${file}\");\n"
                        "KB_EMBED(${symbol}_gz, \"${gzipped}\");\n")
    string(APPEND entries "    {\"/${path}\", \"${hash}\", ${symbol}, ${symbol}_end, "
                          "${symbol}_gz, ${symbol}_gz_end},\n")
endmacro()

foreach(LANGUAGE ru zh)
    set(OUT ${folder}/${LANGUAGE}.json)
    include(${CMAKE_CURRENT_LIST_DIR}/web_texts.cmake)
    add_page(lang/${LANGUAGE}.json ${OUT})
endforeach()

cmake_path(SET web NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../web)
file(GLOB_RECURSE paths RELATIVE ${web} ${web}/*)
foreach(path IN LISTS paths)
    if(NOT path MATCHES "(^|/)[.#]|~$|^local/") # an editor's leavings, and the static site's own
        add_page(${path} ${web}/${path})
    endif()
endforeach()

file(WRITE ${folder}/pages.c "#include \"base/embed.h\"\n#include \"server/transport/pages.h\"\n\n${blobs}\n"
                             "const kb_page kb_pages[] = {\n${entries}    {0},\n};\n")
