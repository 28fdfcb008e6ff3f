#include "client/ui/screens/last_result.hpp"

#include <utility>

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

client::Table table_at_end_of(replay::Playback& playback) {
  playback.seek(playback.duration());
  const pb::Replay& replay = playback.replay();
  client::Table table{.game_id = replay.game_id(),
                      .ruleset = playback.games().front().board().ruleset,
                      .practice = replay.practice(),
                      .result = pb::Result()};
  for (const rules::Game& game : playback.games()) {
    const pb::Standing& standing = replay.seats(static_cast<int>(table.seats.size())).standing();
    table.seats.push_back({.name = standing.name(),
                           .bot = standing.bot(),
                           .board = game.board(),
                           .team = standing.team(),
                           .ruleset = game.board().ruleset});
    *table.result->add_standings() = standing;
  }
  return table;
}

}  // namespace

void LastResult::update(Context& context) {
  if (loader_) follow_loader(context);
  const client::Model& model = context.model();
  if (!model.table) return;
  if (table_ && table_->game_id != model.table->game_id) {
    if (context.now < kept_until_) return;
    table_.reset();
    room_.reset();
  }
  if (!model.table->result) return;
  if (!table_) {
    table_ = model.table;
    fields_until_ = context.now + kLingerTime;
    // A player who starts afresh every few seconds could otherwise never be seen playing.
    kept_until_ = has_replay() || table_->seats.size() > 1 ? fields_until_ + kTimeToRead : context.now;
  }
  // The wins are counted a moment after the result.
  if (model.room && (!room_ || room_->matches() != model.room->state.matches())) room_ = model.room->state;
}

void LastResult::look_up(Context& context, const std::string& game_id) {
  if (table_ || loader_ || !problem_.empty()) return;
  loader_.emplace(game_id);
  update(context);
}

void LastResult::save_replay() {
  if (!table_) return;
  loader_.emplace(table_->game_id);
  saving_ = true;
}

void LastResult::refused(const pb::Refusal& refusal) {
  if (loader_) loader_->refused(refusal);
}

bool LastResult::has_replay() const {
  if (table_->result->stopped()) return false;
  const pb::Standing& first = table_->result->standings(0);
  return table_->seats.size() > 1 || first.lines() > 0 || first.ending() != pb::ENDING_RESIGNED;
}

void LastResult::follow_loader(Context& context) {
  const auto playback = loader_->poll(context);
  if (saving_ ? loader_->downloading() : !playback && loader_->problem().empty()) return;
  if (std::exchange(saving_, false)) {
    loader_->save(context);
  } else if (playback) {
    table_ = table_at_end_of(*playback);
  } else {
    problem_ = loader_->missing() ? tr("This game is not being played, and the server has no replay of it.")
                                  : loader_->problem();
  }
  loader_.reset();
}

}  // namespace tenwide::ui
