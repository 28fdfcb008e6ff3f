#include "client/desktop/desktop_servers.hpp"

#include <filesystem>
#include <utility>

#include "client/desktop/catch_error.hpp"
#include "client/desktop/last_server_file.hpp"
#include "client/native/identities.hpp"
#include "client/native/network.hpp"
#include "client/native/own_names.hpp"
#include "server/app/lan_server.hpp"

namespace tenwide::ui {
namespace {

template <typename Edit>
std::optional<ServiceError> edit_identities(const Edit& edit) {
  return error_of([&] { edit(client::Identities()); });
}

const std::string& server_label(const client::IdentitySummary& server) {
  if (!server.places.empty()) return server.places.front();
  return server.former_places.empty() ? server.fingerprint : server.former_places.front();
}

client::OwnNames own_names() {
  return client::OwnNames(app::EmbeddedServer::default_folder() / "names");
}

}  // namespace

OrError<std::unique_ptr<client::Transport>> DesktopRemoteServers::make_transport(const wire::Address& address,
                                                                                 bool require_trusted) {
  return catch_error<OrError<std::unique_ptr<client::Transport>>>([&] {
    if (address != hosting_.own_address())
      return client::make_transport({.address = address, .require_trusted = require_trusted});
    // The host has no certificate to ask about, and keeps their name when the port changes.
    return client::make_transport({.address = address,
                                   .security = client::Security::Embedded,
                                   .identities = app::LanServer::default_folder() / "identities"});
  });
}

std::optional<ServiceError> DesktopRemoteServers::accept_certificate(const wire::Address& address,
                                                                     const std::string& fingerprint) {
  return edit_identities([&](client::Identities file) { file.accept_certificate(address, fingerprint); });
}

std::optional<ServiceError> DesktopRemoteServers::forget(const wire::Address& address) {
  return edit_identities([&](client::Identities file) { file.forget_address(address); });
}

OrError<std::vector<OtherServer>> DesktopRemoteServers::other_servers(const wire::Address& current,
                                                                      const text::Name& name) {
  return catch_error<OrError<std::vector<OtherServer>>>([&] {
    const std::string place = client::place_of(current);
    std::vector<OtherServer> servers;
    for (const client::IdentitySummary& other : client::Identities().other_servers(place, name)) {
      const auto share_secrets = [place, other] {
        return edit_identities([&](client::Identities file) { file.same_server_as({place}, other); });
      };
      servers.push_back({server_label(other), share_secrets});
    }
    return servers;
  });
}

OrError<std::optional<LastServer>> DesktopRemoteServers::last_server() const {
  return catch_error<OrError<std::optional<LastServer>>>(load_last_server);
}

void DesktopRemoteServers::set_last_server(const std::optional<LastServer>& server) {
  // The settings are in the same folder, and their failure is reported.
  error_of([&] { save_last_server(server); });
}

OrError<std::unique_ptr<client::Transport>> DesktopLocalServer::make_transport() {
  only_glancing_ = false;
  return catch_error<OrError<std::unique_ptr<client::Transport>>>([&] {
    if (!embedded_) embedded_.emplace();
    return client::make_transport({.address = {"127.0.0.1", embedded_->port()},
                                   .security = client::Security::Embedded,
                                   .identities = app::EmbeddedServer::default_folder() / "identities"});
  });
}

std::unique_ptr<client::Transport> DesktopLocalServer::begin_glance() {
  if (std::error_code absent; !std::filesystem::exists(app::EmbeddedServer::default_folder(), absent))
    return nullptr;
  const bool unused = !embedded_ || only_glancing_;
  auto transport = DesktopLocalServer::make_transport();
  only_glancing_ = unused;
  auto* made = std::get_if<0>(&transport);
  if (made != nullptr && warning().empty()) return std::move(*made);
  end_glance();
  return nullptr;
}

void DesktopLocalServer::end_glance() {
  if (std::exchange(only_glancing_, false)) embedded_.reset();
}

std::string DesktopLocalServer::warning() const {
  return embedded_ ? embedded_->warning() : "";
}

void DesktopLocalServer::add_own_name(const text::Name& name) {
  // Without the folder there are no games yet.
  std::error_code absent;
  if (std::filesystem::exists(app::EmbeddedServer::default_folder(), absent)) own_names().add(name);
}

std::vector<text::Name> DesktopLocalServer::other_names_of(const text::Name& name) const {
  return own_names().others_of(name);
}

}  // namespace tenwide::ui
