#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <csignal>
#include <exception>
#include <memory>
#include <utility>

#include "client/cli/bot/engine_process.hpp"
#include "client/cli/bot/pilot.hpp"
#include "client/cli/command.hpp"
#include "client/cli/connection.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/values.hpp"

namespace tenwide::cli {
namespace {

/// How soon an interrupt is noticed.
constexpr Millis kLongestBotWait = 250;

struct BotOptions {
  client::Destination server;
  std::optional<text::Name> name;
  rules::Mode mode = rules::Mode::Classic;
  bot::Level level = bot::Level::Expert;
  std::optional<std::string> engine;
  int engine_timeout = 10;
  std::optional<std::string> room;
  double pieces_per_second = 3;
  std::int64_t pieces = 0;
  std::optional<std::int64_t> matches;

  [[nodiscard]] double interval_ms() const { return 1000 / pieces_per_second; }
};

std::atomic<bool> bot_interrupted = false;

/// The first interrupt ends the game in order. The second ends the program.
void catch_first_interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { bot_interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

std::unique_ptr<Brain> brain_for(const BotOptions& options) {
  using std::chrono::milliseconds;
  const auto half_a_beat = milliseconds(static_cast<int>(options.interval_ms() / 2));
  if (!options.engine) {
    return std::make_unique<LevelBrain>(
        options.level, bot::Budget{std::min<std::chrono::microseconds>(bot::Budget().time, half_a_beat)});
  }
  return start_engine({.command = *options.engine,
                       .mode = options.mode,
                       .patience = std::chrono::seconds(options.engine_timeout),
                       .warm_up = std::min(milliseconds(100), half_a_beat)});
}

class BotRun {
 public:
  /// The engine starts first, so that one which does not work takes no seat.
  explicit BotRun(const BotOptions& options)
      : options_(options),
        brain_(brain_for(options)),
        connection_(options.server, {.name = options.name, .bot = true, .unpause_on_resume = true}),
        session_(connection_.session()) {}

  void run() {
    catch_first_interrupt();
    if (options_.room) {
      session_.join_room(*options_.room, true, options_.mode);
    } else {
      session_.play(options_.mode);
    }
    while (await_game()) {
      play_game();
      ++played_;
      // A match can go on for long after this bot is out of it.
      if (!options_.room || model().table->result) connection_.report_saving();
      if (engine_fault_) break;
    }
    session_.leave();
    if (engine_fault_) std::rethrow_exception(engine_fault_);
  }

 private:
  [[nodiscard]] const client::Model& model() const { return connection_.model(); }

  /// Whether the bot has a seat in a game that it has not played.
  [[nodiscard]] bool seated() const {
    return session_.own_board() != nullptr && model().table->game_id != game_id_;
  }

  [[nodiscard]] bool wants_a_game() const {
    if (bot_interrupted) return false;
    if (played_ == 0) return true;
    if (!options_.room) return false;
    if (options_.matches) return *options_.matches == 0 || played_ < *options_.matches;
    return options_.pieces == 0 && model().room &&
           !std::ranges::all_of(model().room->state.members(),
                                [](const auto& member) { return member.bot(); });
  }

  void wait_and_update(Millis most) {
    session_.wait(std::min(most, kLongestBotWait));
    connection_.update();
    if (model().activity == client::Activity::Idle) throw std::runtime_error("the server ended the game");
    if (bot_interrupted && model().link.state != client::LinkState::Online) {
      throw std::runtime_error("interrupted while the link was down");
    }
  }

  bool await_game() {
    while (wants_a_game()) {
      if (seated()) return true;
      if (model().room) keep_ready(*model().room);
      wait_and_update(kLongestBotWait);
    }
    return false;
  }

  void keep_ready(const client::RoomView& room) {
    constexpr Millis kBetweenRequests = 500;
    if (!std::exchange(announced_, true)) {
      note(fmt::format("ready in the {} room {}", name_of(*wire::from_wire(room.state.mode())),
                       room.state.name()));
    }
    const bool ready = std::ranges::any_of(room.state.members(), [&](const auto& member) {
      return member.id() == room.own_member && member.ready();
    });
    if (ready || room.state.phase() == pb::PHASE_PLAYING || client::steady_now() < next_request_) return;
    session_.set_ready(true);
    next_request_ = client::steady_now() + kBetweenRequests;
  }

  /// Plays until the server says that the game is over, and prints its last board.
  void play_game() {
    game_id_ = model().table->game_id;
    Pilot pilot(session_, *brain_, options_.interval_ms(), options_.pieces);
    while (true) {
      if (!model().table || model().table->game_id != game_id_) {
        throw std::runtime_error("the match ended while the link was down");
      }
      const client::Table& table = *model().table;
      const auto& board = table.seats[*table.own_seat].board;
      if (board && (board->over() || table.result)) {
        print_board(*board);
        brain_->game_over();
        return;
      }
      if (bot_interrupted) pilot.resign();
      wait_and_update(fly(pilot));
    }
  }

  Millis fly(Pilot& pilot) {
    try {
      return pilot.fly(client::steady_now());
    } catch (const EngineError&) {
      engine_fault_ = std::current_exception();
      pilot.resign();
      return 0;
    }
  }

  const BotOptions& options_;
  std::unique_ptr<Brain> brain_;
  Connection connection_;
  client::Session& session_;
  std::string game_id_;
  std::int64_t played_ = 0;
  bool announced_ = false;
  Millis next_request_ = 0;
  std::exception_ptr engine_fault_;
};

template <typename Number>
auto number_from(Number least, Number most) {
  return [=](const std::string& typed) {
    Number number{};
    const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), number);
    const bool valid =
        error == std::errc() && end == typed.data() + typed.size() && number >= least && number <= most;
    return valid ? std::optional(number) : std::nullopt;
  };
}

std::optional<std::string> unless_blank(const std::string& typed) {
  return text::trimmed(typed).empty() ? std::nullopt : std::optional(typed);
}

}  // namespace

void add_bot(CLI::App& app) {
  constexpr std::int64_t kBillion = 1'000'000'000;
  CLI::App& command = add_command(app, "bot", "Let a bot play on a server, and print its last board",
                                  {"bot --name Robo --level master --mode sprint --pps 10",
                                   "bot --name Robo --mode versus --room lobby --connect example.org",
                                   "bot --name Visitor --mode versus --engine ./my-engine --pieces 500"});
  const auto options = std::make_shared<BotOptions>();
  add_name_option(command, "--name", options->name, "The bot's name, which its first use on a server claims")
      ->required();
  add_server_options(command, options->server);
  add_mode_option(command, options->mode);
  auto* level = add_parsed(command, "--level", options->level, bot::level_from_name,
                           "it must be novice, expert or master", "novice, expert (the default) or master")
                    ->type_name("LEVEL");
  auto* engine = add_parsed(command, "--engine", options->engine, unless_blank, "it must be a command",
                            "A shell command for an outside bot that speaks TBP")
                     ->type_name("COMMAND")
                     ->excludes(level);
  add_parsed(command, "--engine-timeout", options->engine_timeout, number_from(1, 600),
             "it must be a whole number from 1 to 600",
             "How long the engine may take over an answer (default 10)")
      ->type_name("SECONDS")
      ->needs(engine);
  add_parsed(command, "--pps", options->pieces_per_second, number_from(0.1, 1000.0),
             "it must be a number from 0.1 to 1000",
             "Pieces a second (default 3), as far as the server's limit on keys allows")
      ->type_name("N");
  add_parsed(command, "--pieces", options->pieces, number_from<std::int64_t>(1, kBillion),
             "it must be a whole number from 1 to 1000000000", "Resign after this many pieces")
      ->type_name("N");
  auto* room = add_parsed(command, "--room", options->room, unless_blank, "it must be a room's name or code",
                          "Join this room, or make it in --mode if there is none")
                   ->type_name("NAME");
  add_parsed(command, "--matches", options->matches, number_from<std::int64_t>(0, kBillion),
             "it must be a whole number from 0 to 1000000000",
             "Leave the room after this many; 0 stays for ever. Otherwise it plays again while a person is "
             "there, unless --pieces is given")
      ->type_name("N")
      ->needs(room);
  command.callback([options] {
    if (options->room && !rules::rules_of(options->mode).playable_in_rooms()) {
      throw CLI::ValidationError("--mode", "a room plays classic or versus");
    }
    BotRun(*options).run();
  });
}

}  // namespace tenwide::cli
