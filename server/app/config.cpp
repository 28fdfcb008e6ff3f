#include "server/app/config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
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

/// Emoji come with joiners and selectors that nobody can see to remove, and that clients would show as
/// faults.
std::string without_emoji_marks(std::string_view typed) {
  std::optional<std::u32string> characters = text::decode(typed);
  if (!characters) return std::string(typed);
  std::erase_if(*characters,
                [](char32_t one) { return one == U'\u200D' || one == U'\uFE0E' || one == U'\uFE0F'; });
  return text::encode(*characters);
}

std::string parse_motd(std::string_view typed) {
  constexpr std::size_t kLongestMotd = 200;
  // A message may be written over several lines, and indented.
  std::string motd;
  for (const char byte : without_emoji_marks(typed)) {
    const bool blank = byte == ' ' || byte == '\t' || byte == '\n';
    if (!blank || !motd.ends_with(' ')) motd += blank ? ' ' : byte;
  }
  motd = text::trimmed(motd);
  if (text::printable(motd, kLongestMotd) != motd) {
    throw std::invalid_argument(
        fmt::format("must be at most {} characters, with no control or invisible ones", kLongestMotd));
  }
  return motd;
}

std::string parse_public_url(std::string_view typed) {
  if (text::trimmed(typed).empty()) return "";
  const std::optional<wire::Address> home = wire::parse_web_address(text::trimmed(typed));
  if (!home) throw std::invalid_argument(fmt::format("must be {}", wire::kWebAddressForm));
  std::string url = home->web_url();
  if (url.ends_with("/play/"))
    throw std::invalid_argument("must be the address of the server's page, without /play");
  return url;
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

/// One key of the file, bound to its place in a Config.
struct Key {
  std::string_view name;
  /// Leaves the value as it is if the file lacks the key. It may throw std::invalid_argument.
  std::function<void(files::TomlReader&)> read;
  std::function<std::string()> toml;
};

template <typename Value, typename Parse, typename Show = std::identity>
Key text_key(std::string_view name, Value& value, const Parse& parse, Show show = {}) {
  return {name,
          [name, &value, parse = std::function(parse)](files::TomlReader& reader) {
            if (const auto typed = reader.string(name)) value = parse(*typed);
          },
          [&value, show] { return files::toml_string(std::invoke(show, value)); }};
}

Key scope_key(std::string_view name, net::AccessScope& scope, net::AccessScope (*parse)(std::string_view)) {
  return text_key(name, scope, parse,
                  [](net::AccessScope one) { return kAccessScopeNames.at(static_cast<std::size_t>(one)); });
}

Key path_key(std::string_view name, std::filesystem::path& path, const std::filesystem::path& folder) {
  const auto parse = [&path, folder](const std::string& typed) {
    if (typed.starts_with('~')) throw std::invalid_argument("must be spelt out: ~ is not expanded");
    return typed.empty() ? path : folder / typed;
  };
  return text_key(name, path, parse, [](const std::filesystem::path& one) {
    return one.empty() ? "" : std::filesystem::absolute(one).string();
  });
}

Key switch_key(std::string_view name, bool& value) {
  return {name, [name, &value](files::TomlReader& reader) { value = reader.boolean(name).value_or(value); },
          [&value] { return fmt::to_string(value); }};
}

Key number_key(std::string_view name, std::int64_t& value, std::int64_t least, std::int64_t most) {
  return {
      name,
      [=, &value](files::TomlReader& reader) { value = reader.integer(name, least, most).value_or(value); },
      [&value] { return fmt::to_string(value); }};
}

Key ranges_key(std::string_view name, std::vector<ip::IpRange>& ranges) {
  return {name, [name, &ranges](files::TomlReader& reader) { ranges = read_ranges(reader, name); },
          [&ranges] {
            std::vector<std::string> texts(ranges.size());
            std::ranges::transform(ranges, texts.begin(),
                                   [](const ip::IpRange& range) { return files::toml_string(range.text()); });
            return fmt::format("[{}]", fmt::join(texts, ", "));
          }};
}

/// The one list by which settings are read, printed and compared. Paths count from `folder`.
std::vector<Key> keys_of(Config& config, const std::filesystem::path& folder = {}) {
  constexpr std::int64_t kMany = 1'000'000;
  constexpr std::int64_t kDay = 86'400;
  net::SocketLimits& sockets = config.sockets;
  hall::GameLimits& hall = config.hall;
  return {
      text_key("listen", config.listen, parse_listen, &wire::Address::to_string),
      path_key("data", config.data, folder),
      text_key("database", config.database, parse_database,
               [](const std::string& url) { return url.empty() ? "" : store::without_password(url); }),
      text_key("advertise", config.advertise, parse_advertise),
      text_key("name", config.name, parse_server_name),
      text_key("motd", config.motd, parse_motd),
      text_key("public_url", config.public_url, parse_public_url),
      switch_key("chat", config.chat),
      text_key("log_level", config.log_level, parse_log_level,
               [](net::LogLevel level) { return kLogLevelNames.at(static_cast<std::size_t>(level)); }),
      path_key("tls.certificate", config.certificate, folder),
      path_key("tls.key", config.key, folder),
      scope_key("access.unencrypted", config.unencrypted, parse_access_scope),
      scope_key("access.unencrypted_browsers", config.unencrypted_browsers, parse_browser_scope),
      scope_key("access.site", config.site, parse_access_scope),
      scope_key("access.metrics", config.metrics, parse_access_scope),
      switch_key("access.private", config.is_private),
      ranges_key("access.trusted_proxies", config.trusted_proxies),
      switch_key("limits.exempt_loopback", sockets.exempt_loopback),
      number_key("limits.connections", sockets.connections, 1, kMany),
      number_key("limits.connections_per_address", sockets.connections_per_address, 1, kMany),
      number_key("limits.new_connections_per_minute", sockets.new_connections_per_minute, 1, kMany),
      number_key("limits.http_requests_per_second", sockets.http_requests_per_second, 1, kMany),
      number_key("limits.handshake_seconds", sockets.handshake_seconds, 1, 600),
      number_key("limits.dead_peer_seconds", sockets.dead_peer_seconds, 1, 3600),
      number_key("limits.input_kib_per_second", sockets.input_kib_per_second, 4, kMany),
      number_key("limits.queued_output_kib", sockets.queued_output_kib, 512, kMany),
      number_key("limits.all_queued_output_mib", sockets.all_queued_output_mib, 1, kMany),
      number_key("limits.inputs_per_second", hall.inputs_per_second, 1, kMany),
      number_key("limits.input_burst", hall.input_burst, 1, kMany),
      number_key("limits.requests_per_second", hall.requests_per_second, 1, kMany),
      number_key("limits.request_burst", hall.request_burst, 1, kMany),
      number_key("limits.chats_per_minute", hall.chats_per_minute, 1, kMany),
      number_key("limits.chat_burst", hall.chat_burst, 1, kMany),
      number_key("limits.new_names_per_hour", hall.new_names_per_hour, 1, kMany),
      number_key("limits.wrong_codes_per_hour", hall.wrong_codes_per_hour, 1, kMany),
      number_key("limits.wrong_code_burst", hall.wrong_code_burst, 1, kMany),
      number_key("limits.all_wrong_codes_per_minute", hall.all_wrong_codes_per_minute, 1, kMany),
      number_key("limits.idle_seconds", hall.idle_seconds, 1, 7 * kDay),
      number_key("limits.game_hours", hall.game_hours, 1, 168),
      number_key("limits.resume_seconds", hall.resume_seconds, 1, 7 * kDay),
      number_key("limits.room_seat_seconds", hall.room_seat_seconds, 1, 3600),
      number_key("limits.waiting_games", hall.waiting_games, 1, kMany),
      number_key("limits.unsaved_results", hall.unsaved_results, 1, kMany),
      number_key("limits.rooms", hall.rooms, 0, kMany),
      number_key("limits.bots", hall.bots, 0, 1000),
      number_key("limits.lease_seconds", config.lease_seconds, 2, 60),
      number_key("retention.replay_mib", config.retention.replay_mib, 0, 100 * kMany),
      number_key("retention.old_results", config.retention.old_results, 0, 10'000 * kMany),
  };
}

/// For a file in ROOT/etc/tenwide, the folder ROOT/var/lib/tenwide if it exists, as the package has them. The
/// package cannot say so in the file, which may be the operator's own.
std::optional<std::filesystem::path> service_data_folder(const std::filesystem::path& file_folder) {
  const std::filesystem::path folder = (file_folder / "").lexically_normal().parent_path();
  if (folder.filename() != "tenwide" || folder.parent_path().filename() != "etc") return std::nullopt;
  const std::filesystem::path data = folder.parent_path().parent_path() / "var/lib/tenwide";
  std::error_code unknown;
  return std::filesystem::is_directory(data, unknown) ? std::optional(data) : std::nullopt;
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

std::string parse_database(std::string_view typed) {
  std::string url = text::trimmed(typed);
  if (!url.empty()) static_cast<void>(store::without_password(url));
  return url;
}

std::string parse_advertise(std::string_view typed) {
  std::string given = text::trimmed(typed);
  if (given.empty()) return given;
  const bool port_alone = given.starts_with(':') && given.rfind(':') == 0;
  const auto address = wire::parse_address(port_alone ? "localhost" + given : given, 0);
  const auto ip = address ? ip::parse_ip(address->host) : std::nullopt;
  const bool is_every_interface = ip && (ip == ip::parse_ip("::") || ip == ip::parse_ip("0.0.0.0"));
  if (!address || is_every_interface || address->host.find_first_not_of("0123456789") == std::string::npos)
    throw std::invalid_argument(
        "must be HOST, HOST:PORT, [IPv6]:PORT or :PORT, with a host that other nodes can reach");
  return port_alone ? given : address->to_string();
}

net::LogLevel parse_log_level(std::string_view typed) {
  return parse_word<net::LogLevel>(typed, kLogLevelNames);
}

std::string parse_server_name(std::string_view typed) {
  constexpr std::size_t kLongestName = 60;
  std::string name = text::trimmed(without_emoji_marks(typed));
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
  const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
  Config config;
  config.data = service_data_folder(folder).value_or(config.data);
  for (const Key& key : keys_of(config, folder)) {
    try {
      key.read(reader);
    } catch (const std::invalid_argument& mistake) {
      reader.reject(key.name, mistake.what());
    }
  }
  if (config.certificate.empty() && !config.key.empty())
    reader.reject("tls.key", "needs 'tls.certificate' too");
  if (reader.string("access.unencrypted") && !reader.string("access.unencrypted_browsers"))
    config.unencrypted_browsers = config.unencrypted;
  reader.reject_unknown_keys();
  return config;
}

std::string config_text(Config config) {
  std::string toml = fmt::format("version = {}\n", kConfigVersion);
  std::string_view table;
  for (const Key& key : keys_of(config)) {
    std::string_view name = key.name;
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
      if (name.substr(0, dot) != table) toml += fmt::format("\n[{}]\n", table = name.substr(0, dot));
      name.remove_prefix(dot + 1);
    }
    toml += fmt::format("{} = {}\n", name, key.toml());
  }
  return toml;
}

std::vector<ChangedKey> changed_keys(Config before, Config after) {
  const std::vector<Key> old_keys = keys_of(before);
  const std::vector<Key> new_keys = keys_of(after);
  std::vector<ChangedKey> changed;
  for (std::size_t at = 0; at < old_keys.size(); ++at) {
    ChangedKey key{old_keys[at].name, old_keys[at].toml(), new_keys[at].toml()};
    if (key.before != key.after) changed.push_back(std::move(key));
  }
  return changed;
}

}  // namespace tenwide::app
