# kibitz_require(NAME DEBIAN_PACKAGE MODULE PKG_CONFIG_NAME)
# kibitz_require(NAME DEBIAN_PACKAGE LIBRARY LIBRARY_NAME HEADER FILE)    with no pkg-config file
#
# Makes the target Needs::NAME, or stops and says which package to install.

function(kibitz_missing what package)
    # CMake does not wrap an indented line, so the command can be copied.
    message(FATAL_ERROR "Kibitz needs ${what}, which is missing. On Debian or Ubuntu, run:\n"
                        " sudo apt-get install ${package}")
endfunction()

function(kibitz_require name package)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODULE;LIBRARY;HEADER" "")
    add_library(Needs::${name} INTERFACE IMPORTED)
    if(arg_MODULE)
        pkg_check_modules(${name} QUIET IMPORTED_TARGET ${arg_MODULE})
        if(NOT ${name}_FOUND)
            kibitz_missing("the library ${name}" ${package})
        endif()
        target_link_libraries(Needs::${name} INTERFACE PkgConfig::${name})
    else()
        find_library(${name}_LIBRARY ${arg_LIBRARY})
        find_path(${name}_INCLUDE_DIR ${arg_HEADER})
        if(NOT ${name}_LIBRARY OR NOT ${name}_INCLUDE_DIR)
            kibitz_missing("the library ${name}" ${package})
        endif()
        target_link_libraries(Needs::${name} INTERFACE ${${name}_LIBRARY})
        target_include_directories(Needs::${name} INTERFACE ${${name}_INCLUDE_DIR})
    endif()
endfunction()

find_package(PkgConfig)
if(NOT PKG_CONFIG_FOUND)
    kibitz_missing(pkg-config pkgconf)
endif()
