#include "client/ui/screens/invite.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

std::string invitation_to(const DrawContext& context, const client::RoomView& room) {
  return context.share_link({.room = room.code_or_name()}).value_or("");
}

float link_card_height(Canvas& canvas, const std::string& link, float width, float size) {
  return canvas.height_of(link, width - 16, size) + 14;
}

}  // namespace

bool invite_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room) {
  if (!button(gui, "invite", rect, tr("Invite"), {.size = 12})) return false;
  gui.copy(invitation_to(context, room));
  return true;
}

bool draw_invite_dialog(DrawContext& context, Gui& gui, const client::RoomView& room) {
  constexpr float kCodeSide = 180;
  Canvas& canvas = gui.canvas;
  const std::string link = invitation_to(context, room);
  const bool reachable = context.links_reach_others();
  std::string note = reachable
                         ? tr("The link is on the clipboard. It opens this room in a browser or in the game.")
                         : tr("The link is on the clipboard, but it works only on this computer.");
  if (context.model().welcome && context.model().welcome->is_private())
    note += "\n" + tr("This server is private, so it works only for members.");
  const bool beside = reachable && canvas.wide();
  const float column = 264;
  const float words = canvas.height_of(note, column, 12) + 2;
  const float buttons = canvas.finger_sized(kButtonHeight);
  float height = words + link_card_height(canvas, link, column, 12) + 2 * kGap + buttons;
  if (reachable) height = beside ? std::max(height, kCodeSide) : height + kCodeSide + kGap;
  Rect inside =
      dialog(gui, canvas.area(), tr("Invite"), height, column + 32 + (beside ? kCodeSide + 2 * kGap : 0));
  if (reachable)
    draw_qr_code(context, canvas,
                 beside ? inside.cut_left(kCodeSide, 2 * kGap) : inside.cut_top(kCodeSide, kGap), link);
  const Rect foot = inside.cut_bottom(buttons);
  cut_link_card(canvas, inside, link);
  canvas.paragraph(inside, note, {12, reachable ? theme::kMuted : theme::kAccent, Align::Centre});
  if (button(gui, "copy", foot.column(0, 2, kGap), tr("Copy link")))
    copy_and_say(context, gui, link, tr("The link is on the clipboard."));
  if (!button(gui, "back", foot.column(1, 2, kGap), tr("Done"), {.primary = true}) &&
      !gui.take(Gesture::Kind::Back)) {
    return false;
  }
  gui.focus({"invite"});
  return true;
}

void draw_qr_code(DrawContext& context, Canvas& canvas, Rect rect, const std::string& link) {
  const QrCode code = context.qr_code(link);
  if (code.side == 0) {
    context.redraw_in(100);
    return empty_state(canvas, rect, tr("Loading…"));
  }
  // A camera needs dark on light, this many modules of margin, and modules of equal size.
  constexpr int kMargin = 4;
  const auto across = static_cast<float>(code.side + 2 * kMargin);
  const float module = canvas.whole(std::min(rect.w, rect.h) / across);
  const Rect plate = canvas.aligned(rect.centred(module * across, module * across));
  canvas.rounded(plate, kRadius, rgb(0xFFFFFF));
  const auto offset = [module](int index) { return static_cast<float>(index + kMargin) * module; };
  for (int y = 0; y < code.side; ++y) {
    for (int x = 0; x < code.side; ++x) {
      if (code.dark(x, y))
        canvas.fill({plate.x + offset(x), plate.y + offset(y), module, module}, theme::kWell);
    }
  }
  canvas.note_text(plate, tr("A QR code of the link"));
}

void cut_link_card(Canvas& canvas, Rect& area, const std::string& link, float size) {
  const Rect plate = area.cut_top(link_card_height(canvas, link, area.w, size), kGap);
  canvas.rounded(plate, kRadius, theme::kWell);
  canvas.paragraph(plate.inset(8, 6), link, {size, theme::kText, Align::Centre});
}

}  // namespace tenwide::ui
