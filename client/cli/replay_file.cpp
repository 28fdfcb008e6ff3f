#include "client/cli/replay_file.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "common/files/files.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"

namespace tenwide::cli {

void add_replay_file(CLI::App& command, ReplayChoice& choice) {
  command.add_option("FILE", choice.file, "The replay, or - for standard input")->required()->type_name("");
}

void add_seat_option(CLI::App& command, ReplayChoice& choice) {
  command.add_option("--seat", choice.seat, "Which player of a match, from 0")
      ->check(CLI::Range(0, static_cast<int>(rules::kMaxSeats) - 1))
      ->type_name("N");
}

pb::Replay verified_replay(const ReplayChoice& choice) {
  auto record = replay::from_file(files::read_bytes(choice.file, replay::kMaxFileBytes));
  if (!record) throw std::runtime_error(record.error().message);
  if (const auto games = replay::verify(record.value()); !games)
    throw std::runtime_error(games.error().message);
  if (const int last = record.value().seats_size() - 1; choice.seat > last) {
    throw std::runtime_error(
        fmt::format("the replay has no seat {}: its last seat is {}", choice.seat, last));
  }
  return std::move(record).value();
}

}  // namespace tenwide::cli
