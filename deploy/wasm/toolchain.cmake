# Makes CMake compile for WebAssembly, with clang and the WASI libraries that Debian packages.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Safari has had these two extensions since 15. SIMD would need 16.4, and only the hint's search would gain by it.
set(CMAKE_C_FLAGS_INIT "-mbulk-memory -mnontrapping-fptoint")
# Debian's libc++ for WebAssembly cannot throw.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fno-exceptions -fno-rtti")
# Without -O0, clang runs wasm-opt on machines that happen to have it.
# The stack comes first in memory, so that an overflow traps instead of overwriting data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-O0 -Wl,--stack-first,-z,stack-size=1048576,--strip-debug")
# wasm-ld needs no index of symbols, and the machine's ar may be too old to make one from this clang's bitcode.
foreach(language C CXX)
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_AR> rcS <TARGET> <OBJECTS>")
endforeach()
find_program(CMAKE_AR ar REQUIRED)
set(TENWIDE_WASM ON)
