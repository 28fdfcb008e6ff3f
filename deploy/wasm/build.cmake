# The target tenwide_wasm, which builds this project a second time, for WebAssembly, in the build's folder wasm/.
include(ExternalProject)

set(way_out "Configure with -DTENWIDE_BROWSER=OFF to build without the browser game.")

find_program(TENWIDE_WASM_CC NAMES clang-19 clang)
find_program(TENWIDE_WASM_CXX NAMES clang++-19 clang++)
if(NOT TENWIDE_WASM_CC OR NOT TENWIDE_WASM_CXX)
  message(FATAL_ERROR "The browser game needs clang 19 or later, with its libraries for WebAssembly. ${way_out}")
endif()
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/fetch-sources ${TENWIDE_WASM_SOURCES} RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "The browser game needs the sources of protobuf and utf8proc. ${way_out}")
endif()

set(wasm ${PROJECT_BINARY_DIR}/wasm)
set(TENWIDE_PLAY_WASM ${wasm}/bin/play.wasm)
ExternalProject_Add(tenwide_wasm
  SOURCE_DIR ${PROJECT_SOURCE_DIR} BINARY_DIR ${wasm} PREFIX ${wasm}/steps
  CMAKE_ARGS --log-level=WARNING --no-warn-unused-cli
    -DCMAKE_TOOLCHAIN_FILE=${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake
    -DCMAKE_C_COMPILER=${TENWIDE_WASM_CC}
    -DCMAKE_CXX_COMPILER=${TENWIDE_WASM_CXX}
    -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    -DCMAKE_BUILD_TYPE=MinSizeRel
    -DTENWIDE_PROTOC=$<TARGET_FILE:protobuf::protoc>
    -DTENWIDE_WASM_SOURCES=${TENWIDE_WASM_SOURCES}
    -DTENWIDE_WASM_SYMBOLS=$<CONFIG:Debug>
    -DTENWIDE_TESTS=${TENWIDE_TESTS}
    -DTENWIDE_WERROR=${TENWIDE_WERROR}
  BUILD_ALWAYS ON BUILD_BYPRODUCTS ${TENWIDE_PLAY_WASM} USES_TERMINAL_BUILD ON
  INSTALL_COMMAND "")
