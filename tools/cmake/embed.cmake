# Writes the header that ../review/embed.sh prints, where there may be no shell to run that.
# usage: cmake -DWEB=tools/review/web -DHEADER=review_page.h -P embed.cmake
cmake_minimum_required(VERSION 3.18)

# The page is held as a list of its bytes in C, in which no character means anything to CMake.
function(bytes_of variable hex)
    string(REGEX REPLACE ".." "0x\\0," bytes "${hex}")
    # A checkout may have turned the line endings, and the page must not depend on that.
    string(REPLACE "0x0d,0x0a," "0x0a," bytes "${bytes}")
    set(${variable} "${bytes}" PARENT_SCOPE)
endfunction()

# Replaces a whole line of the page.
function(replace_line line replacement)
    string(HEX "\n${line}\n" hex)
    bytes_of(bytes "${hex}")
    string(REPLACE "${bytes}" "0x0a,${replacement}" page "${page}")
    set(page "${page}" PARENT_SCOPE)
endfunction()

file(READ "${WEB}/page.html" hex HEX)
bytes_of(page "${hex}")
replace_line("@data" "\n};\nstatic const unsigned char page_after_data[] = {\n")
file(STRINGS "${WEB}/page.html" includes REGEX "^@include ")
foreach(line IN LISTS includes)
    string(REPLACE "@include " "" name "${line}")
    file(READ "${WEB}/${name}" hex HEX)
    bytes_of(bytes "${hex}")
    replace_line("${line}" "${bytes}")
endforeach()
string(REPLACE "0x0a," "0x0a,\n" page "${page}")
file(WRITE "${HEADER}" "/* Generated from tools/review/web by tools/cmake/embed.cmake. */
static const unsigned char page_before_data[] = {\n${page}};\n")
