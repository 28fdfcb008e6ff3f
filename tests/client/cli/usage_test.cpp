#include "tests/client/cli/loopback.hpp"
#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;

TEST(Usage, EveryCommandHasHelpWithExamples) {
  const Terminal user;
  for (Arguments command : std::vector<Arguments>{{},
                                                  {"top"},
                                                  {"games"},
                                                  {"watch"},
                                                  {"play"},
                                                  {"simulate"},
                                                  {"replay", "get"},
                                                  {"replay", "check"},
                                                  {"identity", "export"},
                                                  {"trust"},
                                                  {"forget"}}) {
    command.emplace_back("--help");
    const Finished help = user.run(command);
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.output, HasSubstr("Examples:\n  tenwide-cli "));
  }
  EXPECT_EQ(user.run({"--version"}).output, "tenwide-cli " TENWIDE_VERSION "\n");
}

TEST(Usage, AMistakeIsNamedWithStatusTwo) {
  const Terminal user;
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{}, "subcommand is required"},
      {{"tpo"}, "'tpo' was not expected"},
      {{"play"}, "--name is required"},
      {{"play", "--name", "a\tb\x1b"}, "a name is 1 to 20 characters"},
      {{"top", "--mode", "z en"}, "a mode is a key"},
      {{"top", "--view", "all"}, "the views are"},
      {{"games", "--connect", "host:99999"}, "an address is"},
      {{"replay", "get", "x"}, "See 'tenwide-cli replay get --help'"},
      {{"trust", "abc"}, "64 hexadecimal digits"}};
  for (const auto& [arguments, message] : mistakes) {
    const Finished finished = user.run(arguments);
    EXPECT_THAT(finished, Exits(2, message));
    EXPECT_EQ(finished.output, "");
  }
}

TEST(Usage, AClosedPortIsNamed) {
  const LoopbackListener closed(nullptr);
  const std::string address = closed.address();
  EXPECT_THAT(Terminal().run({"top", "--connect", address}), Exits(1, "cannot connect to " + address));
}

TEST(Simulate, PrintsTheBoardOfAFileOrOfStandardInput) {
  const Terminal user;
  const Finished piped = user.run({"simulate", "-"}, "pieces O\nleft drop\n");
  EXPECT_EQ(piped.output, "....@@....\n....@@....\n" + repeated("..........\n", 16) +
                              "...OO.....\n...OO.....\n" +
                              "piece O\nnext O\nhold -\nlines 0\nscore 0\nsent 0\npending 0\nover no\n");
  EXPECT_EQ(user.run({"simulate", user.home.write("a.txt", "\xEF\xBB\xBFPIECES o\r\nLeft\tDROP")}).output,
            piped.output);
}

TEST(Simulate, AMistakeNamesItsLineOrItsFile) {
  const Terminal user;
  EXPECT_THAT(user.run({"simulate", "-"}, "pieces O\n\njump\n"), Exits(1, "line 3: unknown word 'jump'"));
  EXPECT_THAT(user.run({"simulate", user.home / "none.txt"}), Exits(1, "none.txt: No such file"));
}

}  // namespace
}  // namespace tenwide::test
