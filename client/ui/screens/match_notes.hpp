#pragma once

#include <string>

#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/match_events.hpp"

/// What is said beside the fields of a match.
namespace tenwide::ui {

/// The room's rules, and a line for each handicap. Empty for a plain match.
std::string terms_of(const DrawContext& context, const Scene& scene);

float notes_text_size(const Canvas& canvas);
/// From the top: the hint, `standing`, who is newly out, and the chat. Where room is short, what is new comes
/// first.
void draw_notes(DrawContext& context, Canvas& canvas, Rect rect, const Scene& scene,
                const MatchEvents& events, const std::string& hint, const std::string& standing);

}  // namespace tenwide::ui
