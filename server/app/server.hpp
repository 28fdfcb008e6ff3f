#pragma once

#include <memory>
#include <string>

#include "common/wire/address.hpp"
#include "server/app/config.hpp"

namespace tenwide::app {

/// One whole server: the sockets and the hall on the thread that calls `run`, the store and the bots on
/// theirs.
class Server {
 public:
  /// Opens the data folder, takes up unfinished games and listens. Throws store::StoreError for the folder,
  /// and std::runtime_error for anything else.
  explicit Server(const Config& config);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// With the real port.
  [[nodiscard]] const wire::Address& address() const;
  /// Of the certificate that it started with.
  [[nodiscard]] const std::string& fingerprint() const;

  /// SIGTERM and SIGINT will stop it, and SIGHUP will reload its certificate.
  void take_signals();
  /// Serves until it is stopped. Returns false if some game could then not be stored.
  bool run();
  /// Any thread may call it.
  void stop();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tenwide::app
