#include "client/ui/screens/preferences.hpp"

#include <utility>

namespace tenwide::ui {

Preferences::Preferences(const Launch& launch) : saved_(file_.loaded()) {
  settings = file_.loaded();
  if (launch.keys) settings.bindings.use_layout(*launch.keys);
  if (launch.language) settings.language = launch.language;
  if (launch.require_trusted) settings.require_trusted_certificate = true;
  launched_ = settings;
}

std::optional<std::string> Preferences::save() {
  client::Settings wanted = settings;
  if (wanted.bindings == launched_.bindings) wanted.bindings = file_.loaded().bindings;
  if (wanted.language == launched_.language) wanted.language = file_.loaded().language;
  if (wanted.require_trusted_certificate == launched_.require_trusted_certificate) {
    wanted.require_trusted_certificate = file_.loaded().require_trusted_certificate;
  }
  if (wanted == saved_ || problem()) return std::nullopt;
  saved_ = wanted;
  auto failure = file_.save(wanted);
  if (!failure || std::exchange(complained_, true)) return std::nullopt;
  return failure;
}

}  // namespace tenwide::ui
