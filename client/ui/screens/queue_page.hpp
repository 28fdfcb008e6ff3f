#pragma once

#include <optional>

#include "client/play/controllable.hpp"
#include "client/ui/screens/local_play.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

/// What is shown until there is a room: the wait for a quick match, or for the server's answer.
class QueuePage {
 public:
  /// As for a Screen.
  [[nodiscard]] bool playing() const { return warm_up_.has_value(); }
  bool take(Context& context, const InputEvent& event);
  void update(Context& context, bool shown);
  void draw(DrawContext& context, Gui& gui);

 private:
  /// A game that no server hears of, and that starts again when it is over.
  struct WarmUp {
    WarmUp(const rules::SharedRuleset& ruleset, rules::Seed seed, Millis now) : game(ruleset, seed, now) {}

    void update(Context& context);

    client::HandlingPreview game;
    LocalPlay play;
    Millis time = 0;
  };

  void draw_wait(DrawContext& context, Gui& gui, const std::string& waited);

  std::optional<Millis> queued_at_;
  std::optional<WarmUp> warm_up_;
};

}  // namespace tenwide::ui
