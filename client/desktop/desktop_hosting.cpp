#include "client/desktop/desktop_hosting.hpp"

#include "client/desktop/catch_error.hpp"

namespace tenwide::ui {

std::optional<ServiceError> DesktopHosting::start(const std::string& server_name) {
  return error_of([&] { server_.emplace(app::LanServer::Options{.name = server_name, .listen = listen}); });
}

std::optional<wire::Address> DesktopHosting::own_address() const {
  return server_ ? std::optional(wire::Address{"127.0.0.1", server_->port()}) : std::nullopt;
}

HostingStatus DesktopHosting::status() const {
  HostingStatus status{.taken_port = server_->taken_port(),
                       .fingerprint = server_->fingerprint(),
                       .peers = static_cast<int>(server_->peers()),
                       .fault = server_->fault()};
  for (const std::string& host : server_->hosts()) status.addresses.push_back({host, server_->port()});
  return status;
}

OrError<std::vector<text::Name>> DesktopHosting::names() const {
  return catch_error<OrError<std::vector<text::Name>>>([&] { return server_->names(); });
}

std::optional<ServiceError> DesktopHosting::release(const text::Name& name) {
  return error_of([&] { server_->release(name); });
}

}  // namespace tenwide::ui
