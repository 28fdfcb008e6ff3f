#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/ui/paint/gui.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// With its revision, if the server has a newer one.
std::string title_on_server(const client::ServerModes& modes, const rules::Ruleset& ruleset);

/// A strip on which one of the server's modes is chosen. It takes two rows where one would be too narrow.
class ModeChoice {
 public:
  /// An id with no key stands for the first mode that is offered.
  explicit ModeChoice(rules::ModeId first = {}) : chosen_(std::move(first)) {}

  /// What `draw` cuts from an area of this width.
  static float height(const Canvas& canvas, float width, std::size_t offered);
  /// Cuts its place from the top of `area`, and returns whether the choice changed.
  bool draw(const DrawContext& context, Gui& gui, Rect& area,
            const std::vector<rules::SharedRuleset>& offered);

  [[nodiscard]] const rules::ModeId& chosen() const { return chosen_; }

 private:
  rules::ModeId chosen_;
};

}  // namespace tenwide::ui
