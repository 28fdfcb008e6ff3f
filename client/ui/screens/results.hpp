#pragma once

#include <string>

#include "client/session/model.hpp"

/// The words for how a match or a set came out. Each table must have its result.
namespace tenwide::ui {

/// The viewer played, on the side that has won.
bool viewer_won(const client::Table& table);
/// Who won, in a few words.
std::string winner_text(const client::Table& table);
/// What goes under those words: a team's players, which match it was, and the viewer's place in it.
std::string result_note(const client::Table& table, const pb::Room* room);
/// The viewer's KPP and finesse. Empty unless they played, and those are known.
std::string own_keys_note(const client::Table& table);
/// Why a match did not move the player's rating as a match usually does, in sentences. Empty if it did.
std::string rating_notes(const client::Table& table, const pb::Room& room);

std::string side_text(const pb::Set::Side& side);
/// Such as "Ada 2 – 1 Bob", or with more sides those that lead.
std::string set_text(const pb::Set& set);

}  // namespace tenwide::ui
