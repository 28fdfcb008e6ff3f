#include "client/ui/screens/mode_choice.hpp"

#include <string>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

constexpr float kGapUnderModes = 6;

int rows_for_modes(float width, std::size_t offered) {
  constexpr float kNarrowestLabel = 66;
  return static_cast<float>(offered) * kNarrowestLabel > width ? 2 : 1;
}

}  // namespace

std::string title_on_server(const client::ServerModes& modes, const rules::Ruleset& ruleset) {
  return modes.superseded(ruleset) ? tr("{} (rules {})", title_of(ruleset), ruleset.id.revision)
                                   : title_of(ruleset);
}

float ModeChoice::height(const Canvas& canvas, float width, std::size_t offered) {
  const auto rows = static_cast<float>(rows_for_modes(width, offered));
  return rows * (canvas.finger_sized(28) - 4) + 4 + kGapUnderModes;
}

bool ModeChoice::draw(const DrawContext& context, Gui& gui, Rect& area,
                      const std::vector<rules::SharedRuleset>& offered) {
  const int rows = rows_for_modes(area.w, offered.size());
  const Rect place =
      area.cut_top(height(gui.canvas, area.w, offered.size()) - kGapUnderModes, kGapUnderModes);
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
    labels.push_back(title_on_server(modes, *ruleset));
  }
  const bool changed = choice(gui, "mode", place, labels, index, rows);
  gui.label(tr("Rules"));
  if (changed) chosen_ = offered[index]->id;
  return changed;
}

}  // namespace tenwide::ui
