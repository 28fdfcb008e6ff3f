#include "common/script/script.hpp"

#include <gmock/gmock.h>

namespace tenwide::rules {
namespace {

std::string script_error(const std::string& script) {
  try {
    run_script(script);
  } catch (const ScriptError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Script, ReadsAsPeopleSaveIt) {
  const Game clean = run_script("mode sprint\npieces IO\nrow XXXX..XXXX\nleft hold drop\nwait 2500\n");
  EXPECT_EQ(run_script("\xEF\xBB\xBFMODE\tSprint \r\n\r\n  Pieces i o # two\r\nROW xxxx..xxxx\r\n"
                       "Left\xC2\xA0HOLD drop\rWait 2500"),
            clean);
}

TEST(Script, AnErrorNamesItsLineAndCause) {
  using testing::StartsWith;
  EXPECT_EQ(script_error("pieces I\r\n\r\njump"), "line 3: unknown word 'jump'");
  EXPECT_THAT(script_error("# nothing\ndrop"), StartsWith("line 2: 'pieces' is missing"));
  EXPECT_THAT(script_error(""), StartsWith("line 1: 'pieces' is missing"));
  EXPECT_THAT(script_error("pieces I\ndrop\nrow XXXXX....."), StartsWith("line 3: 'row' sets the game up"));
  EXPECT_THAT(script_error("pieces IX"), StartsWith("line 1: unknown piece"));
  EXPECT_THAT(script_error("pieces I\npieces O"), StartsWith("line 2: 'pieces' is given twice"));
  EXPECT_THAT(script_error("mode zen"), StartsWith("line 1: unknown mode 'zen'"));
  EXPECT_THAT(script_error("pieces I\nrow XXX"), StartsWith("line 2: a row is 10 cells"));
  EXPECT_THAT(script_error("pieces I\nwait -1"), StartsWith("line 2: the milliseconds of 'wait' must be"));
  EXPECT_THAT(script_error("pieces I\nwait"), StartsWith("line 2: the milliseconds of 'wait' must be"));
  EXPECT_THAT(script_error("pieces I\ngarbage 1 10"), StartsWith("line 2: the hole column"));
}

TEST(Script, RefusesMoreRowsThanTheFieldHas) {
  std::string script = "pieces I\n";
  for (int row = 0; row < 21; ++row) script += "row X.........\n";
  EXPECT_EQ(script_error(script), "line 22: too many rows; the field has 20");
}

TEST(Script, AnErrorCannotDriveATerminal) {
  EXPECT_EQ(script_error("pieces I\n\x1b[2J"), "line 2: unknown word '?[2J'");
}

TEST(Script, RefusesOneThatIsTooLarge) {
  EXPECT_THAT(script_error(std::string(kMaxScriptBytes + 1, ' ')), testing::HasSubstr("4 MiB"));
}

}  // namespace
}  // namespace tenwide::rules
