#pragma once

#include <optional>
#include <string>

#include "client/session/settings.hpp"

namespace tenwide::browser {

/// Why something could not be stored, as the end of a sentence.
std::string storage_refusal();

/// The settings in the browser's storage. Each has an item of its own, so a tab overwrites only what was
/// changed in it. An item that makes no sense counts as absent.
class StoredSettings : public client::SettingsStore {
 public:
  explicit StoredSettings(client::Settings defaults);

  [[nodiscard]] const client::Settings& loaded() const override { return loaded_; }
  [[nodiscard]] const std::optional<std::string>& problem() const override { return no_problem_; }
  [[nodiscard]] std::optional<std::string> save_changes(const client::Settings& before,
                                                        const client::Settings& after) const override;

 private:
  client::Settings loaded_;
  std::optional<std::string> no_problem_;
};

}  // namespace tenwide::browser
