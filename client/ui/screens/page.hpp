#pragma once

#include <optional>
#include <string>

#include "client/ui/paint/field_view.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/draw_context.hpp"

/// Parts that several screens have.
namespace tenwide::ui {

/// The width of a page that has two columns in a wide window.
inline constexpr float kWidePage = 720;

/// A faint stack of tiles along the foot of the window.
void draw_backdrop(Canvas& canvas);
/// Makes the rest of the picture large enough to read on a phone on its side. Call it first, for a page that
/// fits or scrolls in an area of 320 by 360.
void fit_to_phone(Canvas& canvas);
/// Draws the backdrop and a heading, with a quiet note opposite. Returns the area under it.
Rect page(Canvas& canvas, std::string_view title, float width = 420, std::string_view note = "");
/// A button that leaves the screen, as going back does.
void back_button(DrawContext& context, Gui& gui, Rect rect, ButtonStyle style = {});
/// Puts the text on the clipboard, and shows the message as a toast.
void copy_and_say(DrawContext& context, Gui& gui, std::string text, std::string message);
/// Draws wrapped text at the top of `area`, and cuts its place off.
void cut_paragraph(Canvas& canvas, Rect& area, const std::string& words, Colour colour = theme::kText);
/// Cuts a row for buttons from the foot of a page.
Rect footer(Rect& page);
/// The window is so low, and so wide, that a row of controls should go in the footer, beside Back.
bool footer_is_shared(const Canvas& canvas);
/// Cuts a row for controls from the foot of a page, or from a footer that is shared.
Rect last_row(const Canvas& canvas, Rect& page, Rect& foot);

/// Cuts a card for a list's controls from the right of a page, if the window is wide and high enough. Returns
/// what is left inside it, under its picture.
std::optional<Rect> side_card(Canvas& canvas, Rect& page, Icon icon, Colour tint);
/// The width for a page that may have such a card.
float width_with_side_card(const Canvas& canvas);

/// The keys in force, a command to a row, filling `rect`. Actions that are not in `actions` are left out.
void draw_controls(const DrawContext& context, Canvas& canvas, Rect rect, rules::ActionSet actions,
                   bool with_gamepad = false);
/// Offers the two key layouts.
void layout_choice(DrawContext& context, Gui& gui, Rect rect);

FieldStyle field_style_of(const client::Settings& settings);
/// The server's address, after its name once that is known.
std::string server_text(const DrawContext& context);

/// Asks for the level and the speed of a bot to add to a room.
struct BotForm {
  static constexpr float kHeight = 112;

  void draw(Gui& gui, Rect rect);
  void send(client::Session& session) const;

  int level = pb::BOT_EXPERT;
  int pieces_per_minute = 60;
};

}  // namespace tenwide::ui
