#include "client/ui/screens/act_dialogs.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr float kActDialogWidth = 304;
constexpr float kActFieldHeight = 32;
constexpr float kActFieldGap = 6;
/// 0 is no end.
constexpr std::array<std::uint64_t, 5> kSanctionMinutes{10, 60, 1440, 10'080, 0};

bool has_duration(Act act) {
  return act == pb::Moderate::MUTE || act == pb::Moderate::BAN || act == pb::Moderate::BAN_ADDRESS;
}

bool has_text(Act act) {
  return has_duration(act) || act == kReportAct || act == pb::Moderate::SAY || act == pb::Moderate::KICK ||
         act == pb::Moderate::REMOVE_GAME || act == pb::Moderate::CLOSE_ROOM;
}

std::string subject_for(Act act, const ListRow& row) {
  switch (act) {
    case pb::Moderate::BAN_ADDRESS:
    case pb::Moderate::UNBAN_ADDRESS: return row.address();
    case pb::Moderate::CLOSE_ROOM: return row.room();
    case pb::Moderate::APPROVE:
    case pb::Moderate::REMOVE_GAME:
    case pb::Moderate::RESTORE_GAME: return row.game_id();
    case pb::Moderate::DISMISS: return std::to_string(row.id());
    default: return row.name();
  }
}

float height_in_act_dialog(Canvas& canvas, const std::string& words, float most) {
  return words.empty() ? 0 : std::min(canvas.height_of(words, kActDialogWidth - 32, 12), most) + kGap;
}

}  // namespace

bool ActDialogs::is_menu() const {
  return request_->act >= pb::Moderate::LIST_ONLINE && request_->act <= pb::Moderate::LIST_ACTS;
}

void ActDialogs::update(Context& context) {
  auto asked = std::exchange(context.act_request, std::nullopt);
  const client::Session* session = context.server.session();
  // A match that begins needs the keys.
  if (session == nullptr || context.top().playing()) return request_.reset();
  if (asked) open(context, std::move(*asked));
  const client::Model& model = session->model();
  if (request_ && request_->act != kReportAct && !model.rights.moderator()) request_.reset();
  if (!request_ || !waiting_) return;
  if (!is_menu()) {
    if (model.act_answer) take_answer(context, *model.act_answer);
    return;
  }
  if (!model.listed || model.listed->act() != pb::Moderate::LIST_ONLINE) return;
  for (ListRow online : model.listed->rows()) {
    if (online.name() != request_->row.name()) continue;
    online.set_game_id(request_->row.game_id());
    request_->row = std::move(online);
  }
}

void ActDialogs::open(Context& context, ActRequest request) {
  const Act act = request.act;
  const std::string subject = subject_for(act, request.row);
  // Someone who was met outside the list is looked up in it, for their address and their room.
  waiting_ = act == pb::Moderate::LIST_ONLINE && !subject.empty() && request.row.address().empty();
  if (waiting_) {
    pb::Moderate list;
    list.set_act(act);
    list.set_subject(subject);
    context.session().moderate(list);
  }
  request_ = std::move(request);
  // An address may be widened to a range.
  typed_ = has_duration(act) && (subject.empty() || act == pb::Moderate::BAN_ADDRESS);
  subject_.set(subject);
  reason_.set("");
  duration_ = act == pb::Moderate::MUTE ? 1 : 2;
  problem_ = act == kReportAct && context.model().welcome->name().empty()
                 ? tr("You are only watching. Come back with a name to report.")
                 : "";
  context.redraw_in(0);
}

void ActDialogs::send(Context& context) {
  const Act act = request_->act;
  const std::string reason = text::trimmed(reason_.text());
  waiting_ = true;
  problem_.clear();
  if (act == kReportAct)
    return context.session().report(request_->row.name(), request_->row.game_id(), reason);
  pb::Moderate message;
  message.set_act(act);
  message.set_subject(text::trimmed(subject_.text()));
  message.set_text(reason);
  if (has_duration(act)) message.set_for_ms(kSanctionMinutes[static_cast<std::size_t>(duration_)] * kMinute);
  context.session().moderate(message);
}

void ActDialogs::take_answer(Context& context, const pb::ServerMessage& answer) {
  waiting_ = false;
  context.redraw_in(0);
  if (answer.has_refusal()) {
    problem_ = answer.refusal().code() == pb::Refusal::TIMED_OUT
                   ? tr("The connection was lost, so it may or may not have been done.")
                   : explain(answer.refusal());
    return;
  }
  const Act act = std::exchange(request_, std::nullopt)->act;
  context.toast(act == kReportAct ? tr("Thank you. The moderators have your report.")
                                  : tr("Done: {}", words_of(act).title));
  context.top().acted(context, act);
}

void ActDialogs::draw(DrawContext& context, Gui& gui) {
  is_menu() ? draw_menu(context, gui) : draw_form(context, gui);
}

void ActDialogs::cancel_button(DrawContext& context, Gui& gui, Rect rect, const std::string& label) {
  // Where nothing is typed, a second Enter must not do the deed.
  const bool first = is_menu() || !has_text(request_->act);
  if (button(gui, "cancel", rect, label, {.preferred = first}) || gui.take(Gesture::Kind::Back))
    context.queue([this](Context&) { request_.reset(); });
}

void ActDialogs::draw_menu(DrawContext& context, Gui& gui) {
  Canvas& canvas = gui.canvas;
  const auto& [list, row] = *request_;
  const std::vector<Act> acts = acts_for(list, row);
  const std::string details = details_of(list, row, list == pb::Moderate::LIST_ONLINE ? "  ·  " : "\n");
  const float words = height_in_act_dialog(canvas, details, 190);
  const std::string subject = subject_of(row);
  Rect inside =
      dialog(gui, canvas.area(), subject.empty() ? tr("Moderation") : subject,
             words + height_of_act_buttons(canvas, acts.size()) + kButtonHeight + 6, kActDialogWidth);
  Rect foot = inside.cut_bottom(kButtonHeight);
  canvas.paragraph(inside.cut_top(words), details, {12, theme::kMuted, Align::Centre});
  draw_act_buttons(context, gui, inside, acts, row);
  // Watching would take the moderator out of a room.
  const bool can_watch = context.model().activity == client::Activity::Idle && !row.name().empty() &&
                         (row.activity() == "solo" || row.activity() == "room");
  if (can_watch && button(gui, "watch", foot.cut_right(foot.w / 2 - 3, 6), tr("Watch"))) {
    context.queue([this](Context& next) {
      const ListRow watched = std::exchange(request_, std::nullopt)->row;
      next.push(watch_screen({.player = watched.name(), .room = watched.room()}));
    });
  }
  cancel_button(context, gui, foot, tr("Close"));
}

void ActDialogs::draw_form(DrawContext& context, Gui& gui) {
  Canvas& canvas = gui.canvas;
  const auto& [act, row] = *request_;
  const auto [title, effect] = words_of(act);
  std::string subject = act == pb::Moderate::CLOSE_ROOM ? row.room() : subject_of(row);
  const bool of_game = act == kReportAct || act == pb::Moderate::APPROVE || act == pb::Moderate::REMOVE_GAME;
  if (of_game && !row.game_id().empty())
    subject = row.name().empty() ? tr("This game") : tr("This game of {}", isolated(subject));
  const float head = typed_ || subject.empty() ? 0 : 24;
  const std::string& message = problem_.empty() ? effect : problem_;
  const float words = height_in_act_dialog(canvas, message, 102);
  const int fields = (typed_ ? 1 : 0) + (has_text(act) ? 1 : 0) + (has_duration(act) ? 1 : 0);
  Rect inside =
      dialog(gui, canvas.area(), title,
             head + words + static_cast<float>(fields) * (kActFieldHeight + kActFieldGap) + kButtonHeight + 6,
             kActDialogWidth);
  const Rect foot = inside.cut_bottom(kButtonHeight);
  if (head > 0) canvas.text(inside.cut_top(head - 4, 4), subject, {15, theme::kAccent, Align::Centre, true});
  canvas.paragraph(inside.cut_top(words), message,
                   problem_.empty() ? TextStyle{12, theme::kMuted, Align::Centre}
                                    : TextStyle{12, theme::kDanger, Align::Centre, false, TextRole::Status});
  bool go = draw_fields(gui, inside);
  cancel_button(context, gui, foot.column(0, 2, kGap), tr("Cancel"));
  const bool unfilled =
      typed_ ? subject_.characters().empty() : act == pb::Moderate::SAY && reason_.characters().empty();
  const bool ready = !waiting_ && !unfilled;
  go |= button(gui, "confirm", foot.column(1, 2, kGap), title, {.primary = true, .enabled = ready});
  if (go && ready) context.queue([this](Context& next) { send(next); });
}

bool ActDialogs::draw_fields(Gui& gui, Rect inside) {
  const Act act = request_->act;
  const auto next = [&] { return inside.cut_top(kActFieldHeight, kActFieldGap); };
  bool entered = false;
  if (typed_) {
    entered =
        text_field(gui, "subject", next(), subject_,
                   act == pb::Moderate::BAN_ADDRESS ? tr("An address or a range") : tr("A player's name"),
                   subject_for(act, request_->row).empty());
  }
  if (has_text(act)) {
    entered |= text_field(gui, "reason", next(), reason_,
                          act == pb::Moderate::SAY ? tr("Write a message") : tr("Reason (optional)"), true);
  }
  if (has_duration(act)) {
    choice(gui, "duration", next(), {tr("10 min"), tr("1 hour"), tr("1 day"), tr("1 week"), tr("No end")},
           duration_);
    gui.label(tr("For how long"));
  }
  return entered;
}

}  // namespace tenwide::ui
