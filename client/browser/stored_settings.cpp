#include "client/browser/stored_settings.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "client/browser/host.hpp"
#include "client/session/setting_list.hpp"
#include "client/ui/paint/words.hpp"
#include "common/base/cut.hpp"

namespace tenwide::browser {
namespace {

std::string item_of(const client::PlainSetting& setting) {
  return "setting." + std::string(setting.key);
}

std::string item_of(client::Command command) {
  return "binding." + std::string(client::name_of(command));
}

void read_setting(const client::PlainSetting& setting, const std::string& text, client::Settings& settings) {
  const client::SettingValue usual = setting.get(settings);
  if (std::holds_alternative<std::string>(usual)) {
    setting.set(settings, text);
  } else if (std::holds_alternative<bool>(usual)) {
    if (text == "true" || text == "false") setting.set(settings, text == "true");
  } else if (int number = 0;
             std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{}) {
    setting.set(settings, std::clamp(number, setting.least, setting.most));
  }
}

void read_binding(client::Command command, std::string_view names, client::Bindings& bindings) {
  for (const client::Key key : std::vector(bindings.keys(command))) bindings.unbind(command, key);
  while (!names.empty()) {
    if (const auto key = client::key_from_name(cut_before(names, " "))) bindings.bind(command, *key);
  }
}

std::map<std::string, std::string> items_of(client::Settings settings) {
  // A page cannot start in full screen.
  settings.full_screen = false;
  std::map<std::string, std::string> items;
  for (const client::PlainSetting& setting : client::plain_settings()) {
    items[item_of(setting)] = client::to_text(setting.get(settings));
  }
  for (const client::Command command : client::kCommands) {
    std::string& names = items[item_of(command)];
    for (const client::Key key : settings.bindings.keys(command)) {
      names += (names.empty() ? "" : " ") + client::name_of(key);
    }
  }
  return items;
}

}  // namespace

std::string storage_refusal() {
  return ui::tr("this browser will not store your name or settings.");
}

StoredSettings::StoredSettings(client::Settings defaults) : loaded_(std::move(defaults)) {
  for (const client::PlainSetting& setting : client::plain_settings()) {
    if (host::storage_read(item_of(setting))) read_setting(setting, host::take_string(), loaded_);
  }
  for (const client::Command command : client::kCommands) {
    if (host::storage_read(item_of(command))) read_binding(command, host::take_string(), loaded_.bindings);
  }
}

std::optional<std::string> StoredSettings::save_changes(const client::Settings& before,
                                                        const client::Settings& after) const {
  std::map<std::string, std::string> old_items = items_of(before);
  bool kept = true;
  for (const auto& [item, text] : items_of(after)) {
    if (text != old_items[item] && !host::storage_write(item, text)) kept = false;
  }
  if (kept) return std::nullopt;
  return storage_refusal();
}

}  // namespace tenwide::browser
