# Lists the files of the static site in its files.json, which web/local/cache.js reads. Run it again
# after changing any of them by hand:
#   cmake -DSITE=build/site -P cmake/site_files.cmake

cmake_path(ABSOLUTE_PATH SITE)
file(GLOB_RECURSE paths RELATIVE ${SITE} ${SITE}/*)
list(REMOVE_ITEM paths files.json index.html service-worker.js)
set(entries "")
foreach(path IN LISTS paths)
    file(SHA256 ${SITE}/${path} hash)
    file(SIZE ${SITE}/${path} bytes)
    string(APPEND entries ",\n\"${path}\": {\"hash\": \"${hash}\", \"bytes\": ${bytes}}")
endforeach()

# Some hosts add to HTML, so the page is known by a hash of the whole version that stands in it.
file(READ ${SITE}/index.html page)
string(REGEX REPLACE "<html data-build=\"[0-9a-f]*\"" "<html" page "${page}")
string(SHA256 hash "${page}${entries}")
string(REPLACE "<html" "<html data-build=\"${hash}\"" page "${page}")
file(WRITE ${SITE}/index.html "${page}")
file(SIZE ${SITE}/index.html bytes)
file(WRITE ${SITE}/files.json
     "{\n\"index.html\": {\"hash\": \"${hash}\", \"bytes\": ${bytes}}${entries}\n}\n")
