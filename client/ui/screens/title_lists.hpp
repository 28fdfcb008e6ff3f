#pragma once

#include <memory>
#include <optional>

#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// The mode last played if the server has it, and else the server's default.
rules::SharedRuleset mode_to_play(const DrawContext& context);

/// The top 8 and the games under way, for the title. It uses a session that is there already, and starts none
/// under the player's name.
class TitleLists {
 public:
  void update(Context& context);

  /// Each fills a button that leads to the whole list, with as many rows as fit.
  void draw_top(const DrawContext& context, Canvas& canvas, Rect rect) const;
  static void draw_live(const DrawContext& context, Canvas& canvas, Rect rect);

 private:
  void ask_when_due(Context& context);
  /// Offline, before any game, the top 8 is read once over a link with no name.
  void glance(Context& context);
  [[nodiscard]] const pb::Top* top_of(const DrawContext& context, const rules::Ruleset& mode) const;

  Millis updated_at_ = 0;
  Millis top_due_ = 0;
  Millis games_due_ = 0;
  bool glanced_ = false;
  std::unique_ptr<client::Session> glance_;
  Millis glance_ends_ = 0;
  std::optional<pb::Top> local_top_;
};

}  // namespace tenwide::ui
