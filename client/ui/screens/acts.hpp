#pragma once

#include <string>
#include <vector>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/draw_context.hpp"

/// What a player can report and what a moderator can do, and the buttons that ask for it.
namespace tenwide::ui {

using Act = pb::Moderate::Act;
using ListRow = pb::Moderated::Row;

/// It shares the form of the moderators' acts.
inline constexpr Act kReportAct = pb::Moderate::NONE;

struct ActWords {
  std::string title;   ///< Of its button, its form and its line in the log.
  std::string effect;  ///< What it will do.
};

ActWords words_of(Act act);
/// Those that apply to a row of this list. Someone who was met elsewhere is taken to be of LIST_ONLINE.
std::vector<Act> acts_for(Act list, const ListRow& row);
/// All that a row says besides whom it is about, with this between the parts.
std::string details_of(Act list, const ListRow& row, std::string_view between);
/// Whom or what a row is about.
std::string subject_of(const ListRow& row);

/// The intent to open the form of an act or, for a list, the menu of what can be done to its row.
Intent asking_about(Act act, ListRow row);
/// Cuts two columns of buttons from the top of `area`.
void draw_act_buttons(DrawContext& context, Gui& gui, Rect& area, const std::vector<Act>& acts,
                      const ListRow& row);
float height_of_act_buttons(const Canvas& canvas, std::size_t count);

/// Not offline, on a server that takes no reports, in another page's frame, or of oneself.
bool can_report(const DrawContext& context, std::string_view name);
/// Of a name, a game or both. For a moderator it leads to a menu of acts. Returns whether it was pressed.
bool report_button(DrawContext& context, Gui& gui, Rect rect, std::string_view name, std::string_view game_id,
                   ButtonStyle style = {});

}  // namespace tenwide::ui
