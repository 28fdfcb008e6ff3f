#include "client/ui/screens/announcements.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

constexpr Colour kAnnouncedFace = theme::deep(theme::kBot);

bool is_draining(const client::Model& model) {
  return model.stops_at && model.link.state == client::LinkState::Online;
}

/// Left of the field if there is room, since opponents are to its right. Otherwise it is a band under the
/// field or over it, or at worst the lower half of the classic panel's column. A touch screen's buttons
/// are under the field.
Rect clear_of_field(Rect area, Rect field, bool with_buttons) {
  constexpr float kHoldAndFigures = 80;
  constexpr float kLeastWidth = 110;
  constexpr float kLeastHeight = 15.5F;
  constexpr float kHighestBand = 54;
  const float left = field.x - area.x;
  const float over = field.y - area.y;
  const float under = area.bottom() - field.bottom();
  if (left >= kLeastWidth) return area.cut_left(std::clamp(left - kHoldAndFigures, kLeastWidth, 300.F));
  if (under >= kLeastHeight && (!with_buttons || over < kLeastHeight))
    return area.cut_bottom(std::min(under, kHighestBand));
  // The hold and the menu's button reach higher than the field.
  if (over >= kLeastHeight) return {field.x, area.y, field.w, std::min(over, kHighestBand)};
  return area.cut_right(std::min(area.right() - field.right() - 2, 300.F)).cut_bottom(area.h / 2);
}

/// Cuts a plate from the top of `room`, or its foot. Words that do not fit are shown a part at a time, and
/// `progress`, from 0 to 1, chooses the part.
void draw_announced(Canvas& canvas, Rect& room, bool at_foot, const std::string& words, float size,
                    float progress = 0) {
  const float line_height = size * 1.3F;
  const std::vector<std::string> lines = canvas.wrap(words, room.w - 12, size);
  const auto count = static_cast<int>(lines.size());
  const int most = std::min(count, static_cast<int>((room.h - 1) / line_height));
  if (most < 1) return;
  const int parts = (count + most - 1) / most;
  const int shown = (count + parts - 1) / parts;
  const float height = std::min(static_cast<float>(shown) * line_height + size * 0.6F, room.h);
  Rect plate = at_foot ? room.cut_bottom(height, 3) : room.cut_top(height, 3);
  if (count == 1) plate = plate.centred(canvas.width_of(words, size) + 20, height);
  canvas.rounded(plate, kRadius, kAnnouncedFace);
  canvas.outline(plate, kRadius, 1, theme::kBot);
  plate = plate.centred(plate.w - 8, static_cast<float>(shown) * line_height);
  const int first = static_cast<int>(progress * static_cast<float>(parts)) * shown;
  for (int line = first; line < std::min(first + shown, count); ++line) {
    canvas.text(plate.cut_top(line_height), lines[static_cast<std::size_t>(line)],
                {.size = size, .align = Align::Centre, .role = TextRole::Decoration});
  }
}

}  // namespace

std::string announcer(const std::string& name) {
  return name.empty() ? tr("Server") : tr("Moderator {}", isolated(name));
}

void draw_motd(const DrawContext& context, Canvas& canvas, Rect& area) {
  const std::string& motd = context.model().motd;
  if (motd.empty()) return;
  const float height = canvas.height_of(motd, area.w - 20, 11) + 10;
  // At the other end from the note on a first connection.
  const Rect plate = canvas.wide() ? area.cut_bottom(height, kGap) : area.cut_top(height, kGap);
  canvas.rounded(plate, kRadius, kAnnouncedFace.faded(0.7F));
  canvas.paragraph(plate.inset(10, 5), motd, {.size = 11, .align = Align::Centre});
}

void Announcements::update(Context& context) {
  constexpr Millis kShortest = 7000;
  // A Chinese character has three bytes, and takes about that much longer to read than a letter.
  constexpr Millis kPerByte = 60;
  // The title has it anyway.
  if (is_motd_ && (context.on_title() || context.embedded())) until_ = 0;
  if (context.now < until_ || context.server.session() == nullptr) return;
  const auto notice = context.session().take_notice();
  if (!notice) return;
  is_motd_ = notice->kind() == pb::Notice::MOTD;
  if (is_motd_ && std::exchange(last_motd_, notice->text()) == notice->text()) return;
  // It may have waited its turn for longer than the drain lasted.
  if (notice->kind() == pb::Notice::DRAINING && !is_draining(context.model())) return;
  words_ = notice->kind() == pb::Notice::DRAINING
               ? tr("Stopping soon. Games under way go on for now, but no new one starts.")
               : isolated(notice->text());
  words_ = tr("{}: {}", announcer(notice->name()), words_);
  from_ = context.now;
  until_ = from_ + kShortest + kPerByte * static_cast<Millis>(notice->text().size());
  context.redraw_in(0);
}

void Announcements::draw(DrawContext& context, Gui& gui, Rect& area) const {
  Canvas& canvas = gui.canvas;
  const std::optional<Rect> field = context.field_in(canvas);
  Rect room = canvas.area().inset(canvas.wide() ? 6 : 2, 2);
  const bool with_buttons = context.plays_by(client::TouchScheme::Buttons);
  // Over a menu it covers little more than the heading.
  room = field ? clear_of_field(room, *field, with_buttons)
               : room.centred(440, room.h).cut_top(canvas.wide() ? 70 : 86);
  const bool at_foot = room.y > canvas.area().h / 3;

  const Millis now = context.now();
  const bool speaking = now < until_ && !(is_motd_ && (context.on_title() || context.embedded()));
  if (is_draining(context.model()) && (!speaking || room.h >= 48)) {
    const Millis left = std::max<Millis>(*context.model().stops_at - now, 0);
    // It would be read out again for every second.
    canvas.note_text(room, tr("The server stops within {} min", left / kMinute + 1), TextRole::Status);
    draw_announced(canvas, room, at_foot, tr("Server stops in {}", clock_text(left + 999)), 9);
    context.redraw_in(left % 1000 + 1);
  }
  if (speaking) {
    canvas.note_text(room, words_, TextRole::Status);
    draw_announced(canvas, room, at_foot, words_, canvas.wide() ? 12 : 11,
                   static_cast<float>(now - from_) / static_cast<float>(until_ - from_));
    context.redraw_in(std::min<Millis>(until_ - now, 250));
  }
  if (!field && room.y > area.y) area.cut_top(room.y - area.y);
}

}  // namespace tenwide::ui
