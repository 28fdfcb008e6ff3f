#include "client/ui/screens/draw_context.hpp"

#include "client/session/server_url.hpp"
#include "client/ui/screens/key_labels.hpp"
#include "client/ui/screens/link.hpp"

namespace tenwide::ui {

const client::Model& DrawContext::model() const {
  static const client::Model empty;
  return context_.server.session() == nullptr ? empty : session().model();
}

bool DrawContext::can_share_links() const {
  // Release 1.0's server, which sends no rulesets, has no browser game either.
  return address() && (!model().welcome || model().server_has(pb::FEATURE_RULESETS));
}

std::optional<std::string> DrawContext::share_link(const LaunchOptions& target) const {
  if (!can_share_links()) return std::nullopt;
  if (const std::string outside = outside_url(); !outside.empty()) return play_url(outside, target);
  return play_url(in_browser() ? context_.services.web_page->home_url() : client::home_url_of(*address()),
                  target);
}

bool DrawContext::links_reach_others() const {
  return can_share_links() && (!client::is_loopback(*address()) || !outside_url().empty());
}

std::string DrawContext::outside_url() const {
  if (on_hosted_server() && hosted_game()) {
    const std::vector<wire::Address>& addresses = hosted_game()->status.addresses;
    return addresses.empty() ? "" : client::home_url_of(addresses.front());
  }
  return model().welcome ? client::offered_home_url(*address(), model().welcome->share_url()) : "";
}

std::optional<Rect> DrawContext::field_in(const Canvas& canvas) const {
  if (!field_pixels_) return std::nullopt;
  const auto [x, y, w, h] = *field_pixels_;
  const float scale = canvas.scale();
  return Rect{x / scale, y / scale, w / scale, h / scale};
}

const Notice* DrawContext::notice() const {
  return context_.notices.empty() ? nullptr : &context_.notices.front();
}

std::string DrawContext::label_of(client::Key key) const {
  return ui::label_of(context_.platform, key);
}

std::vector<std::string> DrawContext::labels_of(client::Command command, bool gamepad) const {
  return ui::labels_of(context_.platform, settings().bindings, command, gamepad);
}

}  // namespace tenwide::ui
