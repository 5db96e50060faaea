# The web table. `hub` is all of it that needs no sockets, and `server` adds them and the pages.

kibitz_require(sqlite libsqlite3-dev MODULE sqlite3)
kibitz_require(libcrypto libssl-dev MODULE libcrypto)
kibitz_require(libwebsockets libwebsockets-dev MODULE libwebsockets)
kibitz_require(libqrencode libqrencode-dev MODULE libqrencode)

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS web/* po/*.po)
set(pages_folder ${PROJECT_BINARY_DIR}/generated/pages)
# The list is a dependency too, so that a file which is deleted leaves the program.
file(CONFIGURE OUTPUT ${pages_folder}/list CONTENT "@page_files@" @ONLY)
add_custom_command(
    OUTPUT ${pages_folder}/pages.c
    COMMAND ${CMAKE_COMMAND} -DOUT=${pages_folder} -P ${PROJECT_SOURCE_DIR}/cmake/pages.cmake
    DEPENDS ${page_files} ${pages_folder}/list cmake/pages.cmake cmake/web_texts.cmake
    COMMENT "Embedding web/"
    VERBATIM)

file(GLOB hub_sources CONFIGURE_DEPENDS src/server/*.c src/server/hub/*.c
     src/server/actions/*.c src/server/store/*.c)
add_library(hub STATIC ${hub_sources})
target_link_libraries(hub PUBLIC engine PRIVATE Needs::sqlite Needs::libcrypto Needs::libqrencode)

file(GLOB server_sources CONFIGURE_DEPENDS src/server/transport/*.c)
add_library(server STATIC ${server_sources} ${pages_folder}/pages.c)
target_link_libraries(server PUBLIC hub PRIVATE Needs::libwebsockets)

set_target_properties(hub server PROPERTIES COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})
target_link_libraries(kibitz PRIVATE server Needs::libqrencode)
