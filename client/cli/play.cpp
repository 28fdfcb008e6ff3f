#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <memory>
#include <utility>
#include <variant>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/line_reader.hpp"
#include "common/script/script.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::cli {
namespace {

struct PlayOptions {
  client::Destination server;
  std::optional<text::Name> name;
  std::optional<text::Code> code;
  rules::ModeId mode;
  Linked linked;
  bool resume = false;
  bool bot = false;
};

struct Resign {};
/// An action, a wait, or resigning.
using PipeStep = std::variant<rules::Action, Millis, Resign>;

Millis wait_of(std::string_view word) {
  constexpr Millis kLongestWait = 3'600'000;
  Millis wait = -1;
  const char* const end = std::to_address(word.end());
  if (std::from_chars(std::to_address(word.begin()), end, wait).ptr != end || wait < 0 ||
      wait > kLongestWait) {
    throw std::invalid_argument("'wait' needs a whole number of milliseconds from 0 to 3600000");
  }
  return wait;
}

std::vector<PipeStep> steps_of(std::string_view line) {
  const std::vector<std::string_view> words = rules::script_words(line);
  std::vector<PipeStep> steps;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (const auto action = rules::action_from_name(words[at])) {
      steps.emplace_back(*action);
    } else if (equal_ignoring_case(words[at], "wait")) {
      steps.emplace_back(wait_of(++at < words.size() ? words[at] : ""));
    } else if (equal_ignoring_case(words[at], "resign")) {
      steps.emplace_back(Resign{});
    } else {
      throw std::invalid_argument(fmt::format(
          "unknown word '{}'; the words are left, right, cw, ccw, soft, drop, hold, flip, wait MS and resign",
          text::printable(words[at], 40)));
    }
  }
  return steps;
}

class PipeGame {
 public:
  explicit PipeGame(const PlayOptions& options)
      : connection_(options.server, {.name = options.name,
                                     .code = options.code,
                                     .bot = options.bot,
                                     .predict = false,
                                     .unpause_on_resume = true}),
        session_(connection_.session()) {
    const pb::Welcome welcome = *connection_.model().welcome;
    const bool waiting = welcome.has_resumable() && welcome.resumable().room().empty();
    if (options.resume && !waiting)
      throw std::runtime_error(welcome.name() + " has no game waiting on this server");
    if (options.resume) {
      session_.resume();
      return;
    }
    if (waiting && !welcome.resumable().connected()) {
      note(fmt::format(
          "{} had a game waiting (lines {}), which now ends as it stands; --resume would have continued it",
          welcome.name(), welcome.resumable().lines()));
    }
    session_.play(server_mode(session_.model().modes, options.mode)->id);
  }

  void run() {
    print_when_applied();
    std::string fault;
    while (!over() && fault.empty() && !input_ended_) {
      try {
        play_line();
      } catch (const std::logic_error& error) {
        fault = fmt::format("line {}: {}", line_, error.what());
        // A slip of the finger should not end a person's game.
        if (::isatty(STDIN_FILENO) != 0) note(std::exchange(fault, ""));
      }
    }
    // More than once only if the server loses the game's end in a crash.
    do {
      session_.resign();
      connection_.report_saving();
    } while (session_.model().table && !session_.model().table->result);
    if (!fault.empty()) throw std::runtime_error(fault);
  }

 private:
  [[nodiscard]] bool over() const { return session_.own_board() != nullptr && session_.own_board()->over(); }

  void play_line() {
    ++line_;
    connection_.until([this] { return over() || input_.ready(); }, STDIN_FILENO);
    if (!over()) {
      const auto line = input_.take();
      input_ended_ = !line;
      if (input_ended_) return;
      for (const PipeStep& step : steps_of(*line)) take(step);
    }
    print_when_applied();
  }

  /// The same mode has a flip on one server and none on an older one, which a script's author cannot see.
  void note_if_no_flip() {
    const rules::Board* const board = session_.own_board();
    if (board == nullptr || board->ruleset->allows(rules::Action::Flip) || std::exchange(flip_noted_, true))
      return;
    note(fmt::format("{} has no flip on this server, so that word does nothing", board->ruleset->id.key));
  }

  void take(const PipeStep& step) {
    if (const auto* const action = std::get_if<rules::Action>(&step)) {
      if (*action == rules::Action::Flip) note_if_no_flip();
      return session_.act(*action, client::steady_now());
    }
    await_applied();
    if (const auto* const wait = std::get_if<Millis>(&step)) {
      connection_.until_within(*wait, [this] { return over(); });
    } else {
      session_.resign();
      connection_.until([this] { return over(); });
    }
  }

  void await_applied() {
    connection_.until([this] {
      if (connection_.model().activity != client::Activity::Solo)
        throw std::runtime_error("the server ended the game");
      return session_.own_board() != nullptr && session_.settled() && !session_.paused();
    });
  }

  void print_when_applied() {
    await_applied();
    print_board(*session_.own_board());
  }

  BlockingSession connection_;
  client::Session& session_;
  LineReader input_;
  bool input_ended_ = false;
  bool flip_noted_ = false;
  int line_ = 0;
};

}  // namespace

void add_play(CLI::App& app) {
  CLI::App& command =
      add_command(app, "play", "Play over a pipe: a line of actions in, a board out",
                  {"play --name Ada < moves.txt", "play --name Ada --mode sprint --connect example.org",
                   "play --name Ada --resume", "play --name Ada --code 7GK2M-X9QDA"});
  command.footer(
      "The words are left, right, cw, ccw, soft, drop, hold, flip, wait MS and resign. At the end of input "
      "it "
      "resigns.\n\n" +
      command.get_footer());
  const auto options = std::make_shared<PlayOptions>();
  add_name_option(command, "--name", options->name, "Your name, which its first use on a server claims");
  add_code_option(command, options->code);
  add_server_options(command, options->server, &options->linked);
  add_mode_option(command, options->mode);
  command.add_flag("--resume", options->resume, "Continue the game that this name has waiting");
  command.add_flag("--bot", options->bot, "A program is playing: rank the game among bots");
  command.callback([options, &command] {
    settle_name(command, options->server, options->name, options->code);
    if (options->linked.room) note("this is a solo game; bot joins the link's room, and watch shows it");
    PipeGame(*options).run();
  });
}

}  // namespace tenwide::cli
