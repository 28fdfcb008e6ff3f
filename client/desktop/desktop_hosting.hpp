#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/ui/services.hpp"
#include "server/app/lan_server.hpp"

namespace tenwide::ui {

/// The server for the local network, on the user's data folder.
class DesktopHosting : public Hosting {
 public:
  std::optional<ServiceError> start(const std::string& server_name) override;
  void stop() override { server_.reset(); }
  [[nodiscard]] std::optional<wire::Address> own_address() const override;
  [[nodiscard]] HostingStatus status() const override;
  [[nodiscard]] OrError<std::vector<text::Name>> names() const override;
  std::optional<ServiceError> release(const text::Name& name) override;

  std::string listen = app::LanServer::Options().listen;  ///< Tests keep to loopback.

 private:
  std::optional<app::LanServer> server_;
};

}  // namespace tenwide::ui
