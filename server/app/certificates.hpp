#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "common/base/timer_queue.hpp"
#include "server/app/config.hpp"
#include "server/net/log.hpp"
#include "server/net/tls.hpp"

/// The certificate that the settings name: the operator's, or else the server's own.
namespace tenwide::app {

/// Both throw std::runtime_error, naming the file and the cause.
net::TlsIdentity load_identity(const Config& config);
net::TlsIdentity load_or_make_identity(const Config& config);

/// Throws std::runtime_error if a file that the settings name would stop a server. Returns any warning.
std::optional<std::string> check_named_files(const Config& config);

/// The certificate and its key. Empty if the server has yet to make its own. Throws std::runtime_error.
std::string certificate_text(const Config& config);

/// Nothing while more than two weeks are left. The times are in milliseconds since 1970.
std::optional<std::string> expiry_warning(std::int64_t expires_at, std::int64_t now);

/// Logs `expiry_warning` at once, every day, and when the certificate runs out.
class ExpiryWatch {
 public:
  ExpiryWatch(net::Loop& loop, net::Log& log);

  void watch(const net::TlsIdentity& identity);
  [[nodiscard]] std::optional<std::int64_t> expires_at() const { return expires_at_; }

 private:
  void check(std::int64_t expires_at);

  net::Loop& loop_;
  net::Log& log_;
  std::optional<std::int64_t> expires_at_;
  Timer timer_;
};

}  // namespace tenwide::app
