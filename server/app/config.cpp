#include "server/app/config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <vector>

#include "common/base/ascii.hpp"
#include "common/files/toml_reader.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::app {
namespace {

constexpr std::int64_t kConfigVersion = 1;
/// In the order of their enums.
constexpr std::array<std::string_view, 5> kLogLevelNames{"debug", "info", "warning", "error", "off"};
constexpr std::array<std::string_view, 4> kAccessScopeNames{"nowhere", "loopback", "lan", "anywhere"};

struct Number {
  std::string_view key;
  std::int64_t& value;
  std::int64_t least;
  std::int64_t most;
};

std::vector<Number> numbers_of(Config& config) {
  constexpr std::int64_t kMany = 1'000'000;
  constexpr std::int64_t kDay = 86'400;
  net::SocketLimits& sockets = config.sockets;
  hall::GameLimits& hall = config.hall;
  return {
      {"limits.connections", sockets.connections, 1, kMany},
      {"limits.connections_per_address", sockets.connections_per_address, 1, kMany},
      {"limits.new_connections_per_minute", sockets.new_connections_per_minute, 1, kMany},
      {"limits.http_requests_per_second", sockets.http_requests_per_second, 1, kMany},
      {"limits.handshake_seconds", sockets.handshake_seconds, 1, 600},
      {"limits.dead_peer_seconds", sockets.dead_peer_seconds, 1, 3600},
      {"limits.input_kib_per_second", sockets.input_kib_per_second, 4, kMany},
      {"limits.queued_output_kib", sockets.queued_output_kib, 512, kMany},
      {"limits.all_queued_output_mib", sockets.all_queued_output_mib, 1, kMany},
      {"limits.inputs_per_second", hall.inputs_per_second, 1, kMany},
      {"limits.input_burst", hall.input_burst, 1, kMany},
      {"limits.requests_per_second", hall.requests_per_second, 1, kMany},
      {"limits.request_burst", hall.request_burst, 1, kMany},
      {"limits.chats_per_minute", hall.chats_per_minute, 1, kMany},
      {"limits.chat_burst", hall.chat_burst, 1, kMany},
      {"limits.new_names_per_hour", hall.new_names_per_hour, 1, kMany},
      {"limits.wrong_codes_per_hour", hall.wrong_codes_per_hour, 1, kMany},
      {"limits.wrong_code_burst", hall.wrong_code_burst, 1, kMany},
      {"limits.all_wrong_codes_per_minute", hall.all_wrong_codes_per_minute, 1, kMany},
      {"limits.idle_seconds", hall.idle_seconds, 1, 7 * kDay},
      {"limits.game_hours", hall.game_hours, 1, 168},
      {"limits.resume_seconds", hall.resume_seconds, 1, 7 * kDay},
      {"limits.room_seat_seconds", hall.room_seat_seconds, 1, 3600},
      {"limits.waiting_games", hall.waiting_games, 1, kMany},
      {"limits.unsaved_results", hall.unsaved_results, 1, kMany},
      {"limits.rooms", hall.rooms, 0, kMany},
      {"limits.bots", hall.bots, 0, 1000},
      {"retention.replay_mib", config.retention.replay_mib, 0, 100 * kMany},
      {"retention.old_results", config.retention.old_results, 0, 10'000 * kMany},
  };
}

template <typename Enum>
Enum parse_word(std::string_view typed, std::span<const std::string_view> names) {
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (equal_ignoring_case(text::trimmed(typed), names[at])) return static_cast<Enum>(at);
  }
  throw std::invalid_argument(
      fmt::format("must be {} or {}", fmt::join(names.first(names.size() - 1), ", "), names.back()));
}

net::AccessScope parse_browser_scope(std::string_view typed) {
  return parse_word<net::AccessScope>(typed, kAccessScopeNames);
}

/// Any but `lan`.
net::AccessScope parse_access_scope(std::string_view typed) {
  constexpr std::array<std::string_view, 3> kNames{"nowhere", "loopback", "anywhere"};
  return parse_browser_scope(kNames.at(parse_word<std::size_t>(typed, kNames)));
}

std::string parse_motd(std::string_view typed) {
  constexpr std::size_t kLongestMotd = 200;
  std::string motd(typed);
  // A message may be written over several lines.
  std::ranges::replace(motd, '\n', ' ');
  if (text::printable(motd, kLongestMotd) != motd) {
    throw std::invalid_argument(
        fmt::format("must be at most {} characters, with no control or invisible ones", kLongestMotd));
  }
  return motd;
}

std::string parse_public_url(std::string_view typed) {
  std::string url(typed);
  return url.empty() || url.ends_with('/') ? url : url + "/";
}

std::vector<ip::IpRange> read_ranges(files::TomlReader& reader, std::string_view key) {
  std::vector<ip::IpRange> ranges;
  for (const std::string& typed : reader.strings(key).value_or(std::vector<std::string>{})) {
    const auto range = ip::parse_range(text::trimmed(typed));
    if (!range) reader.reject(key, fmt::format("has \"{}\", but {}", text::printable(typed), ip::kRangeRule));
    ranges.push_back(*range);
  }
  return ranges;
}

template <typename Value, typename Parse>
void read_text_key(files::TomlReader& reader, std::string_view key, Value& value, const Parse& parse) {
  const std::optional<std::string> typed = reader.string(key);
  try {
    if (typed) value = parse(*typed);
  } catch (const std::invalid_argument& mistake) {
    reader.reject(key, mistake.what());
  }
}

}  // namespace

std::filesystem::path Config::default_data_folder() {
  return files::data_folder() / "server";
}

wire::Address parse_listen(std::string_view typed) {
  const std::string given = text::trimmed(typed);
  const bool port_alone = given.starts_with(':') && given.rfind(':') == 0;
  const auto address = wire::parse_address(port_alone ? "[::]" + given : given);
  // The resolver would take a bare number for an IPv4 address.
  if (!address || address->host.find_first_not_of("0123456789") == std::string::npos) {
    throw std::invalid_argument("must be HOST, HOST:PORT, [IPv6]:PORT, or :PORT for every interface");
  }
  return *address;
}

net::LogLevel parse_log_level(std::string_view typed) {
  return parse_word<net::LogLevel>(typed, kLogLevelNames);
}

std::string parse_server_name(std::string_view typed) {
  constexpr std::size_t kLongestName = 60;
  std::string name = text::trimmed(typed);
  if (name.empty() || text::printable(name, kLongestName) != name) {
    throw std::invalid_argument(
        fmt::format("must be 1 to {} characters, with no control or invisible ones", kLongestName));
  }
  return name;
}

Config read_config(const std::filesystem::path& file) {
  files::TomlReader reader(file);
  if (reader.integer("version", 1, INT32_MAX).value_or(kConfigVersion) > kConfigVersion) {
    reader.reject("version", "is of a newer release of the server");
  }
  Config config;
  const auto read_path = [&](std::string_view key, std::filesystem::path& path) {
    const std::string typed = reader.string(key).value_or("");
    if (typed.starts_with('~')) reader.reject(key, "must be spelt out: ~ is not expanded");
    if (!typed.empty()) path = std::filesystem::absolute(file).parent_path() / typed;
  };
  read_text_key(reader, "listen", config.listen, parse_listen);
  read_path("data", config.data);
  read_text_key(reader, "name", config.name, parse_server_name);
  read_text_key(reader, "motd", config.motd, parse_motd);
  read_text_key(reader, "public_url", config.public_url, parse_public_url);
  config.chat = reader.boolean("chat").value_or(config.chat);
  read_text_key(reader, "log_level", config.log_level, parse_log_level);
  read_path("tls.certificate", config.certificate);
  read_path("tls.key", config.key);
  if (config.certificate.empty() && !config.key.empty())
    reader.reject("tls.key", "needs 'tls.certificate' too");
  std::optional<net::AccessScope> unencrypted;
  read_text_key(reader, "access.unencrypted", unencrypted, parse_access_scope);
  if (unencrypted) config.unencrypted = config.unencrypted_browsers = *unencrypted;
  read_text_key(reader, "access.unencrypted_browsers", config.unencrypted_browsers, parse_browser_scope);
  read_text_key(reader, "access.site", config.site, parse_access_scope);
  read_text_key(reader, "access.metrics", config.metrics, parse_access_scope);
  config.is_private = reader.boolean("access.private").value_or(config.is_private);
  config.trusted_proxies = read_ranges(reader, "access.trusted_proxies");
  config.sockets.exempt_loopback =
      reader.boolean("limits.exempt_loopback").value_or(config.sockets.exempt_loopback);
  for (const Number& number : numbers_of(config)) {
    number.value = reader.integer(number.key, number.least, number.most).value_or(number.value);
  }
  reader.reject_unknown_keys();
  return config;
}

std::string config_text(const Config& config) {
  std::string toml = fmt::format("version = {}\n", kConfigVersion);
  std::string_view table;
  const auto add = [&](std::string_view key, const auto& value) {
    if (const std::size_t dot = key.find('.'); dot != std::string_view::npos) {
      if (key.substr(0, dot) != table) toml += fmt::format("\n[{}]\n", table = key.substr(0, dot));
      key.remove_prefix(dot + 1);
    }
    toml += fmt::format("{} = {}\n", key, value);
  };
  const auto add_text = [&](std::string_view key, std::string_view text) {
    add(key, files::toml_string(text));
  };
  const auto add_path = [&](std::string_view key, const std::filesystem::path& path) {
    add_text(key, path.empty() ? "" : std::filesystem::absolute(path).string());
  };
  add_text("listen", config.listen.to_string());
  add_path("data", config.data);
  add_text("name", config.name);
  add_text("motd", config.motd);
  add_text("public_url", config.public_url);
  add("chat", config.chat);
  add_text("log_level", kLogLevelNames.at(static_cast<std::size_t>(config.log_level)));
  add_path("tls.certificate", config.certificate);
  add_path("tls.key", config.key);
  add_text("access.unencrypted", kAccessScopeNames.at(static_cast<std::size_t>(config.unencrypted)));
  add_text("access.unencrypted_browsers",
           kAccessScopeNames.at(static_cast<std::size_t>(config.unencrypted_browsers)));
  add_text("access.site", kAccessScopeNames.at(static_cast<std::size_t>(config.site)));
  add_text("access.metrics", kAccessScopeNames.at(static_cast<std::size_t>(config.metrics)));
  add("access.private", config.is_private);
  std::vector<std::string> proxies(config.trusted_proxies.size());
  std::ranges::transform(config.trusted_proxies, proxies.begin(),
                         [](const ip::IpRange& range) { return files::toml_string(range.text()); });
  add("access.trusted_proxies", fmt::format("[{}]", fmt::join(proxies, ", ")));
  add("limits.exempt_loopback", config.sockets.exempt_loopback);
  Config copy = config;
  for (const Number& number : numbers_of(copy)) add(number.key, number.value);
  return toml;
}

}  // namespace tenwide::app
