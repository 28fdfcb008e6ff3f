#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "server/app/config.hpp"

namespace tenwide::app {

/// Where the settings come from: a file, if there is one, with the command line's flags on top.
struct ConfigSource {
  std::optional<std::filesystem::path> file;
  std::vector<std::function<void(Config&)>> flags;

  /// Throws files::FileError.
  [[nodiscard]] Config from_file() const { return file ? read_config(*file) : Config{}; }

  [[nodiscard]] Config with_flags(Config config) const {
    for (const auto& flag : flags) flag(config);
    return config;
  }

  [[nodiscard]] Config read() const { return with_flags(from_file()); }
};

}  // namespace tenwide::app
