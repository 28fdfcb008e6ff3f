#include "client/ui/screens/room_page.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/invite.hpp"
#include "client/ui/screens/results.hpp"
#include "client/ui/screens/room_state.hpp"
#include "client/ui/screens/rule_words.hpp"
#include "client/ui/screens/rules_form.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

bool opponent_has_left(const pb::Room& state) {
  return state.quick() && state.members_size() < 2;
}

bool has_space(const pb::Room& state) {
  return !state.quick() && std::cmp_less(state.members_size(), state.capacity());
}

bool another_is_ready(const client::RoomView& room) {
  return std::ranges::any_of(room.state.members(), [&](const pb::Room::Member& member) {
    return member.id() != room.own_member && member.ready() && !member.away();
  });
}

bool all_in_one_team(const pb::Room& state) {
  std::uint32_t team = 0;
  for (const pb::Room::Member& member : state.members()) {
    if (member.sitting_out()) continue;
    if (team != 0 && team != member.team()) return false;
    team = member.team();
  }
  return team != 0;
}

/// To be added to a line. Empty unless the player is ready and waits for a turn.
std::string place_in_queue(const client::RoomView& room) {
  int place = 0;
  for (const pb::Room::Member& member : room.state.members()) {
    place += member.queued() ? 1 : 0;
    if (member.queued() && member.id() == room.own_member)
      return "  ·  " + tr("Your place in the queue: {}", place);
  }
  return "";
}

std::string room_note(const pb::Room& state) {
  std::string note = state.rated() ? tr("Rated") : "";
  if (state.spectators() > 0) add_phrase(note, tr("{} watching", state.spectators()));
  return note;
}

/// The spectator's screen stays until they have a name, in case they think better of it.
void take_a_place(Context& context) {
  when_free_to_play(context, [room = context.model().room->code_or_name()](Context& ready) {
    ready.pop();
    ready.session().join_room(room);
    ready.push(room_screen({}, room));
  });
}

/// Going back once only points at the way out, since a room is not always easy to get into again.
bool leave_button(DrawContext& context, Gui& gui, Rect rect) {
  bool leave = button(gui, "leave", rect, tr("Leave"), {.size = 13});
  if (!gui.take(Gesture::Kind::Back)) return leave;
  const std::string warning = tr("Go back again to leave the room.");
  if (gui.focused() == WidgetId{"leave"}) {
    leave = true;
    if (context.toast_text() == warning) context.queue([](Context& later) { later.toast_until = later.now; });
  } else if (!gui.shows_focus()) {
    context.queue([warning](Context& later) { later.toast(warning); });
  }
  gui.focus({"leave"});
  return leave;
}

}  // namespace

void ready_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room,
                  const std::string& label) {
  const pb::Room::Member* own = room.own();
  const bool ready = own != nullptr && own->ready();
  const std::string offer = opponent_has_left(room.state) ? tr("Next opponent") : label;
  if (button(gui, "ready", rect, ready ? tr("Not ready") : offer,
             {.primary = !ready && !waits_for_own_start(room),
              .preferred = true,
              .enabled = own != nullptr,
              .size = 13})) {
    context.queue([ready](Context& next) { next.session().set_ready(!ready); });
  }
}

bool waits_for_own_start(const client::RoomView& room) {
  return room.hosting() && room.state.start_held() && another_is_ready(room);
}

void start_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room) {
  if (button(gui, "start", rect, tr("Start"),
             {.primary = waits_for_own_start(room), .enabled = another_is_ready(room), .size = 13})) {
    context.queue([](Context& later) { later.session().start_match(); });
  }
}

std::string progress_of(DrawContext& context, const client::RoomView& room) {
  const auto& members = room.state.members();
  // A node that stops sends the result, and no news of the room after it.
  const bool ended = context.model().table && context.model().table->result;
  if (room.state.phase() == pb::PHASE_PLAYING) return ended ? "" : tr("A match is under way.");
  if (context.model().stops_at && !room.starts_at)
    return tr("The server is about to stop, so no match starts.");
  if (room.starts_at) {
    const Millis left = std::max<Millis>(*room.starts_at - context.now(), 0);
    context.redraw_in(left > 0 ? left % 1000 + 1 : 1000);
    const Millis seconds = (left + 999) / 1000;
    const pb::Room::Member* const own = room.own();
    const bool late = own != nullptr && !own->ready() && !own->sitting_out();
    return late ? tr("The match starts in {} s, without you unless you are ready.", seconds)
                : tr("The match starts in {} s.", seconds) + place_in_queue(room);
  }
  if (opponent_has_left(room.state)) {
    const bool searching = std::ranges::any_of(members, &pb::Room::Member::ready);
    return searching ? tr("Looking for an opponent…") : tr("The opponent has left.");
  }
  const auto players = members.size() - std::ranges::count_if(members, &pb::Room::Member::sitting_out);
  if (players < 2) return tr("Waiting for another player.");
  if (all_in_one_team(room.state)) return tr("Everyone is in the same team.");
  std::string line = tr("Ready: {} of {}", std::ranges::count_if(members, &pb::Room::Member::ready), players);
  if (room.state.start_held()) add_phrase(line, tr("The host starts the match."));
  return line + place_in_queue(room);
}

RoomPage::Navigation RoomPage::draw(DrawContext& context, Gui& gui, const client::RoomView& room,
                                    ChatBox& chat) {
  gui.set_inert(has_dialog());
  Canvas& canvas = gui.canvas;
  fit_to_phone(canvas);
  const pb::Room& state = room.state;
  Rect area = page(canvas, state.quick() ? tr("Quick match") : state.name(), 640, room_note(state));
  const Rect foot = footer(area);
  Rect status = area.cut_bottom(14, 6);
  if (state.has_set()) {
    canvas.text(canvas.wide() ? status.cut_left(area.w / 2, 12) : area.cut_bottom(18, 4),
                set_text(state.set()), {14, theme::kText, Align::Centre, true});
  }
  canvas.text(status, progress_of(context, room), {12, theme::kAccent, Align::Centre});

  Rect people = canvas.wide() ? area.cut_left(area.w / 2, 12) : Rect{};
  draw_rules(context, gui, area.cut_top(44, 6), room);
  const float head = canvas.touch() ? 34 : 24;
  if (!canvas.wide()) {
    // The chat has whatever room the members do not need.
    people = area.cut_top(std::min(head + 6 + MemberList::height(canvas, state), area.h - 130), 6);
  }
  draw_head_count(context, gui, people.cut_top(head, 6), room);
  chat.take_scrolling(gui, area);
  if (const pb::Room::Member* member = members_.draw(context, gui, people, room))
    dialogs_.open(context, RoomDialogs::Person{member->name(), member->id()});
  if (const auto speaker = chat.draw(context, gui, area, true))
    dialogs_.open(context, RoomDialogs::Person{*speaker});
  const Navigation navigation = draw_buttons(context, gui, foot, room);
  dialogs_.draw(context, gui, room);
  return navigation;
}

void RoomPage::draw_rules(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room) {
  const client::Model& model = context.model();
  const pb::Room& state = room.state;
  const bool linked = context.can_share_links() && !state.quick();
  const Rect invite = linked ? rect.cut_right(72, 6) : Rect{};
  if (row(gui, "rules", rect)) dialogs_.open_rules(context, room);
  const rules::SharedRuleset mode = model.modes.ruleset_of(state.mode_id());
  const bool editable = room.hosting() && model.server_has(pb::FEATURE_ROOM_RULES);
  Canvas& canvas = gui.canvas;
  Rect inside = rect.inset(10, 5);
  Rect first = inside.cut_top(19);
  canvas.text(first, title_of(*mode), {.size = 13, .bold = true});
  canvas.text(first, editable ? tr("Change rules ›") : tr("Rules ›"), {11, theme::kAccent, Align::Right});
  canvas.text(inside, describe_rules(*mode, state.rules()), {11, theme::kMuted});
  if (linked && invite_button(context, gui, invite, room)) dialogs_.open(context, RoomDialogs::Invitation{});
}

void RoomPage::draw_head_count(DrawContext& context, Gui& gui, Rect line, const client::RoomView& room) {
  const pb::Room& state = room.state;
  const Rect add_bot = room.hosting() ? line.cut_right(72, 6) : Rect{};
  if (!state.code().empty() &&
      button(gui, "code", line.cut_right(104, 6), tr("Code: {}", state.code()), {.size = 12})) {
    copy_and_say(context, gui, state.code(), tr("The code is on the clipboard."));
  }
  if (room.hosting() &&
      button(gui, "add_bot", add_bot, tr("Add bot"), {.enabled = has_space(state), .size = 12}))
    dialogs_.open(context, RoomDialogs::NewBot{});
  gui.canvas.text(line, tr("Players: {} / {}", state.members_size(), state.capacity()), {12, theme::kMuted});
}

RoomPage::Navigation RoomPage::draw_buttons(DrawContext& context, Gui& gui, Rect rect,
                                            const client::RoomView& room) {
  const bool member = room.own_member != 0;
  const bool playing =
      room.state.phase() == pb::PHASE_PLAYING || (room.state.phase() == pb::PHASE_COUNTDOWN && !member);
  const bool bound = room.in_rated_set();
  const bool may_join = !member && has_space(room.state);
  const int count =
      (bound ? 1 : 2) + (room.hosting() || playing ? 1 : 0) + ((member && !bound) || may_join ? 1 : 0);
  int index = 0;
  const auto next = [&] { return rect.column(index++, count, 6); };
  const bool leave = leave_button(context, gui, next());
  if (leave && bound) dialogs_.open(context, RoomDialogs::LeaveSet{});
  Navigation navigation = leave && !bound ? Navigation::Leave : Navigation::Stay;
  if (!bound && button(gui, "options", next(), tr("Options"), {.size = 13}))
    dialogs_.open(context, RoomDialogs::Options{});
  if (playing) {
    if (button(gui, "see", next(), tr("Watch"), {.size = 13})) navigation = Navigation::SeeMatch;
  } else if (room.hosting()) {
    start_button(context, gui, next(), room);
  }
  if (member && !bound) ready_button(context, gui, next(), room, tr("Ready"));
  if (may_join && button(gui, "join", next(), tr("Join"), {.primary = true, .size = 13}))
    context.queue(take_a_place);
  return navigation;
}

}  // namespace tenwide::ui
