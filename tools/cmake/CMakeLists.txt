# Builds the library and the programs with CMake alone, for FetchContent, add_subdirectory or
# `cmake -S tools/cmake`. ../PACKAGING.md shows how to use it.
cmake_minimum_required(VERSION 3.18...3.25)

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)
file(STRINGS "${root}/include/golden.h" VERSION REGEX "^#define GOLDEN_VERSION ")
string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
project(golden VERSION ${VERSION} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)
option(GOLDEN_PROGRAMS "Build pngdiff, golden-run and golden-update" ON)
option(GOLDEN_INSTALL "Install golden along with this project" ${is_top_level})

include("${CMAKE_CURRENT_SOURCE_DIR}/golden-test.cmake")

# These hold for this folder alone, whatever the project above it has chosen for itself.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include_directories(BEFORE "${root}/include" "${root}/src" "${root}/tools")
if(MSVC)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    # Unoptimised, a comparison takes many times as long, and it is not what the user is debugging.
    add_compile_options("$<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>")
endif()

# golden_sources_in(VARIABLE PATTERN): the files below the top of the tree that match.
function(golden_sources_in variable pattern)
    string(REGEX REPLACE "[][*?]" "[\\0]" literal_root "${root}")
    file(GLOB files CONFIGURE_DEPENDS "${literal_root}/${pattern}")
    set(${variable} "${files}" PARENT_SCOPE)
endfunction()

golden_sources_in(sources "src/*/*.c")
add_library(golden STATIC ${sources})
add_library(golden::golden ALIAS golden)
target_include_directories(golden INTERFACE "${root}/include")
if(NOT WIN32)
    set(THREADS_PREFER_PTHREAD_FLAG ON)
    find_package(Threads REQUIRED)
    target_link_libraries(golden PRIVATE Threads::Threads)
endif()

# As in the Makefile, each folder of tools/ with a main.c is a program, and they share the others.
set(programs "")
if(GOLDEN_PROGRAMS)
    golden_sources_in(shared "tools/*/*.c")
    golden_sources_in(mains "tools/*/main.c")
    foreach(main IN LISTS mains)
        string(REGEX REPLACE ".*/([^/]+)/main.c$" "\\1" program "${main}")
        golden_sources_in(sources "tools/${program}/*.c")
        list(REMOVE_ITEM shared ${sources})
        list(APPEND programs ${program})
        add_executable(${program} ${sources})
        add_executable(golden::${program} ALIAS ${program})
        target_link_libraries(${program} PRIVATE golden-tool)
    endforeach()

    set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
    golden_sources_in(web "tools/review/web/*")
    add_custom_command(OUTPUT "${generated}/review_page.h"
        COMMAND "${CMAKE_COMMAND}" "-DWEB=${root}/tools/review/web"
            "-DHEADER=${generated}/review_page.h" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
        DEPENDS ${web} "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
        VERBATIM)
    add_library(golden-tool STATIC ${shared} "${generated}/review_page.h")
    target_include_directories(golden-tool PRIVATE "${generated}")
    target_link_libraries(golden-tool PRIVATE golden)
endif()

# The same package that `make install` leaves, from the same templates.
if(GOLDEN_INSTALL)
    include(GNUInstallDirs)
    set(BINDIR "${CMAKE_INSTALL_FULL_BINDIR}")
    set(INCLUDEDIR "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    set(LIBDIR "${CMAKE_INSTALL_FULL_LIBDIR}")
    set(CMAKEDIR "${LIBDIR}/cmake/golden")
    set(ARCHIVE "${CMAKE_STATIC_LIBRARY_PREFIX}golden${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(EXE "${CMAKE_EXECUTABLE_SUFFIX}")
    set_target_properties(golden PROPERTIES DEBUG_POSTFIX "")
    configure_file(golden-config.cmake.in package/golden-config.cmake @ONLY)
    configure_file(golden-config-version.cmake.in package/golden-config-version.cmake @ONLY)
    install(TARGETS golden ${programs})
    install(FILES "${root}/include/golden.h" "${root}/include/golden.hpp" TYPE INCLUDE)
    install(FILES golden-test.cmake
        "${CMAKE_CURRENT_BINARY_DIR}/package/golden-config.cmake"
        "${CMAKE_CURRENT_BINARY_DIR}/package/golden-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/golden")
    foreach(program IN LISTS programs)
        install(FILES "${root}/tools/${program}/${program}.1"
            DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    endforeach()
endif()
