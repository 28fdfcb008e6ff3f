add_custom_target(fuzzers)

function(tenwide_fuzzer name)
  tenwide_program(fuzz-${name} SOURCES ${name}_fuzzer.cpp LINK ${ARGN})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

tenwide_fuzzer(frames tenwide_wire)
tenwide_fuzzer(hall tenwide_hall tenwide_replay)
tenwide_fuzzer(replay tenwide_replay)
tenwide_fuzzer(script tenwide_script)
tenwide_fuzzer(session tenwide_client_native)
