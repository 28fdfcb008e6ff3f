#pragma once

#include <csignal>
#include <string>
#include <string_view>

#include "tests/support/server_process.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::test {

/// The real tenwide-server on a folder of its own, with a configuration file that holds `toml`.
class ConfiguredServer : private TempFolder, public ServerProcess {
 public:
  explicit ConfiguredServer(std::string_view toml = "")
      : ServerProcess(path() / "data", {"--config", TempFolder::write("tenwide.toml", toml)}) {}

  [[nodiscard]] std::filesystem::path data() const { return path() / "data"; }
  [[nodiscard]] bool logs(std::string_view text) const {
    return eventually([&] { return errors().find(text) != std::string::npos; });
  }

  void rewrite_and_signal(std::string_view toml) {
    TempFolder::write("tenwide.toml", toml);
    signal(SIGHUP);
  }

  /// The same, but it waits. Returns what was logged, which needs the level `info`.
  std::string reload(std::string_view toml) {
    const std::size_t start = errors().size();
    rewrite_and_signal(toml);
    eventually([&] {
      const std::string logged = errors().substr(start);
      return logged.find("reloaded the certificate") != std::string::npos ||
             logged.find("keeping the certificate") != std::string::npos;
    });
    return errors().substr(start);
  }
};

}  // namespace tenwide::test
