#include "client/ui/screens/room_page.hpp"

#include <algorithm>
#include <ranges>

#include "client/ui/paint/seat_view.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

void draw_member(Canvas& canvas, Rect line, const client::RoomView& room, const pb::Room::Member& member,
                 bool muted) {
  const auto tag = [&](const std::string& label, Colour colour) {
    badge(canvas, line.cut_right(canvas.width_of(label, 10) + 8, 4), label, colour);
  };
  if (member.away()) {
    tag(tr("Away"), theme::kDanger);
  } else if (member.ready()) {
    tag(tr("Ready"), theme::kGood);
  }
  if (member.id() == room.state.host()) tag(tr("Host"), theme::kAccent);
  if (muted) tag(tr("Muted"), theme::kMuted);
  if (member.wins() > 0) tag(fmt::format("★ {}", member.wins()), theme::kText);
  draw_name(canvas, line, member.name(), member.bot());
}

void draw_room_facts(Context& context, Gui& gui, Rect line, const pb::Room& state) {
  if (!state.code().empty()) {
    if (button(gui, "code", line.cut_right(118, kGap), tr("Code: {}", state.code()), {.size = 12})) {
      gui.copy(state.code());
      context.toast(tr("The code is on the clipboard."));
    }
  }
  std::string facts =
      title_of(state.mode()) + fmt::format("  ·  {} / {}", state.members_size(), state.capacity());
  if (state.rated()) facts += "  ·  " + tr("Rated");
  if (state.spectators() > 0) facts += "  ·  " + tr("{} watching", state.spectators());
  gui.canvas.text(line, facts, {12, theme::kMuted});
}

}  // namespace

const pb::Room::Member* own_member_of(const client::RoomView& room) {
  const auto& members = room.state.members();
  const auto found = std::ranges::find(members, room.own_member, &pb::Room::Member::id);
  return found == members.end() ? nullptr : &*found;
}

void ready_button(Context& context, Gui& gui, Rect rect, const client::RoomView& room,
                  const std::string& label) {
  const pb::Room::Member* own = own_member_of(room);
  const bool ready = own != nullptr && own->ready();
  if (button(gui, "ready", rect, ready ? tr("Not ready") : label,
             {.primary = !ready, .preferred = true, .enabled = own != nullptr, .size = 13})) {
    context.session().set_ready(!ready);
  }
}

std::string progress_of(Context& context, const client::RoomView& room) {
  if (room.state.phase() == pb::PHASE_PLAYING) return tr("A match is under way.");
  if (room.starts_at) {
    const Millis left = std::max<Millis>(*room.starts_at - context.now, 0);
    context.redraw_in(left > 0 ? left % 1000 + 1 : 1000);
    return tr("The match starts in {} s.", (left + 999) / 1000);
  }
  if (room.state.members_size() < 2) return tr("Waiting for another player.");
  return tr("Ready: {} of {}", std::ranges::count_if(room.state.members(), &pb::Room::Member::ready),
            room.state.members_size());
}

RoomPage::Wish RoomPage::draw(Context& context, Gui& gui, const client::RoomView& room) {
  gui.set_inert(person_ || ordering_bot_);
  Rect area = page(gui.canvas, room.state.quick() ? tr("Quick match") : room.state.name(), 640);
  const Rect foot = footer(area);
  gui.canvas.text(area.cut_bottom(14, 6), progress_of(context, room), {12, theme::kAccent, Align::Centre});
  draw_room_facts(context, gui, area.cut_top(22, 6), room.state);
  const Rect members =
      gui.canvas.wide() ? area.cut_left(area.w * 0.48F, 12) : area.cut_top(area.h * 0.52F, 6);
  draw_members(context, gui, members, room);
  draw_chat(context, gui, area, room);
  const Wish wish = draw_buttons(context, gui, foot, room);
  if (person_) draw_person(context, gui, room);
  if (ordering_bot_) draw_bot_order(context, gui);
  return wish;
}

void RoomPage::draw_members(Context& context, Gui& gui, Rect rect, const client::RoomView& room) {
  for (const auto [index, line] : pager_.lay_out(gui, rect, room.state.members_size(), 28)) {
    const pb::Room::Member& member = room.state.members(index);
    const bool own = member.id() == room.own_member;
    if (row(gui, "member", line, own) && !own) person_ = {member.name(), member.id()};
    draw_member(gui.canvas, line.inset(11, 0), room, member, context.model().muted.contains(member.name()));
  }
}

void RoomPage::draw_chat(Context& context, Gui& gui, Rect rect, const client::RoomView& room) {
  constexpr float kSize = 12;
  constexpr float kLine = kSize * Canvas::kLineSpacing;
  Canvas& canvas = gui.canvas;
  const Rect entry = rect.cut_bottom(30, 4);
  card(canvas, rect);
  Rect lines = rect.inset(8, 4);
  if (room.chat.empty()) empty_state(canvas, rect, tr("No messages yet."));
  for (const client::ChatLine& said : room.chat | std::views::reverse) {
    if (lines.h < kLine) break;
    const float indent = std::min(canvas.width_of(said.name, kSize), lines.w * 0.4F) + 8;
    Rect block = lines.cut_bottom(std::min(canvas.height_of(said.text, lines.w - indent, kSize), lines.h), 1);
    const Rect speaker = block.cut_left(indent).cut_top(kLine);
    const bool own = context.model().welcome && said.name == context.model().welcome->name();
    const Gui::State state = own ? Gui::State{} : gui.widget("speaker", speaker);
    if (state.hovered || state.focused) canvas.rounded(speaker.moved(-4, 0), 4, theme::kHover);
    if (state.activated) person_ = {said.name};
    canvas.text({speaker.x, speaker.y, speaker.w - 6, speaker.h}, said.name,
                {kSize, own ? theme::kAccent : theme::kGood});
    canvas.paragraph(block, said.text, {.size = kSize});
  }
  if (text_field(gui, "message", entry, message_, tr("Say something")) &&
      !text::trimmed(message_.text()).empty()) {
    context.session().say(message_.text());
    message_.set("");
  }
}

RoomPage::Wish RoomPage::draw_buttons(Context& context, Gui& gui, Rect rect, const client::RoomView& room) {
  const bool playing = room.state.phase() == pb::PHASE_PLAYING;
  const int count = 2 + (room.hosting() ? 1 : 0) + (room.hosting() || playing ? 1 : 0);
  int index = 0;
  const auto next = [&] { return rect.column(index++, count, 6); };
  Wish wish = Wish::Stay;
  if (button(gui, "leave", next(), tr("Leave"), {.size = 13})) wish = Wish::Leave;
  if (gui.take(Gesture::Kind::Back)) {
    // Going back once only points at the way out, since a room is not always easy to get into again.
    if (playing) wish = Wish::SeeMatch;
    if (!playing && gui.focused() == WidgetId{"leave"}) wish = Wish::Leave;
    gui.focus({"leave"});
  }
  if (room.hosting()) {
    const bool space = std::cmp_less(room.state.members_size(), room.state.capacity());
    ordering_bot_ |= button(gui, "add_bot", next(), tr("Add bot"), {.enabled = space, .size = 13});
  }
  if (playing) {
    if (button(gui, "see", next(), tr("Watch"), {.size = 13})) wish = Wish::SeeMatch;
  } else if (room.hosting() && button(gui, "start", next(), tr("Start"), {.size = 13})) {
    context.session().start_match();
  }
  ready_button(context, gui, next(), room, tr("Ready"));
  return wish;
}

void RoomPage::draw_person(Context& context, Gui& gui, const client::RoomView& room) {
  const Person person = *person_;
  const bool muted = context.model().muted.contains(person.name);
  const bool removable = room.hosting() && person.member != 0;
  std::vector<std::string> answers{muted ? tr("Unmute") : tr("Mute")};
  if (removable) answers.push_back(tr("Remove from the room"));
  answers.push_back(tr("Cancel"));
  const int answer = ask(gui, person.name, "", answers);
  if (answer == 0) context.session().mute(person.name, !muted);
  if (answer == 1 && removable) context.session().remove_member(person.member);
  if (answer >= 0) person_.reset();
}

void RoomPage::draw_bot_order(Context& context, Gui& gui) {
  Rect inside = dialog(gui, gui.canvas.area(), tr("Add bot"), BotOrder::kHeight + 16 + kButtonHeight, 296);
  const Rect foot = inside.cut_bottom(kButtonHeight);
  order_.draw(gui, inside);
  const bool cancel =
      button(gui, "cancel", foot.column(0, 2, kGap), tr("Cancel")) || gui.take(Gesture::Kind::Back);
  const bool add = button(gui, "add", foot.column(1, 2, kGap), tr("Add"), {.primary = true});
  if (add) order_.send(context.session());
  if (add || cancel) {
    ordering_bot_ = false;
    gui.focus({"add_bot"});
  }
}

}  // namespace tenwide::ui
