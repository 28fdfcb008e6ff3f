#include "client/ui/screens/title_lists.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "common/text/format.hpp"

namespace tenwide::ui {
namespace {

/// Lower than this, a list is one line under its heading.
constexpr float kLeastListHeight = 70;

/// Returns what is left under it.
Rect draw_list_heading(Canvas& canvas, Rect rect, Icon icon, Colour colour, const std::string& title,
                       const std::string& note) {
  Rect inside = rect.inset(10, 0);
  if (rect.h < kLeastListHeight) {
    inside = inside.moved(0, -1).centred(inside.w, note.empty() ? 18 : 31);
    draw_icon(canvas, inside.cut_left(15, 8), icon, colour);
    canvas.text(inside.cut_top(18), title, {.size = 13, .bold = true});
    canvas.text(inside, note, {10, theme::kMuted});
    return {};
  }
  inside = inside.inset(0, 7);
  Rect head = inside.cut_top(20, 4);
  draw_icon(canvas, head.cut_left(15, 7), icon, colour);
  head.cut_left(canvas.text(head, title, {.size = 14, .bold = true}), kGap);
  canvas.text(head, note, {11, colour, Align::Right});
  return inside;
}

std::string ranked_value(const rules::Ruleset& mode, const pb::Top::Entry& entry) {
  if (mode.ranking == rules::Ranking::ShortestTime) return text::duration_text(entry.time_ms());
  const bool by_lines = !mode.columns.empty() && mode.columns.front() == rules::Statistic::Lines;
  return grouped(by_lines ? entry.lines() : entry.score());
}

}  // namespace

rules::SharedRuleset mode_to_play(const DrawContext& context) {
  const modes::Catalogue& offered =
      context.model().modes.all().empty() ? modes::built_in() : context.model().modes;
  const auto last = offered.find({context.settings().last_mode});
  return last ? *last : offered.find({}).value_or(rules::SharedRuleset());
}

void TitleLists::update(Context& context) {
  // The title is not updated under another screen, where a game may have changed the lists.
  constexpr Millis kAbsence = 200;
  if (context.now > std::exchange(updated_at_, context.now) + kAbsence) top_due_ = games_due_ = 0;
  if (context.server.session() != nullptr) {
    glanced_ = false;
    ask_when_due(context);
  }
  if (context.services.local_server != nullptr) glance(context);
}

void TitleLists::ask_when_due(Context& context) {
  constexpr Millis kTopInterval = 30'000;
  constexpr Millis kGamesInterval = 5000;
  if (context.model().link.state != client::LinkState::Online || !context.has_focus) return;
  if (context.now >= top_due_) {
    top_due_ = context.now + kTopInterval;
    context.session().request_top(mode_to_play(DrawContext(context))->id, pb::VIEW_GAMES);
  }
  if (context.now >= games_due_ && context.server.address()) {
    games_due_ = context.now + kGamesInterval;
    context.session().request_games();
  }
}

void TitleLists::glance(Context& context) {
  constexpr Millis kPatience = 5000;
  LocalServer& server = *context.services.local_server;
  const bool wanted = context.server.session() == nullptr && !context.server.address();
  if (wanted && !std::exchange(glanced_, true)) {
    auto transport = server.begin_glance();
    if (!transport) return;
    const Millis now = context.services.system.now();
    glance_ = std::make_unique<client::Session>(client::SessionOptions(), std::move(transport), now);
    glance_->request_top(mode_to_play(DrawContext(context))->id, pb::VIEW_GAMES);
    glance_ends_ = now + kPatience;
    return;
  }
  if (!glance_) return;
  glance_->update(context.now);
  local_top_ = glance_->model().top;
  if (wanted && !local_top_ && context.now < glance_ends_) return;
  glance_.reset();
  server.end_glance();
  context.redraw_in(0);
}

const pb::Top* TitleLists::top_of(const DrawContext& context, const rules::Ruleset& mode) const {
  const auto fits = [&](const std::optional<pb::Top>& top) {
    return top && top->mode_id().key() == mode.id.key && top->mode_id().revision() == mode.id.revision &&
           top->view() == pb::VIEW_GAMES && top->player().empty() && top->limit() == 0;
  };
  if (fits(context.model().top)) return &*context.model().top;
  return !context.address() && glanced_ && fits(local_top_) ? &*local_top_ : nullptr;
}

void TitleLists::draw_top(const DrawContext& context, Canvas& canvas, Rect rect) const {
  constexpr int kPlaces = 8;
  const rules::SharedRuleset mode = mode_to_play(context);
  const pb::Top* top = top_of(context, *mode);
  const int known = top != nullptr ? top->entries_size() : 0;
  const std::string note =
      rect.h < kLeastListHeight && known > 0
          ? ranked_value(*mode, top->entries(0)) + "  ·  " + isolated(top->entries(0).name())
          : title_of(*mode);
  Rect rows = draw_list_heading(canvas, rect, Icon::Cup, theme::kAccent, tr("Leaderboard"), note);
  const float height = rows.h / kPlaces;
  for (int place = 0; place < kPlaces && height > 0; ++place) {
    Rect line = rows.cut_top(height);
    if (place % 2 == 0) canvas.rounded(line.inset(-4, 0), 4, theme::kWell.faded(0.3F));
    const Colour medal = place < 3 && place < known ? theme::kAccent : theme::kMuted;
    canvas.text(line.cut_left(14, 7), std::to_string(place + 1), {12, medal, Align::Centre, true});
    if (place >= known) {
      canvas.fill(line.cut_left(12).centred(12, 1), theme::kMuted.faded(0.4F));
      continue;
    }
    const pb::Top::Entry& entry = top->entries(place);
    line.cut_right(canvas.text(line, ranked_value(*mode, entry), {13, theme::kText, Align::Right, true}),
                   kGap);
    const bool own = context.player() && entry.name() == context.player()->shown;
    draw_whole_name(canvas, line, entry.name(), entry.bot(), {12, own ? theme::kAccent : theme::kText});
  }
}

void TitleLists::draw_live(const DrawContext& context, Canvas& canvas, Rect rect) {
  constexpr float kRow = 21;
  const client::Model& model = context.model();
  const bool known = context.address() && model.link.state == client::LinkState::Online && model.games &&
                     model.games->offset() == 0;
  const std::string count =
      known && model.games->total() > 0 ? tr("{} playing now", model.games->total()) : "";
  Rect rows = draw_list_heading(canvas, rect, Icon::Television, theme::kGood, tr("Watch"), count);
  if (!known || rows.h <= 0) return;
  if (model.games->entries().empty()) return empty_state(canvas, rows, tr("Nobody is playing just now."));
  for (const pb::Games::Entry& game : model.games->entries()) {
    if (rows.h < kRow) break;
    Rect line = rows.cut_top(kRow);
    canvas.rounded(line.cut_left(14, 7).centred(6, 6), 3, game.paused() ? theme::kMuted : theme::kGood);
    const Rect mode = line.cut_right(line.w * 0.3F, 4);
    draw_whole_name(canvas, line, game.name(), game.bot(), {.size = 12});
    canvas.text(mode, title_of(model, game.mode_id()), {11, theme::kMuted, Align::Right});
  }
}

}  // namespace tenwide::ui
