# The libraries of the portable code, for WebAssembly, under the names that they have in the native build.

# Every visitor downloads it. client/browser names the few libraries in which speed matters more.
add_compile_options(-Oz -flto)

if(NOT TENWIDE_WASM_SYMBOLS)
  # protobuf's checks name their source files, which should not show where the game was built.
  add_compile_options(-fmacro-prefix-map=${TENWIDE_WASM_SOURCES}/= -fmacro-prefix-map=${PROJECT_BINARY_DIR}/=)
endif()

# Only these folders of the machine's headers are shown to the compiler, as the others are for its own processor.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(header boost/crc.hpp fmt/format.h nlohmann/json.hpp toml++/toml.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${folder}_HEADERS ${header} PATHS /usr/local/include /usr/include REQUIRED)
  file(CREATE_LINK ${${folder}_HEADERS}/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()
foreach(library Boost::headers fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${headers})
endforeach()
# With a fixed separator, fmt does not bring the C++ library's locales along.
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=',')

function(tenwide_fetched_library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${name} PRIVATE -w)
endfunction()

set(utf8proc ${TENWIDE_WASM_SOURCES}/utf8proc)
tenwide_fetched_library(utf8proc ${utf8proc}/utf8proc.c)
target_include_directories(utf8proc SYSTEM PUBLIC ${utf8proc})
add_library(PkgConfig::utf8proc ALIAS utf8proc)

set(protobuf ${TENWIDE_WASM_SOURCES}/protobuf)
file(STRINGS ${protobuf}/cmake/libprotobuf-lite.cmake sources REGEX "/src/google/.*\\.cc$")
list(TRANSFORM sources REPLACE ".*}" ${protobuf})
# These read files and C++ streams, which the game never asks of protobuf.
list(FILTER sources EXCLUDE REGEX "/(io_win32|zero_copy_stream_impl|int128|time)\\.cc$")
tenwide_fetched_library(protobuf_lite ${sources})
target_include_directories(protobuf_lite SYSTEM PUBLIC ${protobuf}/src ${CMAKE_CURRENT_LIST_DIR}/shims)
target_compile_definitions(protobuf_lite PUBLIC GOOGLE_PROTOBUF_NO_RTTI)
# Some of its files leave macros defined, which the next one in the unit would refuse.
set_target_properties(protobuf_lite PROPERTIES UNITY_BUILD_CODE_AFTER_INCLUDE
  "#ifdef PROTOBUF_NAMESPACE\n#include <google/protobuf/port_undef.inc>\n#endif")
add_library(protobuf::libprotobuf-lite ALIAS protobuf_lite)

add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${TENWIDE_PROTOC})

add_library(tenwide_wasm_shims STATIC ${CMAKE_CURRENT_LIST_DIR}/shims/thread_exit.cpp)
target_link_libraries(tenwide_options INTERFACE tenwide_wasm_shims)
