#include "client/ui/screens/personal_best.hpp"

#include <algorithm>
#include <utility>

#include "common/replay/performance.hpp"

namespace tenwide::ui {
namespace {

constexpr int kEighthEntry = 7;

std::int64_t ranked_value(const pb::Top::Entry& entry, const rules::Ruleset& ruleset) {
  return ruleset.ranked_by_time() ? entry.time_ms() : entry.score();
}

bool is_saved(const client::Table& table) {
  return table.saving && table.saving->state() == pb::Saving::SAVED;
}

}  // namespace

void PersonalBest::update(Context& context) {
  const client::Model& model = context.model();
  const rules::Board* board = context.session().own_board();
  if (!model.table || board == nullptr || model.table->ruleset->ranking == rules::Ranking::Rating) return;
  const client::Table& table = *model.table;
  if (table.game_id != game_id_) begin_game(context, table);
  take_answer(model, *table.ruleset);
  follow_download(context);

  const auto steps = static_cast<std::size_t>(replay::steps_to_goal(*board));
  if (std::exchange(steps_, steps) != steps) stepped_at_ = board->time;
  stale_ = stale_ || board->lines > 0 || board->over();
  if (is_saved(table) && !model.server_has(pb::FEATURE_PROFILES) && !marks_.eighth_known &&
      asked_ == Asked::Nothing) {
    context.session().request_top(table.ruleset->id, pb::VIEW_GAMES);
    asked_ = Asked::Top;
  }
}

void PersonalBest::begin_game(Context& context, const client::Table& table) {
  game_id_ = table.game_id;
  steps_ = 0;
  if (!std::exchange(stale_, false)) return;
  marks_ = {};
  if (context.model().server_has(pb::FEATURE_PROFILES)) {
    context.session().request_best(table.ruleset->id);
    asked_ = Asked::Best;
  } else {
    // Asking for another list first clears any old copy of this one.
    if (context.model().top) context.session().request_top(table.ruleset->id, pb::VIEW_BOTS);
    context.session().request_top(table.ruleset->id, pb::VIEW_GAMES, table.seats.front().name);
    asked_ = Asked::OwnTop;
  }
}

void PersonalBest::take_answer(const client::Model& model, const rules::Ruleset& ruleset) {
  if (asked_ == Asked::Best && model.best) return take_best(ruleset, *model.best);
  // The leaderboard's screen may have asked for another list meanwhile.
  const auto& top = model.top;
  if (!top || top->mode_id().key() != ruleset.id.key) return;
  if (asked_ == Asked::OwnTop && top->player() == model.table->seats.front().name) {
    pb::Best best;
    const auto first = std::ranges::find_if(top->entries(), [&](const pb::Top::Entry& entry) {
      return !entry.bot() && !entry.flagged() && entry.game_id() != game_id_;
    });
    if (first != top->entries().end()) {
      best.set_game_id(first->game_id());
      best.set_value(ranked_value(*first, ruleset));
    }
    take_best(ruleset, best);
  } else if (asked_ == Asked::Top && top->player().empty() && top->view() == pb::VIEW_GAMES) {
    asked_ = Asked::Nothing;
    marks_.eighth_known = true;
    if (top->entries_size() > kEighthEntry) marks_.eighth = ranked_value(top->entries(kEighthEntry), ruleset);
  }
}

void PersonalBest::take_best(const rules::Ruleset& ruleset, const pb::Best& best) {
  asked_ = Asked::Nothing;
  marks_.best_known = true;
  if (!best.game_id().empty()) marks_.best = best.value();
  if (std::exchange(best_game_, best.game_id()) == best.game_id()) return;
  splits_.clear();
  loader_.reset();
  if (marks_.best && !best.replay_gone() &&
      std::ranges::count(ruleset.statistics, rules::Statistic::Pace) > 0)
    loader_.emplace(best_game_);
}

void PersonalBest::follow_download(Context& context) {
  if (!loader_) return;
  if (const auto playback = loader_->poll(context)) {
    splits_ = replay::split_times(playback->replay());
    loader_.reset();
  } else if (!loader_->problem().empty()) {
    best_game_.clear();  // So the next game tries again.
    loader_.reset();
  }
}

PersonalBest::Marks PersonalBest::marks(const client::Model& model) const {
  if (!is_saved(*model.table) || !model.server_has(pb::FEATURE_PROFILES)) return marks_;
  const pb::Saving& saving = *model.table->saving;
  Marks marks{.best_known = true, .eighth_known = true};
  if (!saving.previous_best().game_id().empty()) marks.best = saving.previous_best().value();
  if (saving.has_eighth_value()) marks.eighth = saving.eighth_value();
  return marks;
}

std::optional<Millis> PersonalBest::pace() const {
  if (steps_ >= splits_.size()) return std::nullopt;
  return steps_ == 0 ? 0 : stepped_at_ - splits_[steps_];
}

}  // namespace tenwide::ui
