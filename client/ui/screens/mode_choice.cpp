#include "client/ui/screens/mode_choice.hpp"

#include <string>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {

bool ModeChoice::draw(const DrawContext& context, Gui& gui, Rect& area,
                      const std::vector<rules::SharedRuleset>& offered) {
  constexpr float kNarrowestLabel = 66;
  constexpr float kRowHeight = 28;
  const int rows = static_cast<float>(offered.size()) * kNarrowestLabel > area.w ? 2 : 1;
  const Rect place = area.cut_top(static_cast<float>(rows) * (kRowHeight - 4) + 4, 6);
  if (offered.empty()) {
    card(gui.canvas, place);
    return false;
  }
  std::vector<std::string> labels;
  int index = 0;
  const client::ServerModes& modes = context.model().modes;
  const auto wanted = modes.find(chosen_);
  for (const rules::SharedRuleset& ruleset : offered) {
    if (wanted && (*wanted)->id == ruleset->id) index = static_cast<int>(labels.size());
    labels.push_back(modes.superseded(*ruleset)
                         ? tr("{} (rules {})", title_of(*ruleset), ruleset->id.revision)
                         : title_of(*ruleset));
  }
  const bool changed = choice(gui, "mode", place, labels, index, rows);
  if (changed) chosen_ = offered[index]->id;
  return changed;
}

}  // namespace tenwide::ui
