#pragma once

#include "client/session/model.hpp"
#include "client/ui/paint/scrolling.hpp"

/// A finished match in figures. A player has one colour in both the list and the chart.
namespace tenwide::ui {

float standings_height(std::size_t rows);
inline float standings_height(const client::Table& table) {
  return standings_height(table.seats.size());
}
/// By place, with as many figures as fit.
void draw_standings(Gui& gui, Rect area, const client::Table& table, const pb::Room* room, ScrollList& list);

/// Not from a 1.0 server, nor if nobody attacked.
bool has_chart(const client::Table& table);
/// The attack so far over time, of the first few places and the viewer, up to `share` of the match.
void draw_attack_chart(Canvas& canvas, Rect rect, const client::Table& table, float share);

}  // namespace tenwide::ui
