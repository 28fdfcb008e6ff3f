// What ask.js calls in answers.wasm.
#include <cstdlib>
#include <string>

#include "tests/wasm/answers.hpp"

namespace {

std::string request;
std::string response;

}  // namespace

/// Where to write the question, a line feed and the input.
[[clang::export_name("request")]] char* make_request(std::size_t size) {
  request.resize(size);
  return request.data();
}

/// Ends in a zero byte.
[[clang::export_name("respond")]] const char* respond() {
  const std::size_t end = request.find('\n');
  response = tenwide::test::answer(request.substr(0, end), request.substr(end + 1));
  return response.c_str();
}

// The script reader throws at a mistake, and Debian's libc++abi cannot. A trap fails the test just as well.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void* __cxa_allocate_exception(std::size_t /*size*/) noexcept {
  std::abort();
}

extern "C" void __cxa_throw(void* /*exception*/, void* /*type*/, void* (* /*destroy*/)(void*)) {
  std::abort();
}
// NOLINTEND(bugprone-reserved-identifier)
