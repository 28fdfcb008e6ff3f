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
  EXPECT_EQ((step + 2) * sizeof(std::int64_t),
            sizeof(net::SocketLimits) + sizeof(hall::GameLimits) + sizeof(store::Retention));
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
