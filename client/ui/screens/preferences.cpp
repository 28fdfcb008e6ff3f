#include "client/ui/screens/preferences.hpp"

#include <utility>

namespace tenwide::ui {

Preferences::Preferences(client::SettingsStore& store, const LaunchOptions& launch)
    : store_(store), failure_reported_(store_.problem().has_value()) {
  settings = store_.loaded();
  if (launch.keys) settings.bindings.use_layout(*launch.keys);
  if (launch.language) use_language_for_run(*launch.language);
  if (launch.require_trusted) settings.require_trusted_certificate = true;
  saved_ = settings;
  flag_layout_ = launch.keys;
}

void Preferences::use_language_for_run(locale::Language language) {
  settings.language = saved_.language = flag_language_ = language;
}

std::optional<locale::Language> Preferences::language_for_run() const {
  return settings.language == flag_language_ ? flag_language_ : std::nullopt;
}

std::optional<std::string> Preferences::save() {
  if (settings == saved_) return std::nullopt;
  // One key, changed on top of a flag's layout, would make no sense on top of the file's.
  if (flag_layout_ && settings.bindings.layout() != flag_layout_) {
    flag_layout_.reset();
    for (const client::Command command : client::kCommands) {
      for (const client::Key key : std::vector(saved_.bindings.keys(command))) {
        if (!client::is_gamepad(key)) saved_.bindings.unbind(command, key);
      }
      for (const client::Key key : store_.loaded().bindings.keys(command)) {
        if (!client::is_gamepad(key)) saved_.bindings.bind(command, key);
      }
    }
  }
  auto failure = store_.save_changes(saved_, settings);
  if (!failure) saved_ = settings;
  return std::exchange(failure_reported_, failure.has_value()) ? std::nullopt : std::move(failure);
}

}  // namespace tenwide::ui
