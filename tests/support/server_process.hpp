#pragma once

#include <cstdint>

#include "tests/support/process.hpp"

namespace tenwide::test {

/// The real tenwide-server on loopback, ready for connections. Port 0 takes any free one.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(const std::filesystem::path& data, const Arguments& more = {},
                         std::uint16_t port = 0, const std::string& path = program("tenwide-server"));

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

  /// Sends SIGTERM and returns the exit status.
  int stop();

 private:
  std::uint16_t port_ = 0;
};

}  // namespace tenwide::test
