#include "client/ui/screens/room_page.hpp"

#include <algorithm>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/invite.hpp"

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
  draw_whole_name(canvas, line, member.name(), member.bot());
}

/// Returns whether Invite was pressed.
bool draw_room_facts(DrawContext& context, Gui& gui, Rect line, const client::RoomView& room) {
  const pb::Room& state = room.state;
  const bool linked = context.can_share_links() && !state.quick();
  const Rect link_place = linked ? line.cut_right(68, 4) : Rect{};
  if (!state.code().empty() &&
      button(gui, "code", line.cut_right(100, 4), tr("Code: {}", state.code()), {.size = 12})) {
    copy_and_say(context, gui, state.code(), tr("The code is on the clipboard."));
  }
  const bool inviting = linked && invite_button(context, gui, link_place, room);
  std::string facts = title_of(context.model(), state.mode_id()) +
                      fmt::format("  ·  {} / {}", state.members_size(), state.capacity());
  if (state.rated()) facts += "  ·  " + tr("Rated");
  if (state.spectators() > 0) facts += "  ·  " + tr("{} watching", state.spectators());
  gui.canvas.text(line, facts, {12, theme::kMuted});
  return inviting;
}

bool opponent_has_left(const pb::Room& state) {
  return state.quick() && state.members_size() < 2;
}

/// The server lets nobody win by removing an opponent.
bool can_remove(const client::Model& model, std::uint32_t id) {
  const pb::Room& state = model.room->state;
  const auto member = std::ranges::find(state.members(), id, &pb::Room::Member::id);
  if (!model.room->hosting() || member == state.members().end()) return false;
  if (state.phase() != pb::PHASE_PLAYING) return true;
  return model.table && std::ranges::none_of(model.table->seats, [&](const client::Seat& seat) {
           return seat.name == member->name() && !(seat.board && seat.board->over());
         });
}

bool another_is_ready(const client::RoomView& room) {
  return std::ranges::any_of(room.state.members(), [&](const pb::Room::Member& member) {
    return member.id() != room.own_member && member.ready() && !member.away();
  });
}

}  // namespace

void ready_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room,
                  const std::string& label) {
  const pb::Room::Member* own = room.own();
  const bool ready = own != nullptr && own->ready();
  const std::string offer = opponent_has_left(room.state) ? tr("Next opponent") : label;
  if (button(gui, "ready", rect, ready ? tr("Not ready") : offer,
             {.primary = !ready, .preferred = true, .enabled = own != nullptr, .size = 13})) {
    context.queue([ready](Context& next) { next.session().set_ready(!ready); });
  }
}

std::string progress_of(DrawContext& context, const client::RoomView& room) {
  if (room.state.phase() == pb::PHASE_PLAYING) return tr("A match is under way.");
  if (room.starts_at) {
    const Millis left = std::max<Millis>(*room.starts_at - context.now(), 0);
    context.redraw_in(left > 0 ? left % 1000 + 1 : 1000);
    return tr("The match starts in {} s.", (left + 999) / 1000);
  }
  if (opponent_has_left(room.state)) {
    const bool searching = std::ranges::any_of(room.state.members(), &pb::Room::Member::ready);
    return searching ? tr("Looking for an opponent…") : tr("The opponent has left.");
  }
  if (room.state.members_size() < 2) return tr("Waiting for another player.");
  return tr("Ready: {} of {}", std::ranges::count_if(room.state.members(), &pb::Room::Member::ready),
            room.state.members_size());
}

RoomPage::Navigation RoomPage::draw(DrawContext& context, Gui& gui, const client::RoomView& room,
                                    ChatBox& chat) {
  gui.set_inert(has_dialog());
  Canvas& canvas = gui.canvas;
  fit_to_phone(canvas);
  Rect area = page(canvas, room.state.quick() ? tr("Quick match") : room.state.name(), 640);
  const Rect foot = footer(area);
  canvas.text(area.cut_bottom(14, 6), progress_of(context, room), {12, theme::kAccent, Align::Centre});
  if (draw_room_facts(context, gui, area.cut_top(canvas.touch() ? 34 : 22, 6), room))
    queue_dialog(context, Invitation{});
  // A phone gives the chat whatever room the members do not need.
  const float needed =
      static_cast<float>(room.state.members_size()) * (canvas.finger_sized(28) + ScrollList::kRowGap);
  const float height = canvas.touch() ? std::min(needed, area.h * 0.45F) : area.h * 0.52F;
  const Rect members = canvas.wide() ? area.cut_left(area.w * 0.48F, 12) : area.cut_top(height, 6);
  chat.take_scrolling(gui, area);
  draw_members(context, gui, members, room);
  if (const auto speaker = chat.draw(context, gui, area, true)) queue_dialog(context, Person{*speaker});
  const Navigation navigation = draw_buttons(context, gui, foot, room);
  if (const auto* person = std::get_if<Person>(&dialog_)) draw_person(context, gui, *person);
  if (std::holds_alternative<NewBot>(dialog_)) draw_bot_form(context, gui);
  if (std::holds_alternative<Invitation>(dialog_) && draw_invite_dialog(context, gui, room))
    queue_dialog(context, {});
  return navigation;
}

void RoomPage::queue_dialog(DrawContext& context, Dialog dialog) {
  context.queue([this, dialog = std::move(dialog)](Context&) { dialog_ = dialog; });
}

void RoomPage::draw_members(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room) {
  for (const auto [index, line] :
       members_.lay_out(gui, rect, room.state.members_size(), gui.canvas.finger_sized(28))) {
    const pb::Room::Member& member = room.state.members(index);
    const bool own = member.id() == room.own_member;
    if (row(gui, "member", line, own) && !own) queue_dialog(context, Person{member.name(), member.id()});
    draw_member(gui.canvas, line.inset(11, 0), room, member, context.model().muted.contains(member.name()));
  }
}

RoomPage::Navigation RoomPage::draw_buttons(DrawContext& context, Gui& gui, Rect rect,
                                            const client::RoomView& room) {
  const bool playing = room.state.phase() == pb::PHASE_PLAYING ||
                       (room.state.phase() == pb::PHASE_COUNTDOWN && room.own_member == 0);
  const int count = 2 + (room.hosting() ? 1 : 0) + (room.hosting() || playing ? 1 : 0);
  int index = 0;
  const auto next = [&] { return rect.column(index++, count, 6); };
  Navigation navigation = Navigation::Stay;
  if (button(gui, "leave", next(), tr("Leave"), {.size = 13})) navigation = Navigation::Leave;
  if (gui.take(Gesture::Kind::Back)) {
    // Going back once only points at the way out, since a room is not always easy to get into again.
    const std::string warning = tr("Go back again to leave the room.");
    if (gui.focused() == WidgetId{"leave"}) {
      navigation = Navigation::Leave;
      if (context.toast_text() == warning)
        context.queue([](Context& later) { later.toast_until = later.now; });
    } else if (!gui.shows_focus()) {
      context.queue([warning](Context& later) { later.toast(warning); });
    }
    gui.focus({"leave"});
  }
  if (room.hosting()) {
    const bool space = std::cmp_less(room.state.members_size(), room.state.capacity());
    if (button(gui, "add_bot", next(), tr("Add bot"), {.enabled = space, .size = 13})) {
      queue_dialog(context, NewBot{});
    }
  }
  if (playing) {
    if (button(gui, "see", next(), tr("Watch"), {.size = 13})) navigation = Navigation::SeeMatch;
  } else if (room.hosting() &&
             button(gui, "start", next(), tr("Start"), {.enabled = another_is_ready(room), .size = 13})) {
    context.queue([](Context& later) { later.session().start_match(); });
  }
  ready_button(context, gui, next(), room, tr("Ready"));
  return navigation;
}

void RoomPage::draw_person(DrawContext& context, Gui& gui, const Person& person) {
  const bool muted = context.model().muted.contains(person.name);
  const bool removable = can_remove(context.model(), person.member);
  std::vector<std::string> answers{muted ? tr("Unmute") : tr("Mute")};
  if (removable) answers.push_back(tr("Remove from the room"));
  answers.push_back(tr("Cancel"));
  const int answer = ask(gui, person.name, "", answers);
  if (answer == 0)
    context.queue([person, muted](Context& next) { next.session().mute(person.name, !muted); });
  if (answer == 1 && removable)
    context.queue([person](Context& next) { next.session().remove_member(person.member); });
  if (answer >= 0) queue_dialog(context, {});
}

void RoomPage::draw_bot_form(DrawContext& context, Gui& gui) {
  Rect inside = dialog(gui, gui.canvas.area(), tr("Add bot"), BotForm::kHeight + 16 + kButtonHeight, 296);
  const Rect foot = inside.cut_bottom(kButtonHeight);
  bot_form_.draw(gui, inside);
  const bool cancel =
      button(gui, "cancel", foot.column(0, 2, kGap), tr("Cancel")) || gui.take(Gesture::Kind::Back);
  const bool add = button(gui, "add", foot.column(1, 2, kGap), tr("Add"), {.primary = true});
  if (add) context.queue([this](Context& next) { bot_form_.send(next.session()); });
  if (add || cancel) {
    queue_dialog(context, {});
    gui.focus({"add_bot"});
  }
}

}  // namespace tenwide::ui
