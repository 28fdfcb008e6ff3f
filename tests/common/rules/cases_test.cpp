#include "tests/common/rules/cases.hpp"

#include <gtest/gtest.h>

#include "common/rules/board_text.hpp"
#include "common/script/script.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::rules {
namespace {

/// Returns how many there were.
int check_cases(const std::string& file) {
  const auto cases = test::rule_cases(test::contents_of(test::data_file("cases/" + file)));
  for (const auto& [name, script, board] : cases)
    EXPECT_EQ(board_text(run_script(script).board()), board) << name;
  return static_cast<int>(cases.size());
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
