#include "server/hall/bot_player.hpp"

#include <algorithm>
#include <array>

#include "common/wire/frame.hpp"
#include "common/wire/values.hpp"

namespace tenwide::hall {

BotPlayer::BotPlayer(Context& context, BotQuestions& questions, Table& table, std::size_t seat,
                     BotSettings settings)
    : context_(context),
      questions_(questions),
      table_(table),
      seat_(seat),
      settings_(settings),
      drop_at_(context.now),
      timer_(context.timers, [this] { act(); }) {
  table_.seat(seat_).on_change = [this] {
    if (board().locks != asked_at_lock_) timer_.set(context_.now);
  };
  timer_.set(context_.now);
}

BotPlayer::~BotPlayer() {
  if (request_id_) questions_.erase(*request_id_);
}

void BotPlayer::answered(std::span<const rules::Action> actions) {
  questions_.erase(*request_id_);
  request_id_.reset();
  if (table_.over() || board().over()) return;
  if (board().locks != asked_at_lock_ || board().falling != asked_from_) return think();

  if (!actions.empty() && actions.back() == rules::Action::Drop) actions = actions.first(actions.size() - 1);
  timer_.set(drop_at_);
  send(actions, board().time);
  table_.set_trail(seat_, 0);
}

void BotPlayer::act() {
  if (request_id_ || table_.over() || board().over()) return;
  if (board().locks == asked_at_lock_) return send(std::array{rules::Action::Drop}, std::nullopt);
  // A piece that locked early by itself is paid for by waiting longer with the next.
  drop_at_ = std::clamp(drop_at_ + settings_.piece_interval, context_.now,
                        context_.now + 2 * settings_.piece_interval);
  think();
}

void BotPlayer::think() {
  asked_at_lock_ = board().locks;
  asked_from_ = board().falling;
  request_id_ = ++context_.last_request_id;
  questions_[*request_id_] = this;
  // While it thinks, a bot has the same trail that a client may ask for.
  table_.set_trail(seat_, wire::kLongestTrail);
  context_.host.ask_bot({*request_id_, settings_.level, board()});
}

void BotPlayer::send(std::span<const rules::Action> actions, std::optional<Millis> stamp) {
  pb::Inputs inputs;
  for (const rules::Action action : actions) {
    pb::Input& input = *inputs.add_inputs();
    input.set_action(wire::to_wire(action));
    if (stamp) input.set_stamp_ms(*stamp);
    if (action == rules::Action::Drop) input.set_aim(board().aim);
  }
  table_.play(seat_, inputs);
}

}  // namespace tenwide::hall
