#include "server/app/server_port.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/web/site.hpp"

namespace tenwide::app {

ServerPort::ServerPort(net::Loop& loop, net::Log& log, net::Traffic& traffic, const Config& config,
                       net::ProtocolFactory first_protocol)
    : loop_(loop), config_(config), expiry_(loop, log) {
  std::optional<net::TlsIdentity> identity;
  if (config.tls) identity = load_or_make_identity(config);
  try {
    listener_.emplace(loop, log, traffic, config.sockets,
                      net::Endpoint{config.listen.host, config.listen.port, !config.database.empty()},
                      std::move(first_protocol));
  } catch (const net::ListenError& fault) {
    throw net::ListenError(fmt::format("cannot listen on {}: {}", config.listen.to_string(), fault.what()),
                           fault.port_taken());
  }
  address_ = {listener_->endpoint().host, listener_->endpoint().port};
  reconfigure();
  if (!identity) return;
  fingerprint_ = identity->fingerprint();
  use_identity(std::move(*identity));
}

void ServerPort::reconfigure() {
  listener_->configure(config_.sockets, config_.trusted_proxies);
  listener_->admit_only(config_.admitted);
  share_url_until_ = 0;
}

void ServerPort::use_identity(net::TlsIdentity identity) {
  certified_host_ = config_.certificate.empty() ? "" : identity.host_name();
  share_url_until_ = 0;
  expiry_.watch(identity);
  listener_->use_identity(std::move(identity));
}

std::string ServerPort::share_message() const {
  return app::share_message(config_, whereabouts());
}

const std::string& ServerPort::share_url() {
  // Addresses change with the Wi-Fi, but listing them is too slow to do for every connection.
  constexpr Millis kFreshFor = 2000;
  if (loop_.now() >= share_url_until_) {
    share_url_ = app::share_url(config_, whereabouts());
    share_url_until_ = loop_.now() + kFreshFor;
  }
  return share_url_;
}

Whereabouts ServerPort::whereabouts() const {
  return {net::addresses_served_by(address_.host), address_.port, certified_host_,
          web::has_browser_game(web::site_files())};
}

}  // namespace tenwide::app
