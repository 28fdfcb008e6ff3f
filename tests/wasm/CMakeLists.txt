# answers.wasm, from the same objects as the game. Only the build for WebAssembly comes here; wasm_test.cpp is part of
# tenwide_common_tests.
target_compile_options(tenwide_script PRIVATE -fexceptions)
tenwide_program(answers SOURCES answers.cpp exports.cpp LINK tenwide_script tenwide_replay tenwide_bot tenwide_text)
set_target_properties(answers PROPERTIES SUFFIX .wasm)
target_link_options(answers PRIVATE -mexec-model=reactor)
