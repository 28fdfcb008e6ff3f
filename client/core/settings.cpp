#include "client/core/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "common/files/toml_reader.hpp"
#include "common/text/name.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::client {
namespace {

constexpr int kSettingsVersion = 1;
/// TOML that is cut off between two lines is still TOML, so a file that opens like this must close like that.
constexpr std::string_view kOpeningLine = "# Tenwide's settings.";
constexpr std::string_view kClosingLine = "# End of the settings.";

void check_whole(const std::filesystem::path& path, const files::TomlReader& file) {
  const std::string contents = files::read_text(path, files::kMaxTomlBytes);
  const auto fail = [&](std::string_view cause) {
    const auto lines = std::ranges::count(contents, '\n') + (contents.ends_with('\n') ? 0 : 1);
    throw files::FileError(fmt::format("{}, line {}: {}", text::printable(path.string(), 400), lines, cause));
  };
  if (file.empty()) fail("the file has no settings in it; delete it to start afresh");
  if (contents.starts_with(kOpeningLine) && contents.find(kClosingLine) == std::string::npos) {
    fail(fmt::format("the file is cut off: it should end with the line '{}'", kClosingLine));
  }
}

void read_general(files::TomlReader& file, Settings& settings) {
  if (const auto typed = file.string("name"); typed && !typed->empty()) {
    const auto name = text::parse_name(*typed);
    if (!name) file.reject("name", fmt::format("is not a name: {}", text::kNameRule));
    settings.name = name->shown;
  }
  if (const auto tag = file.string("language"); tag && !rules::spells(*tag, "system")) {
    settings.language = language_from_tag(*tag);
    if (!settings.language) file.reject("language", "must be system, en, zh-Hant or zh-Hans");
  }
  for (const std::string& typed : file.strings("recent_servers").value_or(std::vector<std::string>{})) {
    const auto address = wire::parse_address(typed);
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
}

Settings read_settings(const std::filesystem::path& path) {
  files::TomlReader file(path);
  if (file.integer("version", 1, INT32_MAX).value_or(kSettingsVersion) > kSettingsVersion) {
    file.reject("version", "says that a newer Tenwide wrote this file");
  }
  check_whole(path, file);
  const auto number = [&](std::string_view key, int most, int& value) {
    value = static_cast<int>(file.integer(key, 0, most).value_or(value));
  };
  const auto flag = [&](std::string_view key, bool& value) { value = file.boolean(key).value_or(value); };

  Settings settings;
  read_general(file, settings);
  flag("controls_shown", settings.controls_shown);
  flag("require_trusted_certificate", settings.require_trusted_certificate);
  number("handling.repeat_delay", Timing::kLongest, settings.timing.repeat_delay);
  number("handling.repeat_interval", Timing::kLongest, settings.timing.repeat_interval);
  number("handling.soft_drop_interval", Timing::kLongest, settings.timing.soft_drop_interval);
  number("handling.drop_guard", Timing::kLongest, settings.timing.drop_guard);
  number("sound.volume", 100, settings.volume);
  flag("display.ghost", settings.ghost);
  flag("display.full_screen", settings.full_screen);
  flag("display.reduced_motion", settings.reduced_motion);
  flag("display.patterns", settings.patterns);
  read_bindings(file, settings.bindings);
  file.reject_unknown_keys();
  return settings;
}

std::string keys_text(const Bindings& bindings, bool gamepad) {
  std::string out = fmt::format("\n[{}]\n", device_table(gamepad));
  for (const Command command : kCommands) {
    std::vector<std::string> names;
    for (const Key key : bindings.keys(command)) {
      if (is_gamepad(key) == gamepad) names.push_back(files::toml_string(name_of(key)));
    }
    out += fmt::format("{} = [{}]\n", name_of(command), fmt::join(names, ", "));
  }
  return out;
}

std::string settings_text(const Settings& settings) {
  std::vector<std::string> servers;
  servers.reserve(settings.recent_servers.size());
  for (const wire::Address& address : settings.recent_servers) {
    servers.push_back(files::toml_string(address.to_string()));
  }
  const Timing& timing = settings.timing;
  return fmt::format("{} The game rewrites this file when one changes.\nversion = {}\n", kOpeningLine,
                     kSettingsVersion) +
         fmt::format("name = {}\nlanguage = \"{}\"\nrecent_servers = [{}]\ncontrols_shown = {}\n",
                     files::toml_string(text::parse_name(settings.name).value_or(text::Name{}).shown),
                     settings.language ? tag_of(*settings.language) : "system", fmt::join(servers, ", "),
                     settings.controls_shown) +
         (settings.require_trusted_certificate ? "require_trusted_certificate = true\n" : "") +
         fmt::format(
             "\n[handling]  # In milliseconds.\nrepeat_delay = {}\nrepeat_interval = {}\n"
             "soft_drop_interval = {}\ndrop_guard = {}\n",
             timing.repeat_delay, timing.repeat_interval, timing.soft_drop_interval, timing.drop_guard) +
         fmt::format("\n[sound]\nvolume = {}\n", settings.volume) +
         fmt::format("\n[display]\nghost = {}\nfull_screen = {}\nreduced_motion = {}\npatterns = {}\n",
                     settings.ghost, settings.full_screen, settings.reduced_motion, settings.patterns) +
         keys_text(settings.bindings, false) + keys_text(settings.bindings, true) +
         fmt::format("\n{}\n", kClosingLine);
}

}  // namespace

void Settings::remember_server(const wire::Address& address) {
  wire::Address latest = address;  // It may be one of the list's own.
  std::erase(recent_servers, latest);
  recent_servers.insert(recent_servers.begin(), std::move(latest));
  if (recent_servers.size() > kRecentServers) recent_servers.pop_back();
}

std::filesystem::path default_settings_file() {
  return files::config_folder() / "settings.toml";
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code unreachable;
  if (!std::filesystem::exists(path_, unreachable)) return;
  try {
    loaded_ = read_settings(path_);
  } catch (const files::FileError& error) {
    problem_ = error.what();
  }
}

std::optional<std::string> SettingsFile::save(const Settings& settings) const {
  // Read again, because the user may have spoilt the file with an editor while the game was running.
  if (const auto problem = problem_ ? problem_ : SettingsFile(path_).problem_) {
    return "the settings are not saved, so as not to overwrite " + *problem;
  }
  try {
    files::replace_atomically(path_, settings_text(settings));
    return std::nullopt;
  } catch (const files::FileError& error) {
    return error.what();
  }
}

}  // namespace tenwide::client
