#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "client/cli/bot/engine_process.hpp"
#include "client/cli/bot/move_chooser.hpp"
#include "client/cli/bot/tbp.hpp"
#include "common/bot/keys.hpp"
#include "common/rules/game.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::cli {
namespace {

using tbp::JsonValue;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kMostSuggestionsTried = 100;
/// An engine that has only just begun to search may have no move yet, so it is asked a few times.
constexpr int kMostEmptySuggestions = 5;
constexpr std::chrono::milliseconds kAfterEmptySuggestion{50};
constexpr int kMostFallbacksRunning = 10;

bool may_hold(const rules::Board& board) {
  return board.ruleset->allows(rules::Action::Hold) && !board.hold_used;
}

std::vector<tbp::SuggestedMove> well_formed(const JsonValue& moves) {
  std::vector<tbp::SuggestedMove> suggestions;
  for (std::size_t n = 0; n < std::min(moves.size(), kMostSuggestionsTried); ++n) {
    try {
      suggestions.push_back(tbp::SuggestedMove::from(moves[n]));
    } catch (const EngineForfeit&) {
      continue;  // A later one may do.
    }
  }
  return suggestions;
}

/// For a move that is not well formed, it throws that as the reason.
std::string why_impossible(const rules::Board& board, const JsonValue& move) {
  return fmt::format("suggested an impossible move: no keys lock {} (the piece in play is {})",
                     tbp::SuggestedMove::from(move).text(), letter_of(board.falling->piece));
}

/// An engine may count spins otherwise than our rules do, so any way into its cells is better than none.
std::optional<bot::Move> keys_for(const rules::Board& board, const tbp::SuggestedMove& suggested) {
  auto target = suggested.landing(bot::shapes_of(board.ruleset->mechanics));
  if (!target) return std::nullopt;
  const bool hold = target->piece != board.falling->piece;
  target->spin = suggested.spin;
  auto move = find_keys(board, hold, *target);
  for (const rules::Spin other : {rules::Spin::Full, rules::Spin::Mini, rules::Spin::None}) {
    target->spin = other;
    if (!move && other != suggested.spin) move = find_keys(board, hold, *target);
  }
  return move;
}

rules::Board with_piece_at_the_top(rules::Board board) {
  const rules::RotationSystem& rotation = board.ruleset->rotation();
  board.falling = rotation.spawn(board.falling->piece);
  board.lowest = rotation.bottom(*board.falling);
  board.rest_moves = board.turn_test = 0;
  return board;
}

/// What the engine expects after its move. It knows of no garbage.
tbp::EngineView view_after(rules::Board board, const bot::Move& move) {
  board.pending.clear();
  rules::Game game(std::move(board));
  for (const rules::Action action : move.actions) game.apply(action);
  return tbp::EngineView(game.board());
}

class Engine : public MoveChooser {
 public:
  explicit Engine(const EngineOptions& options)
      : process_(options.command, options.timeout), warm_up_(options.warm_up) {
    process_.expect(R"("info" message)");
    receive("info");
    agree_on_rules(options.dealing);
  }

  ~Engine() override { say_if_listening("quit"); }

  bool prepare(const rules::Board& board) override {
    agree_on_rules(board.ruleset->mechanics.dealing);  // A room may play other rules than were asked for.
    process_.expect("suggestion");
    bag_.see(board);
    tbp::EngineView view(board);
    // TBP cannot forbid a hold, but holding a piece for its twin changes nothing.
    if (!may_hold(board)) view.held = board.falling->piece;
    const bool restarted = bring_up_to(view);
    believed_ = std::move(view);
    return restarted;
  }

  bot::Move think(const rules::Board& board) override {
    prepare(board);
    const JsonValue moves = ask_for_moves();
    if (auto move = play_first_possible(board, moves)) {
      if (!may_hold(board)) believed_->held = board.falling->piece;
      fallbacks_ = 0;
      return *move;
    }
    // TBP cannot describe the classic rules, so an engine is not blamed for a move that needs the modern
    // ones.
    if (&board.ruleset->rotation() == &rules::kModernRotation || ++fallbacks_ > kMostFallbacksRunning) {
      throw EngineForfeit(why_impossible(board, moves[0]));
    }
    stop();
    return *choose_move(bot::Level::Novice, board);
  }

  void game_over() override {
    bag_ = {};
    fallbacks_ = 0;
    stop();
  }

 private:
  void stop() {
    if (std::exchange(believed_, std::nullopt)) say_if_listening("stop");
  }

  void send(const JsonValue& message) { process_.write_line(message.dump()); }
  void send_bare(std::string_view type) { send(JsonValue::object({{"type", type}})); }

  /// A game that is over is not spoilt by an engine that has gone.
  void say_if_listening(std::string_view type) noexcept {
    try {
      process_.expect("end");
      send_bare(type);
    } catch (const std::exception&) {
      believed_.reset();
    }
  }

  /// Messages of other types are passed over, as TBP asks.
  JsonValue receive(std::string_view type) {
    while (true) {
      const std::string line = process_.read_line();
      if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
      JsonValue message = JsonValue::parse(line, nullptr, false);
      const std::string its_type = tbp::word_at(message, "type");
      if (its_type == type) return message;
      if (its_type.empty())
        throw EngineError("wrote a line that is not a TBP message: " + text::printable(line, 80));
      if (its_type == "error")
        throw EngineError("reported an error: " + text::printable(tbp::word_at(message, "reason")));
    }
  }

  void agree_on_rules(rules::Dealing dealing) {
    if (std::exchange(dealing_, dealing) == dealing) return;
    process_.expect(R"("ready" message)");
    send(tbp::rules_message(dealing));
    receive("ready");
  }

  /// TBP has no message for garbage, so any surprise means starting again. Returns whether it did.
  bool bring_up_to(const tbp::EngineView& view) {
    if (believed_ && believed_->leads_to(view)) {
      for (std::size_t n = believed_->queue.size(); n < view.queue.size(); ++n)
        send(tbp::new_piece_message(view.queue[n]));
      return false;
    }
    if (believed_) send_bare("stop");
    send(tbp::start_message(view, *dealing_, bag_));
    ready_at_ = Clock::now() + warm_up_;
    return true;
  }

  /// Gives a list that is not empty.
  JsonValue ask_for_moves() {
    std::this_thread::sleep_until(ready_at_);
    for (int tries = 0; tries < kMostEmptySuggestions; ++tries) {
      if (tries > 0) std::this_thread::sleep_for(kAfterEmptySuggestion);
      send_bare("suggest");
      JsonValue suggestion = receive("suggestion");
      JsonValue& moves = suggestion["moves"];
      if (!moves.is_array()) throw EngineError(R"(sent a suggestion with no list of "moves")");
      if (!moves.empty()) return std::move(moves);
    }
    throw EngineForfeit("suggested no move, and so gives up");
  }

  /// Tells the engine which it is.
  std::optional<bot::Move> play_first_possible(const rules::Board& board, const JsonValue& moves) {
    const std::vector<tbp::SuggestedMove> suggestions = well_formed(moves);
    // The engine is not told how far the piece has fallen, so it is not blamed for that.
    for (const rules::Board& from : {board, with_piece_at_the_top(board)}) {
      for (const tbp::SuggestedMove& suggested : suggestions) {
        if (auto move = keys_for(from, suggested)) {
          send(tbp::play_message({suggested.at, move->spin}));
          ready_at_ = Clock::now() + warm_up_;
          believed_ = view_after(from, *move);
          return move;
        }
      }
    }
    return std::nullopt;
  }

  EngineProcess process_;
  std::chrono::milliseconds warm_up_;
  Clock::time_point ready_at_;
  std::optional<rules::Dealing> dealing_;  // As it was last told.
  tbp::BagCounter bag_;
  int fallbacks_ = 0;
  std::optional<tbp::EngineView> believed_;  // The engine's position, while it has one.
};

}  // namespace

std::unique_ptr<MoveChooser> start_engine(const EngineOptions& options) {
  return std::make_unique<Engine>(options);
}

}  // namespace tenwide::cli
