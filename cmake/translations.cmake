# Turns po/LANGUAGE/*.po into C tables. PO strings are C strings already, so only the keywords
# between them change. Plural forms and contexts are not supported.

function(po_table language out)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/po/${language}/*.po)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(table "const kb_translation kb_translations_${language}[] = {{\"\", \"\"")
    foreach(file IN LISTS files)
        file(READ ${file} text)
        string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
        string(REPLACE "\nmsgid " "},\n{" text "${text}")
        string(REPLACE "\nmsgstr " ",\n " text "${text}")
        string(APPEND table "${text}")
    endforeach()
    set(${out} "${table}},\n{0, 0}};\n" PARENT_SCOPE)
endfunction()

po_table(ru russian)
po_table(zh chinese)
set(translations_source ${PROJECT_BINARY_DIR}/generated/translations.c)
file(CONFIGURE OUTPUT ${translations_source}
     CONTENT "#include \"base/lang.h\"\n@russian@@chinese@" @ONLY)
# A translation may hold "??", which C11 would read as the start of a trigraph.
set_source_files_properties(${translations_source} PROPERTIES COMPILE_OPTIONS -std=gnu11)
