#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// What a screen is given to draw from. Nothing can be changed through it, so all that it hands out stays
/// valid for the whole pass. What the player asks for is queued, and is done after the pass.
class DrawContext {
 public:
  explicit DrawContext(const Context& context) : context_(context) {}

  [[nodiscard]] Millis now() const { return context_.now; }
  [[nodiscard]] const client::Settings& settings() const { return context_.settings(); }
  [[nodiscard]] bool touch_screen() const { return context_.platform.touch_screen(); }
  [[nodiscard]] bool plays_by(client::TouchScheme scheme) const { return context_.plays_by(scheme); }
  /// Nothing for the local server.
  [[nodiscard]] const std::optional<wire::Address>& address() const { return context_.server.address(); }
  [[nodiscard]] const std::optional<text::Name>& player() const { return context_.server.name(); }
  [[nodiscard]] const std::optional<HostedGame>& hosted_game() const { return context_.hosted_game; }
  [[nodiscard]] bool on_hosted_server() const { return context_.server.hosted(); }
  [[nodiscard]] bool in_browser() const { return context_.in_browser(); }
  [[nodiscard]] bool embedded() const { return context_.embedded(); }
  /// Not on the local server, nor on one that is too old to have the browser game.
  [[nodiscard]] bool can_share_links() const;
  /// The whole link that opens `target` on the current server, in any browser, if it `can_share_links`.
  [[nodiscard]] std::optional<std::string> share_link(const LaunchOptions& target) const;
  /// False if such a link has a loopback address, for want of a better one.
  [[nodiscard]] bool links_reach_others() const;
  [[nodiscard]] QrCode qr_code(const std::string& link) const {
    return context_.services.system.qr_code(link);
  }
  [[nodiscard]] bool on_title() const { return context_.on_title(); }
  /// Whether the top screen does, and so may ask for the `session`.
  [[nodiscard]] bool needs_server() const { return context_.top().needs_server(); }
  [[nodiscard]] const client::Session& session() const { return *context_.server.session(); }
  /// Empty until there is a session.
  [[nodiscard]] const client::Model& model() const;

  /// The oldest that has not been read, or null.
  [[nodiscard]] const Notice* notice() const;
  [[nodiscard]] const std::string& toast_text() const { return context_.toast_text; }
  [[nodiscard]] Millis toast_time_left() const { return context_.toast_until - context_.now; }

  /// As the user's keyboard is labelled.
  [[nodiscard]] std::string label_of(client::Key key) const;
  /// A command's keys on the keyboard, or on the gamepad.
  [[nodiscard]] std::vector<std::string> labels_of(client::Command command, bool gamepad) const;

  [[nodiscard]] std::string date_text(std::int64_t unix_ms) const {
    return context_.services.system.date_text(unix_ms);
  }

  /// An intent may hold the screen that queues it, but no reference into the model.
  void queue(Intent intent) { intents_.push_back(std::move(intent)); }
  /// Asks for another frame within this time.
  void redraw_in(Millis delay) { redraw_delay_ = std::min(delay, redraw_delay_.value_or(delay)); }

  /// Says where the large field is, so that nothing is laid over it.
  void note_field(const Canvas& canvas, Rect field) { field_pixels_ = canvas.to_pixels(field); }
  /// In the canvas's present units.
  [[nodiscard]] std::optional<Rect> field_in(const Canvas& canvas) const;

  [[nodiscard]] const std::vector<Intent>& intents() const { return intents_; }
  [[nodiscard]] std::optional<Millis> redraw_delay() const { return redraw_delay_; }

 private:
  /// The server's page as others reach it, if that is better for them than the player's own address.
  [[nodiscard]] std::string outside_url() const;

  const Context& context_;
  std::vector<Intent> intents_;
  std::optional<Millis> redraw_delay_;
  std::optional<Rect> field_pixels_;
};

}  // namespace tenwide::ui
