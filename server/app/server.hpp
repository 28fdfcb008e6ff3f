#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/wire/address.hpp"
#include "server/app/bot_thread.hpp"
#include "server/app/config_source.hpp"

namespace tenwide::app {

/// From the operating system's generator.
std::string system_random_bytes(std::size_t count);

/// What a server calls on, for a test to replace.
struct Dependencies {
  std::function<std::string(std::size_t count)> random_bytes = system_random_bytes;
  BotThread::Search search = bot::choose_move;
};

/// One whole server: the sockets and the hall on the thread that calls `run`, the store and the bots on
/// theirs.
class Server {
 public:
  /// Opens the data folder, restores unfinished games and listens. Throws store::StoreError for the folder,
  /// net::ListenError for the port, and std::runtime_error for anything else.
  explicit Server(const Config& config, const Dependencies& dependencies = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// With the real port.
  [[nodiscard]] const wire::Address& address() const;
  /// Of the certificate that it started with.
  [[nodiscard]] const std::string& fingerprint() const;
  /// Lines that give the operator a link to share, if there is one.
  [[nodiscard]] std::string share_message() const;
  /// Connections that speak the game protocol. For another thread than `run`'s, which it waits for.
  [[nodiscard]] std::size_t peers() const;

  /// SIGTERM and SIGINT will stop it, and SIGHUP will reload its certificate, and its settings from `source`.
  void take_signals(ConfigSource source);
  /// Serves until it is stopped, or until an exception that is no one connection's makes it stop in order.
  /// Returns false after such an exception, and if some game could not be stored.
  bool run();
  /// After `run`, what the first such exception said.
  [[nodiscard]] const std::optional<std::string>& fault() const;
  /// Any thread may call it.
  void stop();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::app
