#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "proto/board.pb.h"

/// The format of BoardChanges, which docs/protocol.md describes.
namespace tenwide::wire {

/// A spectator's snapshot of a game that is running, as numbers.
struct BoardNumbers {
  static constexpr std::size_t kValues = 16;

  std::array<std::int64_t, kValues> values{};
  std::array<std::vector<std::int64_t>, 2> lists;  ///< The field's rows, and the pending garbage.

  bool operator==(const BoardNumbers&) const = default;
};

BoardNumbers numbers_of(const pb::Snapshot& snapshot);
/// Without `seat` and `falling_cells`.
pb::Snapshot snapshot_of(const BoardNumbers& numbers);

/// Appends nothing if they are the same.
void append_change(pb::BoardChanges& out, std::size_t seat, const BoardNumbers& before,
                   const BoardNumbers& after);

/// Returns the seats that have changed, or nothing if the message is malformed.
std::optional<std::vector<std::size_t>> apply_changes(const pb::BoardChanges& changes,
                                                      std::span<BoardNumbers> seats);

}  // namespace tenwide::wire
