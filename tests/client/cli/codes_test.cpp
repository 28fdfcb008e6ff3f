#include <algorithm>

#include "common/base/ascii.hpp"
#include "common/text/format.hpp"
#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

class CodeCommands : public WithServer {
 protected:
  static std::string first_line(const Finished& run) { return run.output.substr(0, run.output.find('\n')); }
  Finished play_with(const Terminal& device, const std::string& code, const std::string& name = "Ada") {
    return device.run(online({"play", "--name", name, "--code", code}));
  }

  Terminal phone;
  Terminal laptop;
};

TEST_F(CodeCommands, PairLetsOneMoreDeviceInWhileTheNameIsPlaying) {
  const auto game = user.start(online({"play", "--name", "Ada"}));
  read_board(*game);
  const Finished paired = user.run(online({"identity", "pair", "--name", "Ada"}));
  const std::string code = first_line(paired);
  EXPECT_THAT(code, testing::MatchesRegex("[0-9A-Z]{5}-[0-9A-Z]{5}"));
  EXPECT_THAT(paired.output, testing::HasSubstr("\nhttp://" + server->address() + "/play#code=" + code +
                                                "\nIt works once, and expires in 10 minutes, at 2"));
  EXPECT_EQ(phone.run(online({"identity", "use", "--code", code})).output, "Ada\n");
  EXPECT_EQ(locked_cells(board_after(*game, "drop")), 4);
  game->close_input();
  EXPECT_EQ(game->wait(), 0);

  EXPECT_THAT(play_with(laptop, code), Exits(1, "has been used or has expired"));
  EXPECT_THAT(play_with(phone, code), Exits(0, ""));
  for (const Terminal* device : {&phone, &user})
    EXPECT_THAT(device->run(online({"play", "--name", "Ada"})), Exits(0, ""));
}

TEST_F(CodeCommands, AWrongCodeClaimsNoName) {
  EXPECT_THAT(play_with(phone, "00000-00000"), Exits(1, "that code is wrong for the name Ada"));
  EXPECT_THAT(play_with(phone, "000"), Exits(1, "that is not a code"));
  EXPECT_THAT(user.run(online({"play", "--name", "Ada"})), Exits(0, ""));
}

TEST_F(CodeCommands, ARecoveryCodeIsReplacedOnlyOnRequestAndIsInNoLinkLogOrFile) {
  const Finished made = user.run(online({"identity", "recovery", "--name", "Ada"}));
  const std::string code = first_line(made);
  EXPECT_EQ(made.output, code + "\n");
  EXPECT_THAT(user.run(online({"identity", "recovery", "--name", "Ada"})), Exits(1, "--replace"));
  EXPECT_THAT(play_with(phone, "http://" + server->address() + "/play#code=" + code), Exits(1, "not a code"));
  const Finished refused = play_with(phone, code, "Bob");
  EXPECT_THAT(refused, Exits(1, "wrong for the name Bob"));

  std::string typed = " " + code + "\r\n";
  std::ranges::transform(typed, typed.begin(),
                         [](char letter) { return letter == '-' ? ' ' : ascii_lower(letter); });
  EXPECT_THAT(phone.run(online({"bot", "--name", "Ada", "--code", typed, "--pieces", "1"})), Exits(0, ""));
  const Finished exported = laptop.run(online({"identity", "export", "--name", "Ada", "--code", code}));
  EXPECT_THAT(laptop.run(online({"identity", "recovery", "--name", "Ada", "--replace"})), Exits(0, ""));
  EXPECT_THAT(play_with(Terminal(), code), Exits(1, "has been replaced"));

  server->stop();
  const std::string kept = server->errors() + server->read_to_end() + made.errors + refused.errors +
                           contents_of(data / "tenwide.db");
  EXPECT_EQ(kept.find(code.substr(0, 11)), std::string::npos);
  const std::string secret = exported.output.substr(exported.output.find("\nname ") + 6, 64);
  for (const std::string& form : {secret, text::from_hex(secret).value()})
    EXPECT_EQ(kept.find(form), std::string::npos);
}

}  // namespace
}  // namespace tenwide::test
