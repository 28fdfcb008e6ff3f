#include "client/cli/bot_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <exception>
#include <limits>
#include <memory>
#include <utility>

#include "client/cli/blocking_session.hpp"
#include "client/cli/bot/bot_driver.hpp"
#include "client/cli/bot/engine_process.hpp"
#include "common/wire/result.hpp"

namespace tenwide::cli {
namespace {

/// How soon an interrupt is noticed.
constexpr Millis kLongestBotWait = 250;
constexpr Millis kBetweenBotRequests = 500;

std::atomic<bool> bot_interrupted = false;

/// The first interrupt ends the game in order. The second ends the program.
void catch_first_interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { bot_interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

std::unique_ptr<MoveChooser> chooser_for(const BotOptions& options) {
  using std::chrono::milliseconds;
  const auto half_an_interval = milliseconds(static_cast<int>(options.interval_ms() / 2));
  if (!options.engine) {
    return std::make_unique<BuiltInChooser>(options.level, bot::Budget{std::min<std::chrono::microseconds>(
                                                               bot::Budget().time, half_an_interval)});
  }
  // The server is not known yet. The engine is told again if its game deals otherwise.
  const auto likely = options.quick ? modes::built_in().rated() : modes::built_in().find(options.mode);
  return start_engine({.command = *options.engine,
                       .dealing = likely ? (*likely)->mechanics.dealing : rules::Dealing::Bags,
                       .timeout = std::chrono::seconds(options.engine_timeout),
                       .warm_up = std::min(milliseconds(250), half_an_interval)});
}

rules::SharedRuleset checked_mode(const modes::Catalogue& server_modes, const BotOptions& options) {
  const rules::SharedRuleset mode = server_mode(server_modes, options.mode);
  if (options.room && !mode->playable_in_rooms()) {
    throw CLI::ValidationError("--mode", "a room plays " + modes::keys_of(server_modes.for_rooms(), "or"));
  }
  const auto rated = server_modes.rated();
  if (options.quick && !options.mode.key.empty() && rated && mode != *rated) {
    throw CLI::ValidationError("--mode", "a quick match plays " + (*rated)->id.key);
  }
  return mode;
}

client::SessionOptions session_options_for(const BotOptions& options) {
  client::SessionOptions session{
      .name = options.name, .code = options.code, .bot = true, .unpause_on_resume = true};
  if (options.matches == 0) session.reconnect_for = std::numeric_limits<Millis>::max() / 2;
  return session;
}

std::ptrdiff_t still_playing(const client::Table& table) {
  return std::ranges::count_if(table.seats,
                               [](const auto& seat) { return !seat.board || !seat.board->over(); });
}

std::string outcome_of(const pb::Result& result, std::size_t seat) {
  const pb::Standing& own = result.standings(static_cast<int>(seat));
  if (result.stopped()) return "the match was stopped";
  if (own.place() > 1)
    return fmt::format("lost the match, in place {} of {}", own.place(), result.standings_size());
  return wire::winning_seat(result) ? "won the match" : "drew the match";
}

class BotRun {
 public:
  /// The engine starts first, so that one which does not work takes no seat.
  explicit BotRun(const BotOptions& options)
      : options_(options),
        chooser_(chooser_for(options)),
        connection_(options.server, session_options_for(options)),
        session_(connection_.session()),
        mode_(checked_mode(connection_.model().modes, options)) {
    connection_.on_refusal([this](const pb::Refusal& refusal) { return can_retry_after(refusal); });
  }

  void run() {
    catch_first_interrupt();
    while (await_game()) {
      if (play_game()) {
        ++played_;
        report_result();
        while (end_was_lost() && play_game()) report_result();
      }
      chooser_->game_over();
      if (options_.solo()) session_.leave();
    }
    session_.leave();
    if (engine_fault_) std::rethrow_exception(engine_fault_);
  }

 private:
  [[nodiscard]] const client::Model& model() const { return connection_.model(); }

  /// Null once the latest game's table has gone.
  [[nodiscard]] const client::Table* table() const {
    return model().table && model().table->game_id == game_id_ ? &*model().table : nullptr;
  }

  /// Whether the bot has a seat in a game that it has not played.
  [[nodiscard]] bool seated() const { return session_.own_board() != nullptr && table() == nullptr; }

  [[nodiscard]] bool wants_a_game() const {
    if (bot_interrupted || engine_fault_) return false;
    if (played_ == 0) return true;
    if (options_.matches) return *options_.matches == 0 || played_ < *options_.matches;
    if (model().stops_at) return false;
    return options_.pieces == 0 && model().room &&
           !std::ranges::all_of(model().room->state.members(),
                                [](const auto& member) { return member.bot(); });
  }

  /// A restarted server has no rooms, and may not have its database yet. With --matches, the bot asks again.
  [[nodiscard]] bool can_retry_after(const pb::Refusal& refusal) {
    constexpr Millis kWhileStorageFails = 5000;
    // The server has announced it. A bot that has played its game has not failed.
    if (refusal.code() == pb::Refusal::DRAINING) return options_.matches || played_ > 0;
    const bool storage = refusal.code() == pb::Refusal::STORAGE_UNAVAILABLE;
    // It was getting ready in a room that the restart took away.
    if (refusal.code() == pb::Refusal::NOT_IN_ROOM) return options_.matches.has_value();
    if (!options_.matches || (!storage && refusal.code() != pb::Refusal::NOTHING_TO_RESUME)) return false;
    note(storage ? refusal.text() : "the server no longer has this bot's place");
    if (storage) next_request_ = client::steady_now() + kWhileStorageFails;
    return true;
  }

  void wait_and_update(Millis most) {
    client::wait_for(session_, std::min(most, kLongestBotWait));
    connection_.update();
  }

  bool await_game() {
    while (wants_a_game()) {
      if (seated()) return true;
      if (model().room) announce(model().room->state);
      if (model().stops_at && !options_.matches)
        throw std::runtime_error("no game can start before the server stops");
      if (!model().stops_at && client::steady_now() >= next_request_ && ask_to_play()) {
        next_request_ = client::steady_now() + kBetweenBotRequests;
      }
      wait_and_update(kLongestBotWait);
    }
    return false;
  }

  void announce(const pb::Room& room) {
    mode_ = model().modes.ruleset_of(room.mode_id());
    joined_by_code_ = !room.code().empty();
    if (std::exchange(announced_, room.name()) == room.name()) return;
    note(fmt::format("ready in the {} room {}", mode_->id.key, room.name()));
  }

  /// Returns whether there was anything to ask.
  bool ask_to_play() {
    const auto& room = model().room;
    // Not every server looks for a new opponent by itself.
    const bool deserted =
        options_.quick && room && room->state.members_size() < 2 && room->state.phase() == pb::PHASE_WAITING;
    if (room && !deserted) {
      const bool ready = std::ranges::any_of(room->state.members(), [&](const auto& member) {
        return member.id() == room->own_member && member.ready();
      });
      if (ready || room->state.phase() == pb::PHASE_PLAYING ||
          model().link.state != client::LinkState::Online)
        return false;
      session_.set_ready(true);
      return true;
    }
    if (!deserted && model().activity != client::Activity::Idle) return false;
    announced_.clear();
    if (options_.room) {
      // Making such a room again would list its code as a public room's name. A link may hold a code too.
      const bool must_exist = joined_by_code_ || options_.linked.room;
      session_.join_room(*options_.room, true, must_exist ? std::nullopt : std::optional(mode_->id));
    } else if (options_.quick) {
      session_.quick_match();
      note("waiting for a quick match");
    } else {
      session_.play(mode_->id);
    }
    return true;
  }

  /// Plays until the server says that the game is over, and prints its last board. Returns false if the game
  /// went while the link was down.
  bool play_game() {
    if (model().table->ruleset->has_unknown_mechanics) {
      session_.leave();
      throw std::runtime_error("this mode has rules that this version's bots do not know; update Tenwide");
    }
    game_id_ = model().table->game_id;
    BotDriver driver(session_, *chooser_, options_.interval_ms(), options_.pieces);
    while (table() != nullptr && table()->own_seat) {
      const auto& board = table()->seats[*table()->own_seat].board;
      if (board && (board->over() || table()->result)) {
        lost_ends_ = table()->lost_ends;
        print_board(*board);
        return true;
      }
      if (bot_interrupted) {
        if (model().link.state != client::LinkState::Online) {
          throw std::runtime_error("interrupted while the link was down");
        }
        driver.resign();
      }
      wait_and_update(drive(driver));
    }
    constexpr const char* kGone = "the game ended while the link was down";
    if (!options_.matches) throw std::runtime_error(kGone);
    note(kGone);
    return false;
  }

  Millis drive(BotDriver& driver) {
    try {
      return driver.drive(client::steady_now());
    } catch (const EngineForfeit& forfeit) {
      if (options_.solo() && !options_.matches) {
        engine_fault_ = std::current_exception();
      } else {
        note(fmt::format("{}; it forfeits this game", forfeit.what()));
      }
    } catch (const EngineError&) {
      engine_fault_ = std::current_exception();
    }
    driver.resign();
    return 0;
  }

  [[nodiscard]] bool end_was_lost() const { return table() != nullptr && table()->lost_ends > lost_ends_; }

  /// A match can go on for long after this bot is out of it, and a bot that is leaving does not wait for
  /// that.
  void report_result() {
    while (table() != nullptr && !table()->saving) {
      const bool online = model().link.state == client::LinkState::Online;
      if (bot_interrupted && !online) return;
      if (end_was_lost()) return;
      if (const auto rivals = still_playing(*table());
          rivals > 1 && table()->room_rules.teams() == 0 && !table()->result && !wants_a_game()) {
        const rules::Board& board = *table()->seats[*table()->own_seat].board;
        return note(fmt::format("lost the match, with {} of {} still in; lines {}, score {}", rivals,
                                table()->seats.size(), board.lines, board.score));
      }
      wait_and_update(kLongestBotWait);
    }
    if (table() == nullptr) return note("the result did not come before the link was lost");
    if (table()->result && table()->seats.size() > 1) note(outcome_of(*table()->result, *table()->own_seat));
    connection_.report_saving();
  }

  const BotOptions& options_;
  std::unique_ptr<MoveChooser> chooser_;
  BlockingSession connection_;
  client::Session& session_;
  rules::SharedRuleset mode_;  // The room's own, once it is known, for making the room again.
  std::string game_id_;
  int lost_ends_ = 0;  // Of that game, when it last ended.
  std::int64_t played_ = 0;
  std::string announced_;  // The room that it last said that it is in.
  bool joined_by_code_ = false;
  Millis next_request_ = 0;
  std::exception_ptr engine_fault_;
};

}  // namespace

void run_bot(const BotOptions& options) {
  BotRun(options).run();
}

}  // namespace tenwide::cli
