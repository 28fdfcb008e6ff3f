#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "server/app/certificates.hpp"
#include "server/app/config.hpp"
#include "server/app/share_link.hpp"
#include "server/net/listener.hpp"

namespace tenwide::app {

/// The server's one port: its listener, its certificate, and the link by which others reach it.
class ServerPort {
 public:
  /// `config` must outlive it. Throws net::ListenError, or std::runtime_error for the certificate.
  ServerPort(net::Loop& loop, net::Log& log, net::Traffic& traffic, const Config& config,
             net::ProtocolFactory first_protocol);

  /// Call it when the settings have changed.
  void reconfigure();
  /// For connections from now on.
  void use_identity(net::TlsIdentity identity);
  void stop_accepting() { listener_->stop_accepting(); }
  void shut_down(std::function<void()> done) { listener_->shut_down(std::move(done)); }

  [[nodiscard]] const wire::Address& address() const { return address_; }
  /// Of the certificate that it started with.
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }
  [[nodiscard]] std::optional<std::int64_t> certificate_expires_at() const { return expiry_.expires_at(); }

  [[nodiscard]] std::string share_message() const;
  const std::string& share_url();
  [[nodiscard]] std::string page_url() const { return app::page_url(config_, whereabouts()); }

 private:
  [[nodiscard]] Whereabouts whereabouts() const;

  net::Loop& loop_;
  const Config& config_;
  ExpiryWatch expiry_;
  std::optional<net::Listener> listener_;
  wire::Address address_;
  std::string fingerprint_;
  std::string certified_host_;
  std::string share_url_;
  Millis share_url_until_ = 0;
};

}  // namespace tenwide::app
