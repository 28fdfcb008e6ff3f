#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/text/name.hpp"

namespace tenwide::app {

/// The dedicated server's code on threads of its own, for the local network. It has TLS and the browser game,
/// takes connections only from private and loopback addresses, and logs nothing.
class LanServer {
 public:
  struct Options {
    std::string name;
    /// For its database, its certificate and the port that it last had.
    std::filesystem::path folder = default_folder();
    std::string listen = "::";
  };

  static constexpr std::size_t kMostNames = 1000;

  /// Returns once it accepts connections. Throws std::runtime_error, with the cause, if it cannot.
  explicit LanServer(const Options& options);
  LanServer(const LanServer&) = delete;
  LanServer& operator=(const LanServer&) = delete;
  /// Tells every peer, and returns once every result and every unfinished solo game is stored.
  ~LanServer();

  /// Under files::data_folder(), apart from the offline and the dedicated server's.
  static std::filesystem::path default_folder();

  [[nodiscard]] std::uint16_t port() const;
  /// Of its certificate.
  [[nodiscard]] const std::string& fingerprint() const;
  /// The port that it would have had, if another program had that.
  [[nodiscard]] std::optional<std::uint16_t> taken_port() const;
  /// This machine's addresses on a local network as they are now, the best first.
  [[nodiscard]] std::vector<std::string> hosts() const;
  /// Windows, terminals and browsers that are connected, to play or to watch.
  [[nodiscard]] std::size_t peers() const;
  /// Why it has stopped by itself, if it has.
  [[nodiscard]] std::optional<std::string> fault() const;

  // These two throw std::runtime_error.

  /// The latest kMostNames that are claimed, the latest first.
  [[nodiscard]] std::vector<text::Name> names() const;
  /// As the operator's `release` does.
  void release(const text::Name& name);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::app
