#include "common/wire/board_changes.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "common/rules/field.hpp"

namespace tenwide::wire {
namespace {

using NumberList = std::vector<std::int64_t>;

constexpr std::size_t kBytesInRow = rules::kWidth / 2;
constexpr std::size_t kLists = 2;
constexpr std::int64_t kLongestRun = 63;
constexpr std::size_t kLongestList = 4096;

/// The first byte is the lowest digit.
std::int64_t packed(std::string_view bytes, unsigned bits_each) {
  std::uint64_t number = 0;
  for (std::size_t at = bytes.size(); at > 0; --at)
    number = number << bits_each | static_cast<unsigned char>(bytes[at - 1]);
  return static_cast<std::int64_t>(number);
}

std::uint64_t bits_of(std::int64_t number, unsigned first, unsigned count) {
  return static_cast<std::uint64_t>(number) >> first & ((std::uint64_t{1} << count) - 1);
}

void append_list(pb::BoardChanges& out, const NumberList& before, const NumberList& after) {
  for (auto next = after.begin(); next != after.end();) {
    std::int64_t longest = 0;
    std::int64_t start = 0;
    for (auto from = before.begin(); from != before.end(); ++from) {
      const std::int64_t run = std::mismatch(next, after.end(), from, before.end()).first - next;
      if (run <= longest) continue;
      longest = std::min(run, kLongestRun);
      start = from - before.begin();
    }
    out.add_numbers(longest > 0 ? start * (kLongestRun + 1) + longest : -1 - *next);
    next += std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(longest), 1);
  }
  out.add_numbers(0);
}

/// Takes from the front of the numbers.
class NumberReader {
 public:
  explicit NumberReader(const pb::BoardChanges& changes)
      : next_(changes.numbers().begin()), end_(changes.numbers().end()) {}

  [[nodiscard]] bool done() const { return next_ == end_; }
  [[nodiscard]] bool overran() const { return overran_; }
  std::int64_t take() {
    overran_ = done();
    return overran_ ? 0 : *next_++;
  }

  bool take_list(NumberList& list) {
    NumberList after;
    for (std::int64_t step = take(); step != 0; step = take()) {
      const std::int64_t start = step / (kLongestRun + 1);
      const std::int64_t end = start + step % (kLongestRun + 1);
      if (end > static_cast<std::int64_t>(list.size()) || after.size() > kLongestList) return false;
      if (step < 0) {
        after.push_back(-1 - step);
      } else {
        after.insert(after.end(), list.begin() + static_cast<std::ptrdiff_t>(start),
                     list.begin() + static_cast<std::ptrdiff_t>(end));
      }
    }
    list = std::move(after);
    return true;
  }

 private:
  google::protobuf::RepeatedField<std::int64_t>::const_iterator next_;
  google::protobuf::RepeatedField<std::int64_t>::const_iterator end_;
  bool overran_ = false;
};

}  // namespace

BoardNumbers numbers_of(const pb::Snapshot& snapshot) {
  const pb::Clearing& clear = snapshot.last_clear();
  const std::int64_t kind_of_clear = clear.spin() + 4 * int{clear.back_to_back()} + 8 * int{clear.perfect()} +
                                     16 * std::int64_t{clear.combo()};
  // Those that change most often come first, which keeps the mask short.
  BoardNumbers numbers{{snapshot.time_ms(), snapshot.falling(), snapshot.locks(), snapshot.last_lock(),
                        packed(snapshot.next(), 3), static_cast<std::int64_t>(snapshot.score()),
                        snapshot.held() + 8 * int{snapshot.hold_used()}, snapshot.lines(),
                        static_cast<std::int64_t>(clear.rows()), kind_of_clear, snapshot.sent(),
                        snapshot.cancelled(), snapshot.risen(), snapshot.back_to_backs(),
                        static_cast<std::int64_t>(snapshot.starting_rows()), snapshot.ending()}};
  auto& [rows, pending] = numbers.lists;
  const std::string_view field = snapshot.field();
  rows.reserve(field.size() / kBytesInRow);
  for (std::size_t at = 0; at < field.size(); at += kBytesInRow)
    rows.push_back(packed(field.substr(at, kBytesInRow), 8));
  for (const pb::Garbage& garbage : snapshot.pending())
    pending.push_back(garbage.hole() + (std::int64_t{garbage.rows()} << 4) +
                      (std::int64_t{garbage.due_ms()} << 16));
  return numbers;
}

pb::Snapshot snapshot_of(const BoardNumbers& numbers) {
  const auto& [time, falling, locks, last_lock, next, score, hold, lines, cleared_rows, kind_of_clear, sent,
               cancelled, risen, back_to_backs, starting_rows, ending] = numbers.values;
  pb::Snapshot snapshot;
  snapshot.set_time_ms(time);
  snapshot.set_falling(falling);
  snapshot.set_locks(locks);
  snapshot.set_last_lock(last_lock);
  for (auto rest = static_cast<std::uint64_t>(next); rest != 0; rest >>= 3U)
    snapshot.mutable_next()->push_back(static_cast<char>(rest & 7U));
  snapshot.set_score(score);
  snapshot.set_held(static_cast<pb::Piece>(bits_of(hold, 0, 3)));
  snapshot.set_hold_used(bits_of(hold, 3, 1) != 0);
  snapshot.set_lines(lines);
  if (cleared_rows != 0 || kind_of_clear != 0) {
    pb::Clearing& clear = *snapshot.mutable_last_clear();
    clear.set_rows(cleared_rows);
    clear.set_spin(static_cast<pb::Spin>(bits_of(kind_of_clear, 0, 2)));
    clear.set_back_to_back(bits_of(kind_of_clear, 2, 1) != 0);
    clear.set_perfect(bits_of(kind_of_clear, 3, 1) != 0);
    clear.set_combo(bits_of(kind_of_clear, 4, 32));
  }
  snapshot.set_sent(sent);
  snapshot.set_cancelled(cancelled);
  snapshot.set_risen(risen);
  snapshot.set_back_to_backs(back_to_backs);
  snapshot.set_starting_rows(starting_rows);
  snapshot.set_ending(static_cast<pb::Ending>(bits_of(ending, 0, 8)));

  const auto& [rows, pending] = numbers.lists;
  for (const std::int64_t row : rows) {
    for (unsigned at = 0; at < kBytesInRow; ++at)
      snapshot.mutable_field()->push_back(static_cast<char>(bits_of(row, 8 * at, 8)));
  }
  for (const std::int64_t lot : pending) {
    pb::Garbage& garbage = *snapshot.add_pending();
    garbage.set_hole(bits_of(lot, 0, 4));
    garbage.set_rows(bits_of(lot, 4, 12));
    garbage.set_due_ms(bits_of(lot, 16, 32));
  }
  return snapshot;
}

void append_change(pb::BoardChanges& out, std::size_t seat, const BoardNumbers& before,
                   const BoardNumbers& after) {
  std::int64_t mask = 0;
  for (std::size_t at = 0; at < kLists; ++at) mask |= std::int64_t{before.lists[at] != after.lists[at]} << at;
  for (std::size_t at = 0; at < BoardNumbers::kValues; ++at)
    mask |= std::int64_t{before.values[at] != after.values[at]} << (kLists + at);
  if (mask == 0) return;
  // Seats from 64 on are negative, so that each takes one byte.
  out.add_numbers(seat < 64 ? static_cast<std::int64_t>(seat) : 63 - static_cast<std::int64_t>(seat));
  out.add_numbers(mask);
  for (std::size_t at = 0; at < kLists; ++at) {
    if (bits_of(mask, at, 1) != 0) append_list(out, before.lists[at], after.lists[at]);
  }
  for (std::size_t at = 0; at < BoardNumbers::kValues; ++at) {
    if (bits_of(mask, kLists + at, 1) != 0) out.add_numbers(after.values[at] - before.values[at]);
  }
}

std::optional<std::vector<std::size_t>> apply_changes(const pb::BoardChanges& changes,
                                                      std::span<BoardNumbers> seats) {
  if (changes.afresh()) std::ranges::fill(seats, BoardNumbers{});
  std::vector<std::size_t> changed;
  for (NumberReader reader(changes); !reader.done();) {
    const std::int64_t number = reader.take();
    const std::uint64_t seat = number >= 0 ? number : 63 - static_cast<std::uint64_t>(number);
    const std::int64_t mask = reader.take();
    if (seat >= seats.size() || changed.size() == seats.size()) return std::nullopt;
    BoardNumbers& board = seats[changed.emplace_back(static_cast<std::size_t>(seat))];
    for (std::size_t at = 0; at < kLists; ++at) {
      if (bits_of(mask, at, 1) != 0 && !reader.take_list(board.lists[at])) return std::nullopt;
    }
    for (std::size_t at = 0; at < BoardNumbers::kValues; ++at) {
      if (bits_of(mask, kLists + at, 1) == 0) continue;
      // Unsigned, so that a broken server cannot make it overflow.
      board.values[at] = static_cast<std::int64_t>(static_cast<std::uint64_t>(board.values[at]) +
                                                   static_cast<std::uint64_t>(reader.take()));
    }
    if (reader.overran()) return std::nullopt;
  }
  return changed;
}

}  // namespace tenwide::wire
