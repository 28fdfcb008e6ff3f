#include "client/ui/screens/last_result.hpp"

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/replay_view.hpp"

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
  if (const auto file = download_ ? download_->poll(context) : std::nullopt) {
    take_file(context, std::exchange(download_, std::nullopt)->game_id(), *file);
  }
  if (const auto loaded = loading_ ? loading_->poll() : std::nullopt) {
    take_replay(*loaded);
    context.redraw_in(0);
  }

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
  if (table_ || download_ || loading_ || !problem_.empty()) return;
  download_.emplace(game_id);
  update(context);
}

void LastResult::save_replay() {
  if (!table_) return;
  download_.emplace(table_->game_id);
  saving_ = true;
}

bool LastResult::refused(const pb::Refusal& refusal) {
  return download_ && download_->refused(refusal);
}

bool LastResult::has_replay() const {
  if (table_->result->stopped()) return false;
  const pb::Standing& first = table_->result->standings(0);
  return table_->seats.size() > 1 || first.lines() > 0 || first.ending() != pb::ENDING_RESIGNED;
}

void LastResult::take_file(Context& context, const std::string& game_id, const OrError<std::string>& file) {
  const auto* const bytes = std::get_if<std::string>(&file);
  context.redraw_in(0);
  if (std::exchange(saving_, false)) {
    report_saving(context, bytes != nullptr ? context.services.replays.save(game_id, *bytes) : file);
  } else if (bytes != nullptr) {
    loading_ = context.services.replays.load_bytes(*bytes);
  } else {
    problem_ = std::get<ServiceError>(file).text;
  }
}

void LastResult::take_replay(const LoadedReplay& loaded) {
  loading_.reset();
  if (const auto* playback = std::get_if<std::unique_ptr<replay::Playback>>(&loaded)) {
    table_ = table_at_end_of(**playback);
  } else if (const auto* fault = std::get_if<replay::Fault>(&loaded)) {
    problem_ = explain(*fault);
  } else {
    problem_ = std::get<ServiceError>(loaded).text;
  }
}

}  // namespace tenwide::ui
