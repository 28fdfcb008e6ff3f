#include <filesystem>
#include <fstream>

#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

class PrivateServer : public WithServer {
 protected:
  PrivateServer() {
    std::ofstream(data / "tenwide.toml") << "motd = \"Be kind\"\n[access]\nprivate = true\n";
    restart();
  }

  void restart() { restart_server({"--config", (data / "tenwide.toml").string()}); }

  /// Returns the first line that the command prints.
  [[nodiscard]] std::string operate(Arguments command) const {
    command.insert(command.begin(), {program("tenwide-server"), "--data", data.path().string()});
    const Finished done = run(command);
    EXPECT_THAT(done, Exits(0, ""));
    return done.output.substr(0, done.output.find('\n'));
  }

  void tell(const Arguments& command) const { std::ignore = operate(command); }

  [[nodiscard]] std::string link_from(const Arguments& command) const {
    return "http://" + server->address() + "/play#code=" + operate(command);
  }

  void join(const Terminal& device, const std::string& name) const {
    ASSERT_EQ(device.run({"identity", "use", "--name", name, "--code", link_from({"invite"})}).output,
              name + "\n");
  }

  static bool says(const Process& process, std::string_view words) {
    return eventually([&] { return process.errors().find(words) != std::string::npos; });
  }

  Terminal other;
};

TEST_F(PrivateServer, AnInvitationIsSpentOnlyByANewName) {
  join(other, "Bob");
  const std::string link = link_from({"invite", "--uses", "1"});
  EXPECT_THAT(user.run(online({"play", "--name", "Ada"})), Exits(1, "identity use --code"));
  EXPECT_THAT(user.run({"play", "--connect", link}), Exits(1, "you are invited"));
  EXPECT_THAT(user.run({"play", "--connect", link, "--name", "Bob"}), Exits(1, "choose another name"));
  EXPECT_THAT(other.run({"play", "--code", link}), Exits(0, "has the name Bob"));
  EXPECT_THAT(user.run({"play", "--connect", link, "--name", "Ada"}), Exits(0, ""));
  EXPECT_THAT(user.run({"play", "--connect", link}), Exits(0, "has the name Ada"));
  EXPECT_THAT(Terminal().run({"play", "--connect", link, "--name", "Eve"}), Exits(1, "expired"));
}

TEST_F(PrivateServer, ACommandWithNoNameShowsAStoredOneThatWorks) {
  EXPECT_THAT(user.run(online({"top"})), Exits(1, "identity use --code"));
  join(user, "Ada");
  EXPECT_THAT(user.run(online({"play", "--name", "Eve"})), Exits(1, ""));
  for (const std::string command : {"top", "games", "modes"}) {
    const Finished read = user.run(online({command}));
    EXPECT_EQ(read.status, 0) << read.errors;
    EXPECT_THAT(read.errors, testing::Not(testing::HasSubstr("Be kind")));
  }
}

TEST_F(PrivateServer, RecoveryOnTheOldDeviceLeavesAStolenCopyUseless) {
  join(user, "Ada");
  const std::string stolen = (data / "stolen").string();
  ASSERT_THAT(user.run({"identity", "export", stolen}), Exits(0, ""));
  ASSERT_THAT(other.run({"identity", "import", stolen}), Exits(0, ""));
  ASSERT_THAT(other.run(online({"play", "--name", "Ada"})), Exits(0, ""));

  EXPECT_EQ(user.run({"identity", "use", "--connect", link_from({"recover", "Ada"})}).output, "Ada\n");
  EXPECT_THAT(user.run(online({"play", "--name", "Ada"})), Exits(0, ""));
  EXPECT_THAT(other.run(online({"play", "--name", "Ada"})), Exits(1, ""));
}

TEST_F(PrivateServer, AnnouncementsGoToStandardErrorAndAKickEndsEvenABotThatPlaysForEver) {
  join(user, "Robo");
  const auto bot = user.start(online({"bot", "--name", "Robo", "--quick", "--matches", "0"}));
  ASSERT_TRUE(says(*bot, "message of the day: Be kind"));
  tell({"say", "Lunch is over"});
  ASSERT_TRUE(says(*bot, "the operator says: Lunch is over"));
  tell({"kick", "Robo"});
  EXPECT_EQ(bot->read_to_end(), "");
  EXPECT_EQ(bot->wait(), 1);
}

TEST_F(PrivateServer, ADrainEndsAWaitingBotUnlessItPlaysThroughRestarts) {
  join(user, "Robo");
  join(user, "Once");
  const auto lasting = user.start(online({"bot", "--name", "Robo", "--room", "Den", "--matches", "0"}));
  const auto brief = user.start(online({"bot", "--name", "Once", "--room", "Attic"}));
  ASSERT_TRUE(says(*lasting, "ready in") && says(*brief, "ready in"));
  tell({"drain", "--for", "1s"});
  EXPECT_EQ(brief->wait(), 1);
  EXPECT_THAT(brief->errors(), testing::HasSubstr("starts nothing new"));
  ASSERT_EQ(server->wait(), 0);
  restart();
  EXPECT_TRUE(says(*lasting, "no longer has this bot's place"));
  EXPECT_TRUE(lasting->running());
}

}  // namespace
}  // namespace tenwide::test
