# golden_add_test(NAME name COMMAND program [argument...]
#                 [GOLDENS folder] [OUT folder] [WORKING_DIRECTORY folder])
#
# Registers a program that calls golden_check with CTest. Its goldens stay among the sources, and
# its failures go to the build folder.
#
#   GOLDENS             from the current source folder; goldens by default
#   OUT                 from the current build folder; golden-out by default
#   WORKING_DIRECTORY   from the current source folder, which is the default
function(golden_add_test)
    cmake_parse_arguments(PARSE_ARGV 0 test "" "NAME;GOLDENS;OUT;WORKING_DIRECTORY" "COMMAND")
    if(NOT DEFINED test_NAME OR NOT DEFINED test_COMMAND OR DEFINED test_UNPARSED_ARGUMENTS
            OR DEFINED test_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "usage: golden_add_test(NAME name COMMAND program [argument...] "
            "[GOLDENS folder] [OUT folder] [WORKING_DIRECTORY folder])")
    endif()
    if(NOT DEFINED test_GOLDENS)
        set(test_GOLDENS goldens)
    endif()
    if(NOT DEFINED test_OUT)
        set(test_OUT golden-out)
    endif()
    if(NOT DEFINED test_WORKING_DIRECTORY)
        set(test_WORKING_DIRECTORY .)
    endif()
    get_filename_component(goldens "${test_GOLDENS}" ABSOLUTE)
    get_filename_component(out "${test_OUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(folder "${test_WORKING_DIRECTORY}" ABSOLUTE)
    # A list would drop empty words and join some others, so each goes on as it was given.
    set(words "")
    set(in_command FALSE)
    math(EXPR last "${ARGC} - 1")
    foreach(i RANGE ${last})
        if("${ARGV${i}}" MATCHES "^(NAME|COMMAND|GOLDENS|OUT|WORKING_DIRECTORY)$")
            string(COMPARE EQUAL "${ARGV${i}}" COMMAND in_command)
        elseif(in_command)
            string(APPEND words " \"\${ARGV${i}}\"")
        endif()
    endforeach()
    cmake_language(EVAL CODE
        "add_test(NAME \"\${test_NAME}\" COMMAND ${words} WORKING_DIRECTORY \"\${folder}\")")
    set_tests_properties("${test_NAME}" PROPERTIES
        ENVIRONMENT "GOLDEN_DIR=${goldens};GOLDEN_OUT=${out}"
        SKIP_RETURN_CODE 77)
endfunction()
