#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/ui/services.hpp"
#include "server/app/embedded.hpp"

namespace tenwide::ui {

/// TLS sockets, and the user's identity file.
class DesktopRemoteServers : public RemoteServers {
 public:
  explicit DesktopRemoteServers(const Hosting& hosting) : hosting_(hosting) {}

  OrError<std::unique_ptr<client::Transport>> make_transport(const wire::Address& address,
                                                             bool require_trusted) override;
  std::optional<ServiceError> accept_certificate(const wire::Address& address,
                                                 const std::string& fingerprint) override;
  std::optional<ServiceError> forget(const wire::Address& address) override;
  OrError<std::vector<OtherServer>> other_servers(const wire::Address& current,
                                                  const text::Name& name) override;
  [[nodiscard]] OrError<std::optional<LastServer>> last_server() const override;
  void set_last_server(const std::optional<LastServer>& server) override;

 private:
  const Hosting& hosting_;
};

/// The embedded server, on the user's data folder.
class DesktopLocalServer : public LocalServer {
 public:
  OrError<std::unique_ptr<client::Transport>> make_transport() override;
  [[nodiscard]] std::string warning() const override;
  std::unique_ptr<client::Transport> begin_glance() override;
  void end_glance() override;
  void add_own_name(const text::Name& name) override;
  [[nodiscard]] std::vector<text::Name> other_names_of(const text::Name& name) const override;

 private:
  std::optional<app::EmbeddedServer> embedded_;
  bool only_glancing_ = false;
};

}  // namespace tenwide::ui
