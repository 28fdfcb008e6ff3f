#pragma once

#include <cstdint>
#include <string>

#include "client/ui/screens/draw_context.hpp"

/// What a profile says of one mode.
namespace tenwide::ui {

/// A score, a time or a rating, as the mode is ranked.
std::string ranked_value_text(const rules::Ruleset& ruleset, std::int64_t value);

/// A button with the mode, its best, its rank and its trend.
bool summary_row(const DrawContext& context, Gui& gui, Rect rect, const pb::Profile::Summary& summary);
/// The same at length, with the chart and a way to the best game's replay.
void draw_summary_card(DrawContext& context, Gui& gui, Rect rect, const pb::Profile::Summary& summary);

}  // namespace tenwide::ui
