#include "client/ui/screens/room_dialogs.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/acts.hpp"
#include "client/ui/screens/invite.hpp"
#include "client/ui/screens/match_menu.hpp"
#include "client/ui/screens/room_editors.hpp"
#include "client/ui/screens/room_state.hpp"
#include "client/ui/screens/rule_words.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/wire/room_rules.hpp"

namespace tenwide::ui {
namespace {

constexpr float kRoomDialogWidth = 296;
constexpr float kRoomDialogRow = kButtonHeight + 6;

bool hosts_with_rules(const client::Model& model) {
  return model.room->hosting() && model.server_has(pb::FEATURE_ROOM_RULES);
}

/// For so many rows, and the one that closes the dialog.
float height_of_rows(int rows) {
  return static_cast<float>(rows) * kRoomDialogRow + kButtonHeight + 6;
}

int count_true(std::initializer_list<bool> flags) {
  return static_cast<int>(std::ranges::count(flags, true));
}

void team_choice(DrawContext& context, Gui& gui, Rect rect, const pb::Room::Member& member) {
  std::vector<std::string> names;
  for (std::uint32_t team = 1; team <= context.model().room->state.rules().teams(); ++team)
    names.push_back(team_name(team));
  int chosen = static_cast<int>(member.team()) - 1;
  const bool changed = choice(gui, "team", rect, names, chosen);
  gui.label(tr("Team"));
  if (changed)
    context.queue([id = member.id(), chosen](Context& next) { next.session().set_team(id, chosen + 1); });
  gui.canvas.outline(rect.inset(2).column(chosen, static_cast<int>(names.size()), 2), kRadius - 2, 1.5F,
                     theme::team_colour(chosen + 1));
}

}  // namespace

void RoomDialogs::open(DrawContext& context, Dialog dialog) {
  context.queue([this, dialog = std::move(dialog)](Context&) { dialog_ = dialog; });
}

void RoomDialogs::open_screen(DrawContext& context, RoomAbsence::Guard guard, Intent screen) {
  context.queue([this, guard, screen = std::move(screen)](Context& next) {
    close();
    absence_.begin(next, guard, screen);
  });
}

void RoomDialogs::open_rules(DrawContext& context, const client::RoomView& room) {
  if (!hosts_with_rules(context.model()) || in_play(context.model(), room.own_member))
    return open(context, RuleList{});
  open_screen(context, RoomAbsence::Guard::HoldStart,
              [](Context& next) { next.push(rules_screen(next.model())); });
}

void RoomDialogs::draw(DrawContext& context, Gui& gui, const client::RoomView& room) {
  if (const auto* person = std::get_if<Person>(&dialog_)) draw_person(context, gui, room, *person);
  if (std::holds_alternative<Invitation>(dialog_) && draw_invite_dialog(context, gui, room))
    open(context, {});
  if (std::holds_alternative<NewBot>(dialog_)) draw_bot_form(context, gui);
  if (std::holds_alternative<RuleList>(dialog_)) draw_rule_list(context, gui, room.state);
  if (std::holds_alternative<Options>(dialog_)) draw_options(context, gui, room);
  if (std::holds_alternative<EndMatch>(dialog_) && ask_to_end_match(context, gui)) open(context, {});
  if (std::holds_alternative<LeaveSet>(dialog_) && ask_to_leave_rated_set(context, gui)) open(context, {});
}

void RoomDialogs::close_button(DrawContext& context, Gui& gui, Rect rect) {
  if (button(gui, "cancel", rect.cut_bottom(kButtonHeight), tr("Close"), {.primary = true}) ||
      gui.take(Gesture::Kind::Back)) {
    open(context, {});
    gui.focus({});
  }
}

void RoomDialogs::draw_person(DrawContext& context, Gui& gui, const client::RoomView& room,
                              const Person& person) {
  const client::Model& model = context.model();
  const std::uint32_t id = person.member;
  const pb::Room::Member* member = find_member(room.state, id);
  const bool own = member != nullptr && id == room.own_member;
  const bool managed = member != nullptr && room.hosting();
  const bool team = (own || managed) && room.state.rules().teams() > 0 && seat_of(model, id) == nullptr;
  const bool handicap = managed && hosts_with_rules(model);
  const bool hand_over = handicap && !own && !member->bot() && !member->away();
  // The server lets nobody win by removing an opponent.
  const bool remove = managed && !own && !in_play(model, id);
  const bool report = !own && can_report(context, person.name);
  std::string facts = member != nullptr ? handicap_summary(wire::from_wire(member->handicap())) : "";
  if (facts.empty() && own && !team && !handicap) facts = tr("This is you.");

  const float words = facts.empty() ? 0 : gui.canvas.height_of(facts, kRoomDialogWidth - 32, 12) + kGap;
  Rect inside = dialog(gui, gui.canvas.area(), person.name,
                       words + height_of_rows(count_true({team, handicap, hand_over, !own, remove, report})),
                       kRoomDialogWidth);
  gui.canvas.paragraph(inside.cut_top(words), facts, {12, theme::kMuted, Align::Centre});
  const auto next = [&] { return inside.cut_top(kButtonHeight, kRoomDialogRow - kButtonHeight); };
  const auto close_and = [&](Intent intent) {
    open(context, {});
    gui.focus({});
    context.queue(std::move(intent));
  };
  if (team) team_choice(context, gui, next(), *member);
  if (handicap && button(gui, "handicap", next(), tr("Handicap…"))) {
    open_screen(context, RoomAbsence::Guard::HoldStart, [id](Context& later) {
      if (const auto* chosen = find_member(later.model().room->state, id))
        later.push(handicap_screen(*chosen));
    });
  }
  if (hand_over && button(gui, "hand_over", next(), tr("Make them the host")))
    close_and([id](Context& later) { later.session().hand_over(id); });
  const bool muted = model.muted.contains(person.name);
  if (!own && button(gui, "mute", next(), muted ? tr("Unmute") : tr("Mute for me")))
    close_and([name = person.name, muted](Context& later) { later.session().mute(name, !muted); });
  if (remove && button(gui, "remove", next(), tr("Remove from the room")))
    close_and([id](Context& later) { later.session().remove_member(id); });
  if (report && report_button(context, gui, next(), person.name, "")) open(context, {});
  close_button(context, gui, inside);
}

void RoomDialogs::draw_bot_form(DrawContext& context, Gui& gui) {
  Rect inside =
      dialog(gui, gui.canvas.area(), tr("Add bot"), BotForm::kHeight + 16 + kButtonHeight, kRoomDialogWidth);
  const Rect foot = inside.cut_bottom(kButtonHeight);
  bot_form_.draw(gui, inside);
  const bool cancel =
      button(gui, "cancel", foot.column(0, 2, kGap), tr("Cancel")) || gui.take(Gesture::Kind::Back);
  const bool add = button(gui, "add", foot.column(1, 2, kGap), tr("Add"), {.primary = true});
  if (add) context.queue([this](Context& next) { bot_form_.send(next.session()); });
  if (add || cancel) {
    open(context, {});
    gui.focus({"add_bot"});
  }
}

void RoomDialogs::draw_rule_list(DrawContext& context, Gui& gui, const pb::Room& room) {
  constexpr float kLine = 18;
  const rules::SharedRuleset mode = context.model().modes.ruleset_of(room.mode_id());
  const std::vector<RoomRule> listed = rules_of(*mode);
  Rect inside =
      dialog(gui, gui.canvas.area(), tr("Rules"),
             kLine * static_cast<float>(listed.size() + 1) + height_of_rows(0) + 6, kRoomDialogWidth);
  const auto show = [&](const std::string& title, const std::string& value, bool changed) {
    Rect line = inside.cut_top(kLine);
    line.cut_left(gui.canvas.text(line, title, {12, theme::kMuted}), kGap);
    gui.canvas.text(line, value, {12, changed ? theme::kAccent : theme::kText, Align::Right});
  };
  show(tr("Mode"), title_of(*mode), false);
  for (const RoomRule rule : listed) {
    const std::string value = value_of(rule, *mode, room.rules());
    show(title_of(rule), value, value != value_of(rule, *mode, {}));
  }
  close_button(context, gui, inside);
}

void RoomDialogs::draw_options(DrawContext& context, Gui& gui, const client::RoomView& room) {
  const client::Model& model = context.model();
  const pb::Room::Member* own = room.own();
  const bool may_sit = own != nullptr && !room.state.quick() && model.server_has(pb::FEATURE_ROOM_RULES);
  const bool host = hosts_with_rules(model);
  const bool may_end = host && room.state.phase() == pb::PHASE_PLAYING;
  Rect inside = dialog(gui, gui.canvas.area(), tr("Options"),
                       height_of_rows(1 + count_true({may_sit, host, may_end})), kRoomDialogWidth);
  const auto next = [&] { return inside.cut_top(kButtonHeight, kRoomDialogRow - kButtonHeight); };
  bool on = may_sit && own->sitting_out();
  if (may_sit && toggle(gui, "sit_out", next(), tr("Sit out"), on))
    context.queue(
        [on](Context& later) { on ? later.session().sit_out() : later.session().set_ready(false); });
  on = room.state.start_held();
  if (host && toggle(gui, "hold_start", next(), tr("Only the host starts matches"), on))
    context.queue([on](Context& later) { later.session().hold_start(on); });
  if (may_end && button(gui, "end_match", next(), tr("End the match…"))) open(context, EndMatch{});
  if (button(gui, "settings", next(), tr("Settings")))
    open_screen(context, RoomAbsence::Guard::SitOut, opening(settings_screen));
  close_button(context, gui, inside);
}

}  // namespace tenwide::ui
