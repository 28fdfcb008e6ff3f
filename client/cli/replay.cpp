#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "client/cli/replay_file.hpp"
#include "common/files/files.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/values.hpp"

namespace tenwide::cli {
namespace {

struct ReplayOptions {
  client::Destination server;
  std::string game_id;
  std::string file;
};

template <typename T>
T value_or_throw(replay::Expected<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(result).value();
}

std::optional<std::string> parse_game_id(std::string_view typed) {
  const std::string game_id = text::to_hex(text::from_hex(text::trimmed(typed)).value_or(""));
  return wire::is_game_id(game_id) ? std::optional(game_id) : std::nullopt;
}

void get_replay(const ReplayOptions& options) {
  const auto game_id = parse_game_id(options.game_id);
  if (!game_id) {
    throw std::runtime_error(fmt::format("there is no replay of '{}': a game's id is 24 hexadecimal digits",
                                         text::printable(options.game_id, 40)));
  }
  BlockingSession connection(options.server);
  connection.session().download_replay(*game_id);
  const auto& download = connection.model().download;
  while (!download->done) {
    connection.await_answer([&, had = download->bytes.size()] { return download->bytes.size() > had; });
  }
  if (const auto record = replay::from_file(download->bytes); !record) {
    const auto& [fault, message] = record.error();
    // A newer replay is still worth having.
    if (fault != replay::Fault::NewerFormat && fault != replay::Fault::NewerRules)
      throw std::runtime_error(message);
    note(message);
  }
  if (options.file == "-") return print(download->bytes);
  files::replace_atomically(options.file, download->bytes);
}

void check_replay(const ReplayOptions& options) {
  const pb::Replay record =
      value_or_throw(replay::from_file(files::read_bytes(options.file, replay::kMaxFileBytes)));
  int seat = 0;
  for (const rules::Game& game : value_or_throw(replay::verify(record))) {
    const pb::Standing& standing = record.seats(seat++).standing();
    print_board(game.board());
    note(fmt::format("verified: {}, {}, lines {}, score {}, time {}{}", text::printable(standing.name(), 40),
                     game.board().ruleset->id.key, standing.lines(), standing.score(),
                     text::duration_text(standing.time_ms()),
                     record.seats_size() > 1 ? fmt::format(", place {}", standing.place()) : ""));
  }
}

}  // namespace

void add_replay(CLI::App& app) {
  constexpr std::string_view kGet = "replay get 5f0c2a9be1d74c08a3b6e912 best.twreplay";
  constexpr std::string_view kCheck = "replay check best.twreplay";
  CLI::App& command =
      *add_command(app, "replay", "Download or check a replay", {kGet, kCheck}).require_subcommand(1);
  const auto options = std::make_shared<ReplayOptions>();

  CLI::App& get = add_command(command, "get", "Download a game's replay", {kGet});
  get.add_option("ID", options->game_id, "The game's id, as 'top' shows it")->required()->type_name("");
  get.add_option("FILE", options->file, "Where to put it, or - for standard output")
      ->required()
      ->type_name("");
  add_server_options(get, options->server);
  get.callback([options] { get_replay(*options); });

  CLI::App& check = add_command(
      command, "check", "Play a replay, and print its last board (of a match, each seat's)", {kCheck});
  check.add_option("FILE", options->file, "The replay, or - for standard input")->required()->type_name("");
  check.callback([options] { check_replay(*options); });
  add_replay_review(command);
  add_replay_stats(command);
  add_replay_fumen(command);
}

}  // namespace tenwide::cli
