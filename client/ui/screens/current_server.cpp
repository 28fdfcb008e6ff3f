#include "client/ui/screens/current_server.hpp"

#include <utility>
#include <variant>

namespace tenwide::ui {

void CurrentServer::configure(Options options) {
  const bool renamed = options.usual_name != options_.usual_name;
  options_ = std::move(options);
  if (renamed) remember_usual_name();
}

void CurrentServer::remember_usual_name() const {
  const auto name = text::parse_name(options_.usual_name);
  if (name && services_.local_server != nullptr) services_.local_server->add_own_name(*name);
}

void CurrentServer::select(std::optional<wire::Address> address, std::optional<text::Name> name,
                           std::optional<text::Code> invitation) {
  session_.reset();
  address_ = std::move(address);
  name_ = std::move(name);
  invitation_ = std::move(invitation);
}

std::optional<ServiceError> CurrentServer::start_session() {
  if (session_) return std::nullopt;
  auto transport = address_ ? services_.remote_servers.make_transport(*address_, options_.require_trusted)
                            : services_.local_server->make_transport();
  if (const auto* error = std::get_if<ServiceError>(&transport)) return *error;
  client::SessionOptions options{.name = name_, .code = invitation_, .countdown = true};
  if (!address_ && name_) {
    remember_usual_name();
    options.other_names = services_.local_server->other_names_of(*name_);
  }
  // Not the frame's time, since the local server may have taken a while to start.
  session_ = std::make_unique<client::Session>(std::move(options), std::get<0>(std::move(transport)),
                                               services_.system.now());
  warned_ = certificate_shown_ = false;
  return std::nullopt;
}

std::string CurrentServer::take_warning() {
  if (!session_ || warned_) return {};
  std::string warning = address_ ? "" : services_.local_server->warning();
  if (warning.empty()) warning = session_->model().link.warning;
  warned_ = !warning.empty();
  return warning;
}

std::optional<client::Certificate> CurrentServer::take_first_certificate() {
  if (met_elsewhere_) return std::exchange(met_elsewhere_, std::nullopt);
  if (!session_ || certificate_shown_) return std::nullopt;
  const auto& certificate = session_->model().link.first_certificate;
  certificate_shown_ = certificate.has_value();
  return certificate;
}

}  // namespace tenwide::ui
