find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

tenwide_program(tenwide-bench SOURCES main.cpp LINK CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)

# tenwide_benchmarks(NAME SOURCES ... [PRIVATE libraries]) adds a group of subcommands, which main.cpp lists.
function(tenwide_benchmarks name)
  tenwide_library(${name} ${ARGN})
  target_link_libraries(tenwide-bench PRIVATE ${name})
endfunction()

# tenwide_bench_test(NAME PATTERN [STATUS number] arguments...) runs a benchmark briefly. Its output must match
# the pattern, and it must exit with that status, or else with 0.
function(tenwide_bench_test name pattern)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" STATUS "")
  if(NOT DEFINED arg_STATUS)
    set(arg_STATUS 0)
  endif()
  add_test(NAME Bench.${name}
    COMMAND ${CMAKE_COMMAND} "-Dcommand=$<TARGET_FILE:tenwide-bench>;${arg_UNPARSED_ARGUMENTS}"
            -Dstatus=${arg_STATUS} "-Dpattern=${pattern}" -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check.cmake)
  set_tests_properties(Bench.${name} PROPERTIES LABELS bench TIMEOUT 300)
endfunction()

add_subdirectory(bots)
add_subdirectory(store)
add_subdirectory(server)
add_subdirectory(people)
add_subdirectory(cluster)
if(TENWIDE_WINDOW)
  add_subdirectory(frame)
endif()
