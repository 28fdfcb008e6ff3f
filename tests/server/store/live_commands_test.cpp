#include <nlohmann/json.hpp>
#include <sstream>

#include "server/store/access.hpp"
#include "server/store/players.hpp"
#include "tests/server/store/real_server.hpp"
#include "tests/server/store/script.hpp"
#include "tests/support/acts.hpp"

/// The commands of moderation, through the real program, with players connected.
namespace tenwide::store {
namespace {

using test::RawClient;
using testing::EndsWith;
using testing::HasSubstr;

class LiveCommands : public RealServer {
 protected:
  RawClient knock(std::string_view name, const std::string& code = "", const std::string& secret = "") {
    pb::ClientMessage message = test::hello_message(name);
    pb::Hello& hello = *message.mutable_hello();
    hello.add_features(pb::FEATURE_MODERATION);
    if (!secret.empty()) hello.set_secret(secret);
    if (!code.empty()) {
      hello.mutable_use_code()->set_code(code);
      hello.mutable_use_code()->set_name(std::string(name));
      hello.clear_name();
    }
    RawClient client(server->port());
    client.send(message);
    return client;
  }

  RawClient member(std::string_view name, const std::string& code = "", const std::string& secret = "") {
    RawClient client = knock(name, code, secret);
    client.await(pb::ServerMessage::kWelcome);
    return client;
  }

  static void open_room(RawClient& client, const std::string& name) {
    pb::ClientMessage create;
    create.mutable_create_room()->set_name(name);
    create.mutable_create_room()->set_mode(pb::MODE_VERSUS);
    create.mutable_create_room()->set_capacity(2);
    client.send(create);
    client.await(pb::ServerMessage::kJoined);
  }

  nlohmann::json listed(const std::string& name) {
    return nlohmann::json::parse(command(name, "--json").output);
  }

  /// The code that a command printed, which its link must hold too.
  std::string code_of(const test::Finished& printed, std::string base = "") {
    if (base.empty()) base = "http://" + server->address() + "/";
    std::string code = printed.output.substr(0, printed.output.find('\n'));
    EXPECT_EQ(printed.output, code + "\n" + base + "play#code=" + code + "\n") << printed.errors;
    return code;
  }
};

TEST_F(LiveCommands, ShowWhoIsThereSpeakCloseARoomAndKick) {
  RawClient ada = member("Ada");
  RawClient ming = member("小明");
  open_room(ada, "Den");
  ming.play();
  const nlohmann::json online = listed("who");
  ASSERT_EQ(online.size(), 2U);
  EXPECT_EQ(online[0].at("name"), "Ada");
  EXPECT_EQ(online[0].at("address"), "127.0.0.1");
  EXPECT_EQ(online[0].at("room"), "Den");
  EXPECT_EQ(online[1].at("activity"), "solo");
  EXPECT_THAT(command("who").output, HasSubstr("\nAda   127.0.0.1  room      Den   "));
  EXPECT_THAT(command("who").output, HasSubstr("\n小明  127.0.0.1  solo      -     "));

  EXPECT_EQ(command("say", "Back soon").output, "said it to 2 connections\n");
  EXPECT_EQ(ming.await(pb::ServerMessage::kNotice).notice().text(), "Back soon");
  EXPECT_EQ(command("close-room", "den").status, 0);
  EXPECT_TRUE(ada.await(pb::ServerMessage::kLeft).left().closed());
  EXPECT_EQ(operate({"kick", "ada", "--reason", "calm down"}).status, 0);
  EXPECT_EQ(ada.await_close().reason(), "calm down");
  EXPECT_THAT(command("kick", "Ada").errors, HasSubstr("Ada is not connected"));

  std::vector<std::string> acts;
  for (const auto& entry : listed("log")) acts.push_back(entry.at("act"));
  EXPECT_THAT(acts, testing::ElementsAre("say", "close-room", "kick"));
  EXPECT_TRUE(test::eventually(
      [&] { return server->errors().find("by the operator: calm down") != std::string::npos; }));
}

TEST_F(LiveCommands, MuteTurnOffChatAndBanAnAddressAcrossARestart) {
  RawClient ada = member("Ada");
  EXPECT_THAT(operate({"mute", "Ada", "--for", "30m"}).output, HasSubstr("muted Ada until "));
  EXPECT_TRUE(ada.await(pb::ServerMessage::kRights).rights().muted());
  EXPECT_EQ(command("chat", "off").output, "chat is off\n");
  EXPECT_TRUE(ada.await(pb::ServerMessage::kRights).rights().chat_off());
  EXPECT_EQ(operate({"ban", "--address", "127.0.0.9/8", "--reason", "flood"}).output, "banned 127.0.0.0/8\n");
  EXPECT_EQ(ada.await_close().reason(), "flood");
  const nlohmann::json bans = listed("bans");
  EXPECT_EQ(bans.at(0).at("address"), "127.0.0.0/8");
  EXPECT_EQ(bans.at(0).at("until"), nullptr);
  EXPECT_EQ(bans.at(1).at("kind"), "mute");

  server->stop();
  restart();
  EXPECT_EQ(knock("Bob").await_close().code(), pb::Refusal::BANNED);
  EXPECT_EQ(operate({"ban", "--address", "127.0.0.1"}).status, 0);
  EXPECT_EQ(operate({"unban", "--address", "127.0.0.1"}).output,
            "unbanned 127.0.0.1, but it is still within the ban of 127.0.0.0/8\n");
  const auto lifted = operate({"unban", "--address", "127.0.0.0/8"});
  EXPECT_EQ(lifted.status, 0);
  EXPECT_EQ(lifted.output, "unbanned 127.0.0.0/8\n");
  EXPECT_TRUE(test::eventually([&] { return knock("Bob").read().value().has_welcome(); }));
}

TEST_F(LiveCommands, MakeAModeratorWhoActsOnAReport) {
  RawClient ada = member("Ada");
  RawClient bob = member("Bob");
  EXPECT_EQ(operate({"moderator", "add", "ada"}).output, "Ada is now a moderator\n");
  EXPECT_TRUE(ada.await(pb::ServerMessage::kRights).rights().moderator());
  pb::ClientMessage message;
  message.mutable_report()->set_name("Bob");
  ada.send(message);
  EXPECT_TRUE(test::eventually([&] { return listed("reports").size() == 1; }));

  *message.mutable_moderate() = test::act_of(pb::Moderate::BAN, "Bob", "rude", 60'000);
  ada.send(message);
  EXPECT_EQ(bob.await_close().reason(), "rude");
  EXPECT_EQ(listed("reports").size(), 0U);
  EXPECT_EQ(listed("log").back().at("moderator"), "Ada");
  EXPECT_EQ(operate({"moderator", "remove", "Ada"}).status, 0);
  EXPECT_FALSE(ada.await(pb::ServerMessage::kRights).rights().moderator());
}

TEST_F(LiveCommands, InviteBeforeTheFirstStartAndRecoverOnAPrivateServer) {
  const test::TempFolder club;
  const std::string settings = "data = \"data\"\n[access]\nprivate = true\n";
  const std::string file = club.write("club.toml", settings);
  const auto on_club = [&](test::Arguments line) {
    line.insert(line.begin(), {test::program("tenwide-server"), "--config", file});
    return test::run(line);
  };
  const std::string early = code_of(on_club({"invite", "--listen", "127.0.0.1:7"}), "http://127.0.0.1:7/");
  server.emplace(club / "data", test::Arguments{"--config", file});
  RawClient ada = member("Ada", early);
  EXPECT_TRUE(knock("Bob", early).await_close().fatal());
  member("Bob", code_of(on_club({"invite"})));

  const std::string code = code_of(on_club({"recover", "Ada"}));
  EXPECT_TRUE(member("Ada", code, "the secret of a new device").ping());
  EXPECT_EQ(ada.await_close().code(), pb::Refusal::NAME_RECOVERED);
  EXPECT_EQ(knock("Ada").await_close().code(), pb::Refusal::INVITATION_REQUIRED);

  club.write("club.toml", "public_url = \"https://example.org/games\"\n" + settings);
  server->signal(SIGHUP);
  EXPECT_TRUE(test::eventually([&] { return recorded_link(club / "data") == "https://example.org/games/"; }));
  code_of(test::run({test::program("tenwide-server"), "--data", club / "data", "invite"}),
          "https://example.org/games/");
  server.reset();
}

TEST_F(LiveCommands, DrainAndThenFindNoServer) {
  RawClient ada = member("Ada");
  EXPECT_EQ(operate({"drain", "--for", "1s"}).output, "the server has exited\n");
  EXPECT_EQ(ada.await(pb::ServerMessage::kNotice).notice().kind(), pb::Notice::DRAINING);
  EXPECT_EQ(server->wait(), 0);
  for (const test::Arguments& line : {test::Arguments{"who"}, {"say", "Hello"}, {"drain"}}) {
    const test::Finished refused = operate(line);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.errors, HasSubstr("no server is running"));
  }
}

TEST_F(LiveCommands, ExitWithTwoForWrongUsageAndChangeNothing) {
  for (const auto& [line, cause] : std::vector<std::pair<test::Arguments, std::string>>{
           {{"ban", "192.0.2.7"}, "ban --address 192.0.2.7"},
           {{"season", "list"}, "`seasons` lists them"},
           {{"say", "hello", "everyone"}, "in quotes"},
           {{"unban", "2001:db8::/48"}, "unban --address"},
           {{"ban", "192.0.2.7:4000"}, "--address"},
           {{"ban"}, "either a NAME or"},
           {{"ban", "Ada", "--address", "192.0.2.7"}, "either a NAME or"},
           {{"ban", "--address", "example.org"}, "is no address"},
           {{"ban", "Ada", "--for", "10"}, "s, m, h or d"},
           {{"ban", "Ada", "--for", "0s"}, "more than 0"},
           {{"invite", "--for", "99999999999999999999d"}, "at most 3650d"},
           {{"invite", "--uses", "0"}, "from 1 to"},
           {{"drain", "--for", "2d"}, "at most a day"},
           {{"say", " "}, "nothing to say"},
           {{"say", "two\nlines"}, "one line"},
           {{"moderator", "add"}, "add NAME"},
           {{"chat", "maybe"}, "on or off"}}) {
    const test::Finished refused = operate(line);
    EXPECT_EQ(refused.status, 2) << cause;
    EXPECT_THAT(refused.errors, HasSubstr(cause));
  }
  EXPECT_EQ(listed("log").size(), 0U);
  EXPECT_THAT(operate({"ban", "--player", "192.0.2.7"}).output, EndsWith("and now nobody can\n"));
}

TEST_F(LiveCommands, HaveExamplesThatWorkInTheirHelp) {
  server->stop();
  {
    Store store(data.path());
    Record game = scripted_game(1, "Some Name", hasty_script());
    game.replay.set_game_id("5f0c2a9e41d7b3680a1c94e2");
    FileReport report{.reporter = named("Ada")};
    report.report.set_name("Some Name");
    for (const char* name : {"Some Name", "Ada"})
      store.serve(Claim{.name = named(name), .secret = test::hello_message(name).hello().secret()});
    store.serve(game);
    store.serve(report);
  }
  const test::TempFolder here;
  const std::string packaged = "--config /etc/tenwide/tenwide.toml";
  here.write("tenwide.toml", "data = '" + data.path().string() + "'");
  const auto run_examples = [&](std::initializer_list<const char*> names) {
    for (const char* name : names) {
      const std::string help = command(name, "--help").output;
      std::istringstream lines(help.substr(help.find("Examples:\n") + 10));
      int examples = 0;
      for (std::string line; std::getline(lines, line) && !line.empty(); ++examples) {
        line.replace(line.find(packaged), packaged.size(), "--config tenwide.toml");
        const test::Finished ran =
            test::run({"/bin/sh", "-c", R"(cd "$1" && PATH="$2" &&)" + line, "sh", here.path(),
                       std::filesystem::path(test::program("tenwide-server")).parent_path()});
        EXPECT_EQ(ran.status, 0) << line << ": " << ran.errors;
      }
      EXPECT_GT(examples, 0) << name;
    }
  };
  run_examples({"backup",      "verify",       "restore", "reports", "dismiss", "review",  "approve",
                "remove-game", "restore-game", "ban",     "bans",    "unban",   "mute",    "unmute",
                "chat",        "moderator",    "log",     "invite",  "invites", "uninvite"});
  restart();
  RawClient named_player = member("Some Name");
  open_room(named_player, "Some Room");
  run_examples({"who", "say", "close-room", "kick", "recover", "release", "drain"});
}

}  // namespace
}  // namespace tenwide::store
