#include <unistd.h>

#include <memory>
#include <utility>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "common/rules/board_text.hpp"

namespace tenwide::cli {
namespace {

struct WatchOptions {
  client::Destination server;
  std::optional<text::Name> player;
  Linked linked;
  bool wait = false;
};

/// Prints each board that differs from the one before: over it on a terminal, and after it anywhere else.
class BoardDisplay {
 public:
  void show(const client::Seat& seat, const std::string& announcement) {
    if (std::exchange(paused_, seat.paused) != seat.paused && paused_ && !terminal_)
      note("the game is paused");
    std::string text = rules::board_text(*seat.board);
    if (terminal_) text = in_place(text + seat.name + (paused_ ? " (paused)\n" : "\n"));
    if (text == shown_) return;
    print(terminal_ && shown_.empty() ? kClearScreen + text : text);
    shown_ = std::move(text);
    // The board has just wiped it.
    if (terminal_ && !announcement.empty() && ::isatty(STDERR_FILENO) != 0) note(announcement);
  }

 private:
  static constexpr const char* kClearScreen = "\x1b[2J";

  /// From the top left, clearing the rest of each line and then of the screen.
  static std::string in_place(std::string_view text) {
    std::string drawn = "\x1b[H";
    for (const char c : text) drawn += c == '\n' ? std::string_view("\x1b[K\n") : std::string_view(&c, 1);
    return drawn + "\x1b[J";
  }

  bool terminal_ = ::isatty(STDOUT_FILENO) != 0;
  bool paused_ = false;
  std::string shown_;
};

/// In a room, the player's seat if one is named, and otherwise the first.
std::size_t seat_to_follow(const client::Table& table, const WatchOptions& options) {
  if (!options.linked.room || !options.player) return table.followed_seat.value_or(0);
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
    const auto name = text::parse_name(table.seats[seat].name);
    if (name && name->key == options.player->key) return seat;
  }
  throw std::runtime_error(options.player->shown + " is not in that room's match");
}

void watch_player(const WatchOptions& options) {
  BlockingSession connection(options.server, {});
  if (options.linked.room) {
    connection.session().watch_room(options.linked.room->shown);
  } else {
    connection.session().watch(options.player->shown, options.wait);
  }
  const auto& table = connection.model().table;
  connection.until([&] { return table.has_value(); });

  const std::string game_id = table->game_id;
  const std::size_t followed = seat_to_follow(*table, options);
  BoardDisplay display;
  connection.until([&] {
    if (!table || table->game_id != game_id)
      throw std::runtime_error("the game ended while the link was down");
    const client::Seat& seat = table->seats[followed];
    if (seat.board) display.show(seat, connection.last_announcement());
    return table->result || (seat.board && seat.board->over());
  });
}

}  // namespace

void add_watch(CLI::App& app) {
  CLI::App& command = add_command(app, "watch", "Follow a player's game to its end",
                                  {"watch Ada --connect example.org", "watch Ada --wait > boards.txt",
                                   "watch --connect 'http://192.168.1.5:10020/play#room=Lunch'"});
  const auto options = std::make_shared<WatchOptions>();
  add_name_option(command, "NAME", options->player, "The player, unless the link names a player or a room")
      ->type_name("");
  add_server_options(command, options->server, &options->linked);
  command.add_flag("--wait", options->wait, "If the player has no game, wait for one");
  command.callback([options] {
    if (!options->player) options->player = options->linked.watch;
    if (!options->player && !options->linked.room) throw CLI::RequiredError("NAME");
    watch_player(*options);
  });
}

}  // namespace tenwide::cli
