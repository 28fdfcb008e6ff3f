#pragma once

#include "client/core/model.hpp"
#include "client/ui/paint/widgets.hpp"

namespace tenwide::ui {

/// A match's standings by place. With a room, each player's wins in it too.
void draw_standings(Gui& gui, Rect room, const client::Table& table, const pb::Room* in_room, Pager& pager);
/// Who won, in a few words.
std::string verdict_of(const client::Table& table);

}  // namespace tenwide::ui
