# Writes the page's translations into one language as a JSON object, with the English as keys:
#   cmake -DLANGUAGE=ru -DOUT=lang/ru.json -P cmake/web_texts.cmake
# A PO string is a JSON string already, once its pieces are joined.

file(GLOB po_files ${CMAKE_CURRENT_LIST_DIR}/../po/${LANGUAGE}/page/*.po)
set(json "")
foreach(po_file IN LISTS po_files)
    file(READ ${po_file} text)
    string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
    string(REPLACE "\"\n\"" "" text "${text}")
    string(REGEX REPLACE "\nmsgid \"\"\nmsgstr [^\n]*" "" text "${text}")
    string(REGEX REPLACE "\nmsgid ([^\n]*)\nmsgstr ([^\n]*)" ",\\1:\\2" text "${text}")
    string(APPEND json "${text}")
endforeach()
string(REGEX REPLACE "^[\n]*," "" json "${json}")
file(WRITE ${OUT} "{${json}}\n")
