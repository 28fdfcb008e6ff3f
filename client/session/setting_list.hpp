#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "client/session/settings.hpp"

namespace tenwide::client {

using SettingValue = std::variant<bool, int, std::string>;

/// Such as `true`, `70`, or the text as it is.
std::string to_text(const SettingValue& value);

/// A setting that is one flag, number or text, as every store of settings names and checks it.
struct PlainSetting {
  std::string_view key;
  std::function<SettingValue(const Settings&)> get;
  /// Takes the type that `get` gives, and a number within the bounds. Of a wrong text it says why, in words
  /// that follow the key.
  std::function<std::optional<std::string>(Settings&, const SettingValue&)> set;
  int least = 0;
  int most = 0;
  bool in_release_1_0 = true;
};

/// It changes with ordinary play, so a store that release 1.0 reads must keep it apart.
inline constexpr std::string_view kLastModeKey = "last_mode";

/// All the settings but the bindings and the recent servers.
const std::vector<PlainSetting>& plain_settings();

}  // namespace tenwide::client
