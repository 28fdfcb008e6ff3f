#include "server/store/replays.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/store/results.hpp"

namespace tenwide::store {
namespace {

/// Part of the schema: `replays` has a file's first part, and `replay_parts` the rest.
constexpr std::size_t kPartBytes = std::size_t{64} << 10;

void store_later_parts(Database& database, RowId game, std::string_view file) {
  for (std::size_t start = kPartBytes; start < file.size(); start += kPartBytes) {
    database.run("INSERT INTO replay_parts VALUES (?, ?, ?)", game, start,
                 Blob{file.substr(start, kPartBytes)});
  }
}

/// The whole parts that hold the bytes from `start`, where one begins, up to `end`.
std::string joined_parts(Database& database, RowId game, std::size_t start, std::size_t end) {
  std::string bytes;
  if (start == 0) {
    Rows first = database.query("SELECT file FROM replays WHERE game = ?", game);
    if (first.next()) bytes = first.bytes(0);
  }
  Rows later = database.query(
      "SELECT bytes FROM replay_parts WHERE game = ? AND start >= ? AND start < ? ORDER BY start", game,
      start, end);
  while (later.next()) bytes += later.bytes(0);
  return bytes;
}

}  // namespace

void store_replay(Database& database, RowId game, std::string_view file) {
  database.run("INSERT INTO replays VALUES (?, ?)", game, Blob{file.substr(0, kPartBytes)});
  store_later_parts(database, game, file);
}

std::optional<std::string> stored_replay(Database& database, RowId game) {
  const auto size = replay_size(database, game);
  if (!size) return std::nullopt;
  return joined_parts(database, game, 0, *size);
}

std::optional<std::int64_t> replay_size(Database& database, RowId game) {
  static const std::string sql = fmt::format("SELECT {} FROM replays WHERE game = ?", kReplaySizeSql);
  return database.number(sql.c_str(), game);
}

ReplayFound replay_part(Database& database, const FindReplay& request) {
  const auto game = game_by_id(database, request.game_id);
  const auto size = game ? replay_size(database, *game) : std::nullopt;
  if (!size) return {request.request_id, ReplayFound::Outcome::Missing};
  const auto total = static_cast<std::uint32_t>(*size);
  const std::uint32_t offset = std::min(request.offset, total);
  const std::uint32_t length = std::min(request.most, total - offset);
  const std::size_t skipped = offset % kPartBytes;
  const std::string parts = joined_parts(database, *game, offset - skipped, std::size_t{offset} + length);
  // An operator may have removed the game since its size was read.
  if (parts.size() < skipped + length) return {request.request_id, ReplayFound::Outcome::Missing};

  ReplayFound found{request.request_id, ReplayFound::Outcome::Found};
  found.part.set_game_id(request.game_id);
  found.part.set_offset(offset);
  found.part.set_total(total);
  found.part.set_data(parts.substr(skipped, length));
  return found;
}

void split_long_replays(Database& database) {
  RowId previous = 0;
  while (const auto game = database.number(
             "SELECT game FROM replays WHERE game > ? AND length(file) > ? ORDER BY game LIMIT 1", previous,
             kPartBytes)) {
    const std::string file = *stored_replay(database, *game);
    database.run("DELETE FROM replays WHERE game = ?", *game);
    store_replay(database, *game, file);
    previous = *game;
  }
}

}  // namespace tenwide::store
