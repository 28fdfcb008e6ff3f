// Any script gives a board of 28 lines, or an error that is safe to print.
#include <algorithm>

#include "common/rules/board_text.hpp"
#include "common/script/script.hpp"
#include "tests/fuzz/fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tenwide;
  try {
    const std::string text = rules::board_text(rules::run_script(fuzz::bytes_of(data, size)).board());
    fuzz::require(std::ranges::count(text, '\n') == 28, "a board is 28 lines");
  } catch (const rules::ScriptError& error) {
    const std::string_view message = error.what();
    fuzz::require(std::ranges::all_of(message, [](char c) { return c >= ' ' && c <= '~'; }),
                  "an error is printable");
  }
  return 0;
}
