#include <gtest/gtest.h>

#include "common/rules/board_text.hpp"
#include "common/script/script.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::rules {
namespace {

/// A case is `=== name`, a script, `---` and the board that it must print. Returns how many there were.
int check_cases(const std::string& file) {
  const std::string text = "\n" + test::contents_of(test::data_file("cases/" + file));
  int cases = 0;
  for (std::size_t at = text.find("\n=== "); at != std::string::npos; ++cases) {
    const std::size_t script = text.find('\n', at + 1);
    const std::size_t divider = text.find("\n---\n", script);
    const std::size_t next = text.find("\n=== ", divider);
    const std::size_t end = next == std::string::npos ? text.size() : next + 1;
    EXPECT_EQ(board_text(run_script(text.substr(script, divider - script)).board()),
              text.substr(divider + 5, end - divider - 5))
        << text.substr(at, script - at);
    at = next;
  }
  return cases;
}

TEST(Cases, Classic) {
  EXPECT_EQ(check_cases("classic.txt"), 79);
}

TEST(Cases, Modern) {
  EXPECT_EQ(check_cases("modern.txt"), 77);
}

TEST(Cases, FlipUltraAndDig) {
  EXPECT_EQ(check_cases("flip-ultra-dig.txt"), 58);
}

}  // namespace
}  // namespace tenwide::rules
