#include <charconv>
#include <memory>

#include "client/cli/bot_run.hpp"
#include "client/cli/command.hpp"
#include "client/cli/joining.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::cli {
namespace {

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
                                   "bot --name Robo --connect 'http://192.168.1.5:10020/play#room=Lunch'",
                                   "bot --name Robo --quick --matches 0",
                                   "bot --name Visitor --mode versus --engine ./my-engine --pieces 500"});
  const auto options = std::make_shared<BotOptions>();
  add_name_option(command, "--name", options->name, "The bot's name, which its first use on a server claims");
  add_code_option(command, options->code);
  add_server_options(command, options->server, &options->linked);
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
  command.add_flag("--quick", options->quick, "Play quick matches, against whoever asks for one")
      ->excludes(room);
  add_parsed(command, "--matches", options->matches, number_from<std::int64_t>(0, kBillion),
             "it must be a whole number from 0 to 1000000000",
             "Stop after this many, through any restart of the server; 0 plays for ever, even alone. "
             "Otherwise it plays again while a person is "
             "in the room, unless --pieces is given")
      ->type_name("N");
  command.callback([options, &command] {
    settle_name(command, options->server, options->name, options->code);
    if (const auto& invited = options->linked.room) {
      if (!options->solo())
        throw CLI::ValidationError("--connect", "a link to a room excludes --room and --quick");
      options->room = invited->shown;
    }
    if (options->solo() && options->matches > 0) {
      throw CLI::ValidationError("--matches", "a number above 0 needs --room or --quick");
    }
    run_bot(*options);
  });
}

}  // namespace tenwide::cli
