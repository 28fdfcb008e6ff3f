#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

namespace tenwide::app {

/// The dedicated server's code on threads of its own, on any free port of 127.0.0.1. It takes the game
/// protocol unencrypted, has no TLS, and logs nothing.
class EmbeddedServer {
 public:
  /// Returns once it accepts connections. If `folder` cannot be used, because another window holds it or it
  /// cannot be written, it runs on a temporary folder and has a warning. Throws std::runtime_error, with
  /// the cause, if it cannot run at all.
  explicit EmbeddedServer(const std::filesystem::path& folder = default_folder());
  EmbeddedServer(const EmbeddedServer&) = delete;
  EmbeddedServer& operator=(const EmbeddedServer&) = delete;
  /// Returns once every result and every unfinished solo game is stored.
  ~EmbeddedServer();

  /// Under files::data_folder(), apart from the dedicated server's.
  static std::filesystem::path default_folder();

  [[nodiscard]] std::uint16_t port() const;
  /// Empty, or why the games played here will not be kept. In English.
  [[nodiscard]] const std::string& warning() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::app
