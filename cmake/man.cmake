# cmake -DPROGRAM=kibitz -DVERSION=0.1.0 -DOUT=kibitz.1 -P man.cmake
# Fills in kibitz.1.in with each command's --help, turned into roff.
cmake_minimum_required(VERSION 3.24)

function(help_of out)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --help
                    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    # Roff would print these as other characters, which cannot be pasted into a shell.
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REGEX REPLACE "`([^`]+)`" "\\\\fB\\1\\\\fR" text "${text}")
    string(REGEX REPLACE "(\n *)\\." "\\1\\\\&." text "${text}")
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

# An indented line is a term, two or more spaces, and a meaning that may go on below.
function(paragraphs out text)
    string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*) *\n?" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
    string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
    string(REPLACE ".PP\n.TP" ".TP" text "${text}")
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

help_of(overview)
string(REGEX MATCH "Games: ([^\n]+)" _ "${overview}")
set(GAMES "${CMAKE_MATCH_1}")
string(REGEX MATCH "Commands:((\n  [^\n]+)+)" _ "${overview}")
set(listed "${CMAKE_MATCH_1}")
paragraphs(SUMMARIES "${listed}")
string(STRIP "${SUMMARIES}" SUMMARIES)

string(REGEX MATCHALL "\n  [a-z]+" names "${listed}")
foreach(name IN LISTS names)
    string(STRIP "${name}" name)
    help_of(help ${name})
    if(NOT help MATCHES "^Usage: ([^\n]+)(.*)\n\nExamples:\n(.*)$")
        message(FATAL_ERROR "`kibitz ${name} --help` must start with Usage and end with Examples")
    endif()
    set(usage "${CMAKE_MATCH_1}")
    set(examples "${CMAKE_MATCH_3}")
    paragraphs(body "${CMAKE_MATCH_2}")
    string(APPEND COMMANDS ".SS ${name}\n\\fB${usage}\\fR${body}\n"
                           ".PP\nExamples:\n.EX\n${examples}.EE\n")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/kibitz.1.in ${OUT} @ONLY)
file(TOUCH ${OUT}) # or it would stay older than the program whenever the help is the same
