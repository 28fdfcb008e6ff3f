#include <gmock/gmock.h>

#include <filesystem>

#include "tests/common/rules/cases.hpp"
#include "tests/support/process.hpp"
#include "tests/wasm/answers.hpp"

namespace tenwide::test {
namespace {

std::string answer_in_wasm(const std::string& question, std::string_view input) {
  const TempFolder folder;
  const Finished node =
      run({"node", TENWIDE_SOURCE_DIR "/tests/wasm/ask.js", TENWIDE_BIN_DIR "/../wasm/bin/answers.wasm",
           question, folder.write("input", input)});
  EXPECT_EQ(node.status, 0) << node.errors;
  return node.output;
}

std::string answer_of_both(const std::string& question, std::string_view input) {
  std::string in_wasm = answer_in_wasm(question, input);
  EXPECT_EQ(in_wasm, answer(question, input));
  return in_wasm;
}

TEST(Wasm, PlaysEveryRuleCase) {
  int cases = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_file("cases"))) {
    const std::string contents = contents_of(file);
    std::string expected;
    for (const RuleCase& rule_case : rule_cases(contents)) {
      expected += rule_case.name + '\n' + rule_case.board;
      ++cases;
    }
    EXPECT_EQ(answer_in_wasm("cases", contents), expected) << file;
  }
  EXPECT_GE(cases, 214);
}

TEST(Wasm, PlaysEveryGoldenReplayToItsResult) {
  int replays = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_file("golden"))) {
    if (file.path().extension() != ".twreplay") continue;
    EXPECT_THAT(answer_of_both("replay", contents_of(file)), testing::StartsWith("written back alike\n"))
        << file;
    ++replays;
  }
  EXPECT_GE(replays, 7);
}

TEST(Wasm, IsNotMisledByAReplayLengthThatWrapsIn32Bits) {
  const std::string file = std::string("TWREPLAY\1\0\0\0\xF0\xFF\xFF\xFF", 16) + "rest";
  EXPECT_EQ(answer_of_both("replay", file), "the replay is cut off: it has 20 of its 4294967300 bytes");
}

TEST(Wasm, IsNotMisledByAFrameLengthThatWrapsIn32Bits) {
  EXPECT_EQ(answer_of_both("frames", "\x02ok\x82\x80\x80\x80\x10no"), "[ok]too large");
}

TEST(Wasm, TheMasterMakesTheSameMovesAsNatively) {
  for (const std::string mode : {"classic", "versus"}) {
    std::string script = "mode " + mode + "\npieces";
    for (int round = 0; round < 4; ++round) script += " IOTJLZS ZTOLISJ JSILOZT";
    const std::string boards = answer_of_both("master", script);
    EXPECT_THAT(boards, testing::ContainsRegex("lines [12][0-9]")) << mode;
  }
}

TEST(Wasm, ChecksNamesAsTheServerDoes) {
  EXPECT_EQ(answer_of_both("name", " Stra\u00DFe  E\u0301 "), "Stra\u00DFe \u00C9/strasse \u00E9");
  EXPECT_EQ(answer_of_both("name", "a\u200Bb"), "not a name");
}

}  // namespace
}  // namespace tenwide::test
