# The headers that most targets read, precompiled for the sanitizers' builds and for clang-tidy, which runs on those.
# The other builds do without, so they still notice a missing include.

# tenwide_headers(SET FLAG [HEADERS more] [LINK libraries]). A precompiled header fits only one level of optimisation.
function(tenwide_headers set flag)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;LINK")
  set(name tenwide_${set}_headers)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE tenwide_options tenwide_proto fmt::fmt ${arg_LINK})
  target_compile_options(${name} PRIVATE ${flag})
  target_precompile_headers(${name} PRIVATE <algorithm> <chrono> <deque> <filesystem> <functional> <map> <random>
    <ranges> <thread> <variant> <fmt/format.h> <proto/protocol.pb.h> ${arg_HEADERS})
endfunction()

tenwide_headers(plain -O0)
tenwide_headers(optimised -O1)
if(TENWIDE_TESTS)
  find_package(GTest REQUIRED)
  tenwide_headers(test -O0 HEADERS <gmock/gmock.h> LINK GTest::gmock)
endif()
