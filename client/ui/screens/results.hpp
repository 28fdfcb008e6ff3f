#pragma once

#include "client/session/model.hpp"
#include "client/ui/paint/widgets.hpp"

namespace tenwide::ui {

/// A match's standings by place. With a room, each player's wins in it too.
void draw_standings(Gui& gui, Rect area, const client::Table& table, const pb::Room* in_room,
                    ScrollList& list);
/// The new rating, or else which match it was and the player's place in it.
std::string result_note(const client::Table& table, const pb::Room& room);
/// Why a match did not move the player's rating as a match usually does, in sentences. Empty if it did.
std::string rating_notes(const client::Table& table, const pb::Room& room);
/// Such as "Ada 2 – 1 Bob", or with more sides those that lead.
std::string set_text(const pb::Set& set);
/// Who won, in a few words.
std::string winner_text(const client::Table& table);

}  // namespace tenwide::ui
