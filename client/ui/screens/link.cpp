#include "client/ui/screens/link.hpp"

#include "client/session/own_names.hpp"

namespace tenwide::ui {
namespace {

client::OwnNames own_names() {
  return client::OwnNames(app::EmbeddedServer::default_folder() / "names");
}

}  // namespace

Link::~Link() {
  session_.reset();
  client::finish_sending();
}

void Link::configure(Options options) {
  const bool renamed = options.usual_name != options_.usual_name;
  options_ = std::move(options);
  if (renamed) remember_usual_name();
}

void Link::remember_usual_name() const {
  const auto name = text::parse_name(options_.usual_name);
  // Without the folder there are no games yet.
  if (std::error_code absent; name && std::filesystem::exists(app::EmbeddedServer::default_folder(), absent))
    own_names().add(*name);
}

void Link::aim(std::optional<wire::Address> address, std::optional<text::Name> name) {
  session_.reset();
  address_ = std::move(address);
  name_ = std::move(name);
}

client::Destination Link::destination() {
  if (address_) return {.address = *address_, .require_trusted = options_.require_trusted};
  if (!embedded_) embedded_ = std::make_unique<app::EmbeddedServer>();
  return {.address = {"127.0.0.1", embedded_->port()},
          .security = client::Security::Embedded,
          .identities = app::EmbeddedServer::default_folder() / "identities"};
}

client::Session& Link::session() {
  if (session_) return *session_;
  auto transport = network_.transport ? network_.transport(address_) : nullptr;
  if (!transport) transport = client::make_transport(destination());
  client::SessionOptions options{.name = name_};
  if (!address_ && name_) {
    remember_usual_name();
    options.other_names = own_names().others_of(*name_);
  }
  session_ = std::make_unique<client::Session>(std::move(options), std::move(transport), network_.now());
  warned_ = certificate_shown_ = false;
  return *session_;
}

std::string Link::take_warning() {
  if (!session_ || warned_) return {};
  const bool temporary = !address_ && embedded_ && !embedded_->warning().empty();
  std::string warning = temporary ? embedded_->warning() : session_->model().link.warning;
  warned_ = !warning.empty();
  return warning;
}

std::optional<client::Certificate> Link::take_first_certificate() {
  if (!session_ || certificate_shown_) return std::nullopt;
  const auto& certificate = session_->model().link.first_certificate;
  certificate_shown_ = certificate.has_value();
  return certificate;
}

std::vector<client::IdentitySummary> Link::other_servers() const {
  if (!address_ || !name_) return {};
  return client::Identities().other_servers(client::place_of(*address_), name_);
}

void Link::same_server_as(const client::IdentitySummary& other) {
  if (!address_) return;
  client::Identities().same_server_as({client::place_of(*address_)}, other);
  session().retry();
}

}  // namespace tenwide::ui
