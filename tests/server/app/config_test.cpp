#include "server/app/config.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "common/files/files.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::app {
namespace {

using testing::HasSubstr;

Config config_from(std::string_view toml) {
  const test::TempFolder folder;
  return read_config(folder.write("tenwide.toml", toml));
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

std::set<std::string> keys_in(const std::string& toml) {
  std::set<std::string> keys;
  for (const std::string& line : lines_of(toml)) {
    const std::size_t end = line.find(" = ");
    if (end != std::string::npos && !line.starts_with('#')) keys.insert(line.substr(0, end));
  }
  return keys;
}

TEST(Config, TheSampleNamesEveryKeyWithItsRealDefault) {
  const std::string sample = test::contents_of(TENWIDE_SOURCE_DIR "/deploy/tenwide.toml");
  const std::string defaults = config_text({});
  EXPECT_EQ(config_text(config_from(sample)), defaults);

  std::string uncommented;
  for (const std::string& line : lines_of(sample)) {
    const bool setting = line.size() > 1 && line[0] == '#' && line[1] != ' ';
    uncommented += line.substr(setting ? 1 : 0) + "\n";
  }
  EXPECT_EQ(config_text(config_from(uncommented)), defaults);
  EXPECT_EQ(keys_in(uncommented), keys_in(defaults));
}

TEST(Config, TheTableOfLimitsGivesEveryKeyWithItsRealDefault) {
  std::string page = test::contents_of(TENWIDE_SOURCE_DIR "/docs/limits.md");
  const std::string defaults = config_text({});
  for (const std::string& line : lines_of(defaults.substr(defaults.find("[limits]")))) {
    if (line.find(" = ") != std::string::npos) {
      EXPECT_TRUE(page.find("`" + line + "`") != std::string::npos) << line;
    }
  }
}

TEST(Config, EachKeySetsItsOwnValue) {
  std::string changed;
  std::int64_t step = 0;
  for (const std::string& line : lines_of(config_text({}))) {
    const std::size_t value = line.find(" = ") + 3;
    const bool number = !line.starts_with("version") && !line.empty() && std::isdigit(line.back()) != 0;
    changed +=
        (number ? line.substr(0, value) + std::to_string(std::stoll(line.substr(value)) + ++step) : line) +
        "\n";
  }
  EXPECT_EQ(config_text(config_from(changed)), changed);
  // A limit that is added to either struct needs a key. Two of their members are not the operator's to set.
  EXPECT_EQ((step + 2) * sizeof(std::int64_t), sizeof(net::SocketLimits) + sizeof(hall::GameLimits) +
                                                   sizeof(store::Retention) + sizeof(Config::lease_seconds));
}

TEST(Config, AFileOfTheFirstVersionStillReads) {
  const std::filesystem::path file = test::data_file("config/version-1.toml");
  const Config config = read_config(file);
  EXPECT_EQ(config.listen.to_string(), "[::1]:4000");
  EXPECT_EQ(config.name, "方塊 club");
  EXPECT_EQ(config.data, file.parent_path() / "state");
  EXPECT_EQ(config.certificate, "/etc/ssl/chain.pem");
  EXPECT_EQ(config.log_level, net::LogLevel::Warning);
  EXPECT_EQ(config.unencrypted, net::AccessScope::Anywhere);
  EXPECT_FALSE(config.sockets.exempt_loopback);
  EXPECT_EQ(config.hall.resume_seconds, 1200);
  EXPECT_EQ(config.retention.replay_mib, 64);
}

TEST(Config, BrowsersGoByUnencryptedIfTheFileSetsOnlyThat) {
  const std::vector<std::pair<std::string, net::AccessScope>> cases{
      {"", net::AccessScope::Lan},
      {"unencrypted = 'loopback'", net::AccessScope::Loopback},
      {"unencrypted = 'nowhere'", net::AccessScope::Nowhere},
      {"unencrypted = 'anywhere'", net::AccessScope::Anywhere},
      {"unencrypted_browsers = ' LAN '\nunencrypted = 'nowhere'", net::AccessScope::Lan},
  };
  for (const auto& [keys, scope] : cases) {
    const Config config = config_from("[access]\n" + keys);
    EXPECT_EQ(config.unencrypted_browsers, scope) << keys;
    EXPECT_EQ(config_from(config_text(config)).unencrypted_browsers, scope) << keys;
  }
  EXPECT_EQ(config_from("access.unencrypted_browsers = 'anywhere'").unencrypted, net::AccessScope::Loopback);
}

TEST(Config, AFileAsPeopleSaveItReadsLikeACleanOne) {
  EXPECT_EQ(
      config_text(config_from("\xEF\xBB\xBFLog_Level = ' DEBUG '\r\n\r\n [Limits] \r\n\tROOMS=1_000 # x")),
      config_text(config_from("log_level = \"debug\"\n[limits]\nrooms = 1000\n")));
}

TEST(Config, TheCommunitysKeysAreReadAndPrinted) {
  const Config config = config_from(
      "motd = '''\n  Finals at 8,\r\n\t\"sharp\" 方塊\n'''\npublic_url = ' HTTPS://Example.org:8443/Ten-wide "
      "'\n"
      "chat = false\n[access]\nprivate = true\ntrusted_proxies = [' 127.0.0.1', '10.1.2.3/8', "
      "'2001:DB8::/32']");
  EXPECT_EQ(config.motd, "Finals at 8, \"sharp\" 方塊");
  EXPECT_EQ(config.public_url, "https://example.org:8443/Ten-wide/");
  EXPECT_FALSE(config.chat);
  EXPECT_TRUE(config.is_private);
  EXPECT_THAT(config_text(config),
              HasSubstr(R"(trusted_proxies = ["127.0.0.1", "10.0.0.0/8", "2001:db8::/32"])"));
  EXPECT_EQ(config_text(config_from(config_text(config))), config_text(config));
  EXPECT_EQ(config_from("access.trusted_proxies = '::1'").trusted_proxies.size(), 1U);
  EXPECT_EQ(config_from("public_url = 'http://[::1]:10020'").public_url, "http://[::1]:10020/");
}

TEST(Config, EmojiLoseOnlyTheirInvisibleParts) {
  const Config config = config_from("motd = 'We \u2764\uFE0F you'\nname = '\U0001F469\u200D\U0001F52C club'");
  EXPECT_EQ(config.motd, "We \u2764 you");
  EXPECT_EQ(config.name, "\U0001F469\U0001F52C club");
}

TEST(Config, TheServicesFileFindsTheServicesDataUnlessItNamesOther) {
  const test::TempFolder root;
  const std::filesystem::path file = root.write("etc/tenwide/tenwide.toml", "name = 'Edited'");
  EXPECT_EQ(read_config(file).data, Config::default_data_folder());
  root.write("var/lib/tenwide/tenwide.db", "");
  EXPECT_EQ(read_config(file).data, root / "var/lib/tenwide");
  EXPECT_EQ(read_config(root / "etc/tenwide/./tenwide.toml").data, root / "var/lib/tenwide");
  EXPECT_EQ(read_config(root.write(file, "data = ''")).data, root / "var/lib/tenwide");
  EXPECT_EQ(read_config(root.write(file, "data = '/srv/games'")).data, "/srv/games");
  EXPECT_EQ(read_config(root.write("home/tenwide/tenwide.toml", "")).data, Config::default_data_folder());
}

TEST(Config, AMistakeNamesItsLineAndItsKey) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nlisen = 'x'", "line 2: 'lisen' is an unknown key"},
      {"[limits]\n\nroms = 3", "line 3: 'limits.roms' is an unknown key"},
      {"[limits]\nrooms = '3'", "line 2: 'limits.rooms' must be a whole number"},
      {"[limits]\nconnections = 0", "line 2: 'limits.connections' must be a whole number from 1 to"},
      {"[limits]\ngame_hours = 1.5", "line 2: 'limits.game_hours' must be a whole number"},
      {"limits.exempt_loopback = 'no'", "line 1: 'limits.exempt_loopback' must be true or false"},
      {"listen = '10020'", "line 1: 'listen' must be HOST"},
      {"listen = 'host:70000'", "line 1: 'listen' must be HOST"},
      {"log_level = 'loud'", "line 1: 'log_level' must be debug, info, warning, error or off"},
      {"access.metrics = 'lan'", "line 1: 'access.metrics' must be nowhere, loopback or anywhere"},
      {"access.unencrypted_browsers = 'wifi'", "must be nowhere, loopback, lan or anywhere"},
      {R"(name = "a\nb")", "line 1: 'name' must be 1 to 60 characters"},
      {"motd = '" + std::string(201, 'x') + "'", "line 1: 'motd' must be at most 200 characters"},
      {R"(motd = "\u001b[2J")", "line 1: 'motd' must be at most 200 characters, with no control"},
      {"chat = 'off'", "line 1: 'chat' must be true or false"},
      {"private = true", "line 1: 'private' is an unknown key"},
      {"[access]\nprivate = 1", "line 2: 'access.private' must be true or false"},
      {"access.trusted_proxies = ['::1', 'localhost']", "'access.trusted_proxies' has \"localhost\", but"},
      {"access.trusted_proxies = ['10.0.0.0/33']", "'access.trusted_proxies' has \"10.0.0.0/33\", but"},
      {"access.trusted_proxies = [127]", "'access.trusted_proxies' must be a list of texts"},
      {"public_url = 'example.org'", "line 1: 'public_url' must be such as https://"},
      {"public_url = 'ftp://example.org/'", "'public_url' must be such as"},
      {"public_url = 'https://'", "'public_url' must be such as"},
      {"public_url = 'https:///tenwide'", "'public_url' must be such as"},
      {"public_url = 'https://example.org:70000'", "'public_url' must be such as"},
      {"public_url = 'https://ann@example.org'", "'public_url' must be such as"},
      {"public_url = 'https://example.org/play#room=Den'", "'public_url' must be such as"},
      {"public_url = 'https://example.org/?a=b'", "'public_url' must be such as"},
      {"public_url = 'https://example.org/my games/'", "'public_url' must be such as"},
      {"tls.key = 'k.pem'", "line 1: 'tls.key' needs 'tls.certificate'"},
      {"data = '~/games'", "line 1: 'data' must be spelt out"},
      {"version = 2", "line 1: 'version' is of a newer release"},
      {"name = \n", "line 1"},
      {"#" + std::string(300'000, ' '), "larger than the limit"},
  };
  for (const auto& [toml, cause] : cases) {
    try {
      config_from(toml);
      ADD_FAILURE() << "accepted: " << toml;
    } catch (const files::FileError& error) {
      EXPECT_THAT(error.what(), HasSubstr(cause));
    }
  }
}

}  // namespace
}  // namespace tenwide::app
