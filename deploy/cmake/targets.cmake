# The compiler settings, and the three kinds of target that every folder is made from.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# g++ 12 gives a false -Wrestrict at -O3, which is no faster here.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(TENWIDE_SANITIZE)
  add_compile_options(-fsanitize=${TENWIDE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # The vptr check needs a spare descriptor, so it reports falsely in the tests that use them all up.
  add_compile_options(-fno-sanitize=vptr)
  if(TENWIDE_SANITIZE MATCHES address)
    # Off, as with g++: it makes every call of unoptimised code slow.
    add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fsanitize-address-use-after-return=never>)
  endif()
  add_link_options(-fsanitize=${TENWIDE_SANITIZE})
endif()

add_library(tenwide_options INTERFACE)
target_include_directories(tenwide_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(tenwide_options INTERFACE TENWIDE_VERSION="${PROJECT_VERSION}")
target_compile_options(tenwide_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan -Wno-restrict -Wno-subobject-linkage>
  $<$<BOOL:${TENWIDE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
  # It blames callers of stable_sort for what libstdc++ 12 uses inside. The build with g++ still warns.
  target_compile_options(tenwide_options INTERFACE -Wno-deprecated-declarations)
endif()

# Has a target of a sanitizer's build start from one set of precompiled_headers.cmake.
function(tenwide_use_headers target set)
  if(TENWIDE_SANITIZE)
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM tenwide_${set}_headers)
  endif()
endfunction()

# tenwide_library(NAME SOURCES ... [PUBLIC libraries] [PRIVATE libraries])
function(tenwide_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC tenwide_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  tenwide_use_headers(${name} plain)
endfunction()

# For code that tests spend their time in. The sanitizers' builds leave the rest unoptimised, to compile quickly.
function(tenwide_optimise_when_sanitized target)
  if(TENWIDE_SANITIZE)
    target_compile_options(${target} PRIVATE -O1)
    tenwide_use_headers(${target} optimised)
  endif()
endfunction()

# tenwide_program(NAME SOURCES ... [LINK libraries])
function(tenwide_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE tenwide_options ${arg_LINK})
  tenwide_use_headers(${name} plain)
endfunction()

# tenwide_test(NAME LABEL label [LONG] SOURCES ... [LINK libraries] [RUNS programs])
# LONG tests start first, so that a run does not end with one core waiting for the other.
function(tenwide_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LONG" "LABEL" "SOURCES;LINK;RUNS")
  tenwide_program(${name} SOURCES ${arg_SOURCES} LINK ${arg_LINK} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # Optimising the assertions takes longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  tenwide_use_headers(${name} test)
  string(COMPARE NOTEQUAL "${TENWIDE_SANITIZE}" "" sanitized)
  target_compile_definitions(${name} PRIVATE TENWIDE_SANITIZED=${sanitized}
    TENWIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TENWIDE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
  if(arg_RUNS)
    add_dependencies(${name} ${arg_RUNS})
  endif()
  # Such as server_tests, which builds all that `ctest -L server` runs.
  if(NOT TARGET ${arg_LABEL}_tests)
    add_custom_target(${arg_LABEL}_tests)
  endif()
  add_dependencies(${arg_LABEL}_tests ${name})
  set(schedule TIMEOUT 300)
  if(arg_LONG)
    set(schedule TIMEOUT 900 COST 100)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${arg_LABEL} ${schedule})
endfunction()
