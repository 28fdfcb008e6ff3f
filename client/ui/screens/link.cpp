#include "client/ui/screens/link.hpp"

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

client::Destination Link::destination() {
  if (address_) return {.address = *address_};
  if (!embedded_) embedded_ = std::make_unique<app::EmbeddedServer>();
  return {.address = {"127.0.0.1", embedded_->port()},
          .security = client::Security::Embedded,
          .identities = app::EmbeddedServer::default_folder() / "identities"};
}

client::Session& Link::session() {
  if (session_) return *session_;
  auto transport = network_.transport ? network_.transport(address_) : nullptr;
  if (!transport) transport = client::make_transport(destination());
  session_ = std::make_unique<client::Session>(client::SessionOptions{.name = name_}, std::move(transport),
                                               network_.now());
  warned_ = false;
  return *session_;
}

std::string Link::take_warning() {
  if (!session_ || warned_) return {};
  const bool temporary = !address_ && embedded_ && !embedded_->warning().empty();
  std::string warning = temporary ? embedded_->warning() : session_->model().link.warning;
  warned_ = !warning.empty();
  return warning;
}

}  // namespace tenwide::ui
