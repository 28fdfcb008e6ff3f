find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

tenwide_program(tenwide-bench SOURCES main.cpp LINK CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)

# tenwide_benchmarks(NAME SOURCES ... [PRIVATE libraries]) adds a group of subcommands, which main.cpp lists.
function(tenwide_benchmarks name)
  tenwide_library(${name} ${ARGN})
  target_link_libraries(tenwide-bench PRIVATE ${name})
endfunction()

# tenwide_bench_test(NAME PATTERN arguments...) runs a benchmark briefly. Its output must match the pattern.
function(tenwide_bench_test name pattern)
  add_test(NAME Bench.${name} COMMAND tenwide-bench ${ARGN})
  set_tests_properties(Bench.${name} PROPERTIES LABELS bench TIMEOUT 300 PASS_REGULAR_EXPRESSION "${pattern}"
    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

add_subdirectory(bots)
add_subdirectory(store)
add_subdirectory(server)
if(TENWIDE_WINDOW)
  add_subdirectory(frame)
endif()
