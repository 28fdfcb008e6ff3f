#include "client/native/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "client/native/last_mode_file.hpp"
#include "client/session/setting_list.hpp"
#include "common/base/ascii.hpp"
#include "common/files/file_lock.hpp"
#include "common/files/toml_edit.hpp"
#include "common/files/toml_reader.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::client {
namespace {

constexpr int kSettingsVersion = 1;
/// TOML that is cut off between two lines is still TOML, so a file that opens like this must close like that.
constexpr std::string_view kOpeningLine = "# Tenwide's settings.";
constexpr std::string_view kClosingLine = "# End of the settings.";

void check_whole(const std::filesystem::path& path, const std::string& contents,
                 const files::TomlReader& file) {
  const auto fail = [&](std::string_view cause) {
    const auto lines = std::ranges::count(contents, '\n') + (contents.ends_with('\n') ? 0 : 1);
    throw files::FileError(fmt::format("{}, line {}: {}", text::printable(path.string(), 400), lines, cause));
  };
  if (file.empty()) fail("the file has no settings in it; delete it to start afresh");
  if (contents.starts_with(kOpeningLine) && contents.find(kClosingLine) == std::string::npos) {
    fail(fmt::format("the file is cut off: it should end with the line '{}'", kClosingLine));
  }
}

void read_plain(files::TomlReader& file, const PlainSetting& setting, Settings& settings) {
  SettingValue value = setting.get(settings);
  if (bool* flag = std::get_if<bool>(&value)) *flag = file.boolean(setting.key).value_or(*flag);
  if (int* number = std::get_if<int>(&value)) {
    *number = static_cast<int>(file.integer(setting.key, setting.least, setting.most).value_or(*number));
  }
  if (auto* words = std::get_if<std::string>(&value)) *words = file.string(setting.key).value_or(*words);
  if (const auto cause = setting.set(settings, value)) file.reject(setting.key, *cause);
}

void read_servers(files::TomlReader& file, Settings& settings) {
  for (const std::string& typed : file.strings("recent_servers").value_or(std::vector<std::string>{})) {
    const auto address = wire::parse_stored_address(typed);
    if (!address) file.reject("recent_servers", fmt::format("has \"{}\", but {}", typed, wire::kAddressRule));
    if (settings.recent_servers.size() < Settings::kRecentServers)
      settings.recent_servers.push_back(*address);
  }
}

std::string_view device_table(bool gamepad) {
  return gamepad ? "gamepad" : "keyboard";
}

void read_keys(files::TomlReader& file, Command command, bool gamepad, Bindings& bindings) {
  const std::string path = fmt::format("{}.{}", device_table(gamepad), name_of(command));
  const auto names = file.strings(path);
  if (!names) return;
  for (const Key key : std::vector(bindings.keys(command))) {
    if (is_gamepad(key) == gamepad) bindings.unbind(command, key);
  }
  for (const std::string& name : *names) {
    const auto key = key_from_name(name);
    if (!key || is_gamepad(*key) != gamepad) {
      file.reject(path, fmt::format("has \"{}\", which is not on a {}", name, device_table(gamepad)));
    }
    bindings.bind(command, *key);
  }
}

void read_bindings(files::TomlReader& file, Bindings& bindings) {
  if (const auto name = file.string("keyboard.layout")) {
    const auto layout = layout_from_name(*name);
    if (!layout) file.reject("keyboard.layout", "must be standard or original");
    bindings.use_layout(*layout);
  }
  for (const Command command : kCommands) {
    for (const bool gamepad : {false, true}) read_keys(file, command, gamepad, bindings);
  }
  for (const bool gamepad : {false, true}) {
    if (!file.strings(fmt::format("{}.flip", device_table(gamepad)))) bindings.give_flip_a_free_key(gamepad);
  }
}

Settings read_settings(const std::filesystem::path& path, const std::string& contents) {
  files::TomlReader file(path, contents);
  if (file.integer("version", 1, INT32_MAX).value_or(kSettingsVersion) > kSettingsVersion) {
    file.reject("version", "says that a newer Tenwide wrote this file");
  }
  check_whole(path, contents, file);
  Settings settings;
  for (const PlainSetting& setting : plain_settings()) {
    if (setting.key != kLastModeKey) read_plain(file, setting, settings);
  }
  read_servers(file, settings);
  read_bindings(file, settings.bindings);
  file.reject_unknown_keys();
  return settings;
}

/// A key of the file, and its value as TOML.
struct SettingsEntry {
  std::string key;
  std::string value;
  bool written =
      true;  ///< Release 1.0 refuses a file with a later key, so those are left out at their defaults.

  bool operator==(const SettingsEntry&) const = default;
};

SettingsEntry plain_entry(const PlainSetting& setting, const Settings& settings) {
  const SettingValue value = setting.get(settings);
  const auto* words = std::get_if<std::string>(&value);
  return {std::string(setting.key), words != nullptr ? files::toml_string(*words) : to_text(value),
          setting.in_release_1_0 || value != setting.get({})};
}

SettingsEntry list_entry(std::string key, std::vector<std::string> texts) {
  for (std::string& text : texts) text = files::toml_string(text);
  return {std::move(key), fmt::format("[{}]", fmt::join(texts, ", "))};
}

SettingsEntry binding_entry(const Bindings& bindings, Command command, bool gamepad) {
  std::vector<std::string> names;
  for (const Key key : bindings.keys(command)) {
    if (is_gamepad(key) == gamepad) names.push_back(name_of(key));
  }
  SettingsEntry entry = list_entry(fmt::format("{}.{}", device_table(gamepad), name_of(command)), names);
  entry.written = command != Command::Flip;  // `with_flip_keys` writes it where it is needed.
  return entry;
}

/// The same keys in the same order, whatever the settings.
std::vector<SettingsEntry> entries_of(const Settings& settings) {
  std::vector<std::string> servers(settings.recent_servers.size());
  std::ranges::transform(settings.recent_servers, servers.begin(), &wire::Address::to_stored);
  std::vector<SettingsEntry> entries;
  for (const PlainSetting& setting : plain_settings()) {
    if (setting.key != kLastModeKey) entries.push_back(plain_entry(setting, settings));
    if (setting.key == "language") entries.push_back(list_entry("recent_servers", servers));
  }
  for (const bool gamepad : {false, true}) {
    for (const Command command : kCommands) {
      entries.push_back(binding_entry(settings.bindings, command, gamepad));
    }
  }
  return entries;
}

std::string default_settings_text() {
  std::string out = fmt::format("{} The game changes only the values that you change in it.\nversion = {}\n",
                                kOpeningLine, kSettingsVersion);
  std::string table;
  for (const auto& [key, value, written] : entries_of({})) {
    const std::size_t dot = key.find('.');
    if (dot != std::string::npos && key.substr(0, dot) != table) {
      table = key.substr(0, dot);
      out += fmt::format("\n[{}]{}\n", table, table == "handling" ? "  # In milliseconds." : "");
      if (table == "keyboard") out += "layout = \"standard\"\n";
    }
    // A key that is listed would override the layout.
    if (written || table == "keyboard")
      out += fmt::format("{}{} = {}\n", table == "keyboard" ? "# " : "", key.substr(dot + 1), value);
  }
  return out + fmt::format("\n{}\n", kClosingLine);
}

/// The file's list, with this window's visits and removals done to it.
std::vector<wire::Address> merged_servers(const std::vector<wire::Address>& before,
                                          const std::vector<wire::Address>& after, Settings in_file) {
  for (const wire::Address& address : before) {
    if (std::ranges::count(after, address) == 0) std::erase(in_file.recent_servers, address);
  }
  // Those at the back that have kept their order were not visited.
  auto visited = after.rbegin();
  for (auto old = before.rbegin(); old != before.rend() && visited != after.rend(); ++old) {
    if (*old == *visited) ++visited;
  }
  for (; visited != after.rend(); ++visited) in_file.remember_server(*visited);
  return std::move(in_file.recent_servers);
}

std::string with_changes(std::string contents, const Settings& in_file, const Settings& before,
                         Settings after) {
  if (after.recent_servers != before.recent_servers) {
    after.recent_servers = merged_servers(before.recent_servers, after.recent_servers, in_file);
  }
  const std::vector<SettingsEntry> old_entries = entries_of(before);
  for (const SettingsEntry& entry : entries_of(after)) {
    if (std::ranges::count(old_entries, entry) > 0) continue;
    contents = files::with_toml_value(std::move(contents), entry.key, entry.value);
    if (entry.written) continue;
    // It may be the only key, and a file with none is refused.
    contents = files::with_toml_value(std::move(contents), "version", fmt::to_string(kSettingsVersion));
    contents = files::without_toml_key(std::move(contents), entry.key);
  }
  return contents;
}

/// Release 1.0 refuses a file that binds the flip, so it is named only if it would otherwise get other keys.
std::string with_flip_keys(const std::filesystem::path& path, std::string contents, const Bindings& wanted) {
  const Bindings implied = read_settings(path, contents).bindings;
  for (const bool gamepad : {false, true}) {
    const SettingsEntry entry = binding_entry(wanted, Command::Flip, gamepad);
    if (entry == binding_entry(implied, Command::Flip, gamepad)) continue;
    contents = files::with_toml_value(std::move(contents), entry.key, entry.value);
  }
  return contents;
}

std::string settings_text_at(const std::filesystem::path& path) {
  std::error_code unreachable;
  return std::filesystem::exists(path, unreachable) ? files::read_text(path, files::kMaxTomlBytes)
                                                    : default_settings_text();
}

/// For a file with a mistake in it, which must not let in a server that the player meant to keep out.
bool may_demand_trust(std::string contents) {
  std::ranges::transform(contents, contents.begin(), ascii_lower);
  std::istringstream lines(contents);
  for (std::string line; std::getline(lines, line);) {
    line = line.substr(0, line.find('#'));
    if (line.find("require_trusted") != std::string::npos && line.find("false") == std::string::npos)
      return true;
  }
  return false;
}

}  // namespace

std::filesystem::path default_settings_file() {
  return files::config_folder() / "settings.toml";
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
  std::string contents;
  try {
    contents = settings_text_at(path_);
    loaded_ = read_settings(path_, contents);
  } catch (const files::FileError& error) {
    problem_ = error.what();
    loaded_.require_trusted_certificate = may_demand_trust(std::move(contents));
  }
  loaded_.last_mode = load_last_mode(path_.parent_path());
}

std::optional<std::string> SettingsFile::save_changes(const Settings& before, const Settings& after) const {
  if (after.last_mode != before.last_mode) {
    save_last_mode(path_.parent_path(), after.last_mode);
    if (entries_of(after) == entries_of(before)) return std::nullopt;
  }
  const files::FileLock lock(path_);
  std::string contents;
  Settings in_file;
  try {
    contents = settings_text_at(path_);
    in_file = read_settings(path_, contents);
  } catch (const files::FileError& error) {
    return fmt::format("the file is left as it is: {}", error.what());
  }
  try {
    contents = with_changes(std::move(contents), in_file, before, after);
    if (after.bindings != before.bindings) {
      const bool flip_changed = after.bindings.keys(Command::Flip) != before.bindings.keys(Command::Flip);
      contents = with_flip_keys(path_, std::move(contents), flip_changed ? after.bindings : in_file.bindings);
    }
    read_settings(path_, contents);  // What cannot be read back is not written.
    files::replace_atomically(path_, contents);
    return std::nullopt;
  } catch (const files::FileError& error) {
    return error.what();
  }
}

}  // namespace tenwide::client
