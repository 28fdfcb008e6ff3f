#pragma once

#include <string>

#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

/// In one line: what their preset says of them, or else what differs from the mode.
std::string describe_rules(const rules::Ruleset& mode, const pb::RoomRules& room_rules);

/// A room's mode, size and rules while they are being chosen: by a preset, or one by one.
struct RulesForm {
  /// For a new room. Until a mode is chosen, it has the one that is rated.
  RulesForm() = default;
  RulesForm(const client::Model& model, const pb::Room& room);

  [[nodiscard]] rules::SharedRuleset mode(const client::Model& model) const;
  /// Whatever the presets do not show, in one line.
  [[nodiscard]] std::string summary(const client::Model& model) const;
  [[nodiscard]] bool same_as(const client::Model& model, const pb::Room& room) const;

  static float presets_height(float width);
  /// Fills `area`, which is at least `presets_height` high.
  void draw_presets(const DrawContext& context, Gui& gui, Rect area);
  [[nodiscard]] float details_height(const DrawContext& context, const Canvas& canvas, float width) const;
  /// A server without FEATURE_ROOM_RULES has only the mode and the size.
  void draw_details(const DrawContext& context, Gui& gui, Rect area);

  rules::ModeId mode_id;
  int capacity = 8;
  pb::RoomRules room_rules;
};

}  // namespace tenwide::ui
