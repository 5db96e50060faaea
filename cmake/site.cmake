# Writes the web table as static files, with web/local/ and the npm package in place of the server:
#   cmake -DPACKAGE=build/wasm/package -DSITE=build/site -P cmake/site.cmake

cmake_path(SET web NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../web)
cmake_path(ABSOLUTE_PATH SITE)

# Writes a file of web/ into the site with one piece of its text replaced.
function(rewrite from to old new)
    file(READ ${web}/${from} text)
    string(REPLACE "${old}" "${new}" rewritten "${text}")
    if(rewritten STREQUAL text)
        message(FATAL_ERROR "web/${from} should hold ${old}")
    endif()
    file(WRITE ${SITE}/${to} "${rewritten}")
endfunction()

file(REMOVE_RECURSE ${SITE})
file(COPY ${web}/ DESTINATION ${SITE} REGEX "/([.#][^/]*|service-worker.js|[^/]*~)$" EXCLUDE)
file(COPY ${PACKAGE}/ DESTINATION ${SITE}/engine NO_SOURCE_PERMISSIONS
     REGEX "/(node.js|types.d.ts|package.json|README.md)$" EXCLUDE)
file(WRITE ${SITE}/link.js "export * from \"./local/link.js\";\n")
foreach(LANGUAGE ru zh)
    set(OUT ${SITE}/lang/${LANGUAGE}.json)
    include(${CMAKE_CURRENT_LIST_DIR}/web_texts.cmake)
endforeach()

foreach(script local/cache.js local/worker.js)
    rewrite(${script} ${script} "../../bindings/wasm/" "../engine/")
endforeach()

set(charset "<meta charset=\"utf-8\" />")
string(JOIN "; " policy "default-src 'self'" "script-src 'self' 'wasm-unsafe-eval'"
       "img-src 'self' data:" "object-src 'none'" "base-uri 'none'" "form-action 'self'")
rewrite(index.html index.html "${charset}"
        "${charset}\n    <meta http-equiv=\"Content-Security-Policy\" content=\"${policy}\" />")

file(COPY ${web}/local/service-worker.js DESTINATION ${SITE})
include(${CMAKE_CURRENT_LIST_DIR}/site_files.cmake)
message(STATUS "The site is in ${SITE}")
