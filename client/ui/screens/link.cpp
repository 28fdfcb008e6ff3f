#include "client/ui/screens/link.hpp"

#include "client/core/network.hpp"

namespace tenwide::ui {

Link::~Link() {
  session_.reset();
  client::finish_sending();
}

void Link::aim(std::optional<wire::Address> address, std::optional<text::Name> name) {
  session_.reset();
  address_ = std::move(address);
  name_ = std::move(name);
}

client::Session& Link::session() {
  if (session_) return *session_;
  client::Destination destination;
  if (address_) {
    destination.address = *address_;
  } else {
    if (!embedded_) embedded_ = std::make_unique<app::EmbeddedServer>();
    destination = {.address = {"127.0.0.1", embedded_->port()},
                   .security = client::Security::Embedded,
                   .identities = app::EmbeddedServer::default_folder() / "identities"};
  }
  session_ = std::make_unique<client::Session>(client::SessionOptions{.name = name_},
                                               client::make_transport(destination), client::steady_now());
  warned_ = false;
  return *session_;
}

std::string Link::take_warning() {
  if (!session_ || warned_) return {};
  const bool temporary = !address_ && !embedded_->warning().empty();
  std::string warning = temporary ? embedded_->warning() : session_->model().link.warning;
  warned_ = !warning.empty();
  return warning;
}

}  // namespace tenwide::ui
