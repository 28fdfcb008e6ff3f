#include "common/wire/snapshot.hpp"

#include <algorithm>
#include <bit>

#include "common/wire/values.hpp"

namespace tenwide::wire {
namespace {

constexpr int kRowBytes = rules::kWidth / 2;
constexpr int kDrawnRows = 25;
/// Far above any real count, and far enough below the end of int for the rules to go on adding.
constexpr std::uint32_t kLargestCount = 1'000'000'000;
constexpr std::uint32_t kLargestRun = 1'000'000;
constexpr std::uint64_t kLargestScore = std::uint64_t{1} << 60;

std::uint32_t pack_placement(const rules::Placement& at) {
  return to_wire(at.piece) | at.turns << 3 | (at.pivot.x + 1) << 5 | (at.pivot.y + 1) << 9;
}

std::optional<rules::Placement> unpack_placement(std::uint32_t packed, const rules::Mechanics& mechanics) {
  const auto piece = from_wire(static_cast<pb::Piece>(packed & 7));
  if (!piece) return std::nullopt;
  const rules::Placement at{*piece,
                            static_cast<int>(packed >> 3 & 3),
                            {static_cast<int>(packed >> 5 & 15) - 1, static_cast<int>(packed >> 9) - 1}};
  const bool possible = at.turns < mechanics.rotation->states(*piece) &&
                        mechanics.rotation->fits(rules::Field(mechanics.height), at);
  return possible ? std::optional(at) : std::nullopt;
}

void write_field(const rules::Field& field, std::string& out) {
  const int rows = field.stack_height();
  out.resize(static_cast<std::size_t>(rows) * kRowBytes);
  auto byte = out.begin();
  for (int y = 0; y < rows; ++y) {
    // Only the filled cells are visited: asking of each cell mispredicts a branch half the time.
    std::uint64_t cells = 0;
    for (unsigned filled = field.row(y); filled != 0; filled &= filled - 1) {
      const int x = std::countr_zero(filled);
      cells |= static_cast<std::uint64_t>(field.at({x, y})) << (4 * x);
    }
    for (int at = 0; at < kRowBytes; ++at) *byte++ = static_cast<char>(cells >> (8 * at));
  }
}

bool read_field(std::string_view bytes, rules::Field& field) {
  if (bytes.size() % kRowBytes != 0 || bytes.size() / kRowBytes > static_cast<std::size_t>(field.height())) {
    return false;
  }
  for (int at = 0; at < static_cast<int>(bytes.size()) * 2; ++at) {
    const int cell = static_cast<std::uint8_t>(bytes[at / 2]) >> (at % 2 * 4) & 15;
    if (cell > static_cast<int>(rules::Cell::Garbage)) return false;
    field.set({at % rules::kWidth, at / rules::kWidth}, static_cast<rules::Cell>(cell));
  }
  return true;
}

void write_last_lock(const rules::Lock& lock, pb::Snapshot& out) {
  out.set_last_lock(pack_placement(lock.placement));
  if (lock.clear == rules::Clear{}) return;
  pb::Clearing& clear = *out.mutable_last_clear();
  clear.set_rows(lock.cleared_rows);
  clear.set_spin(static_cast<pb::Spin>(lock.clear.spin));
  clear.set_back_to_back(lock.clear.back_to_back);
  clear.set_perfect(lock.clear.perfect);
  clear.set_combo(lock.clear.combo);
}

bool read_last_lock(const pb::Snapshot& in, const rules::Mechanics& mechanics, rules::Board& board) {
  if (in.last_lock() == 0) return true;
  const auto placement = unpack_placement(in.last_lock(), mechanics);
  const pb::Clearing& clear = in.last_clear();
  if (!placement || !pb::Spin_IsValid(clear.spin()) || clear.rows() >> mechanics.height != 0 ||
      clear.combo() > kLargestRun) {
    return false;
  }
  board.last_lock = {*placement,
                     clear.rows(),
                     {.rows = std::popcount(clear.rows()),
                      .spin = static_cast<rules::Spin>(clear.spin()),
                      .back_to_back = clear.back_to_back(),
                      .perfect = clear.perfect(),
                      .combo = static_cast<int>(clear.combo())}};
  return true;
}

bool read_falling(const pb::Snapshot& in, const rules::Mechanics& mechanics, rules::Board& board) {
  if (in.falling() == 0) return true;
  board.falling = unpack_placement(in.falling(), mechanics);
  return board.falling && !board.over() && mechanics.rotation->fits(board.field, *board.falling);
}

void add_falling_cells(const pb::Snapshot& in, rules::Field& field) {
  const auto piece = from_wire(static_cast<pb::Piece>(in.falling() & 7));
  for (const char byte : in.falling_cells()) {
    const int number = static_cast<std::uint8_t>(byte);
    const rules::Point cell{number % rules::kWidth, number / rules::kWidth};
    if (piece && field.contains(cell)) field.set(cell, cell_of(*piece));
  }
}

bool read_pieces(const pb::Snapshot& in, const rules::Ruleset& ruleset, rules::Board& board) {
  const auto previews = static_cast<std::size_t>(ruleset.mechanics.previews);
  if (in.next().size() > previews && !ruleset.has_unknown_mechanics) return false;
  for (const char number : std::string_view(in.next()).substr(0, previews)) {
    const auto piece = from_wire(static_cast<pb::Piece>(number));
    if (!piece) return false;
    board.next.push_back(*piece);
  }
  board.held = from_wire(in.held());
  board.hold_used = in.hold_used();
  return in.held() == pb::PIECE_NONE || (board.held && ruleset.allows(rules::Action::Hold));
}

bool read_pending(const pb::Snapshot& in, rules::Board& board) {
  for (const pb::Garbage& garbage : in.pending()) {
    if (garbage.rows() == 0 || garbage.rows() > rules::kMostGarbageRows || garbage.hole() >= rules::kWidth)
      return false;
    board.pending.push_back(
        {static_cast<int>(garbage.rows()), static_cast<int>(garbage.hole()), garbage.due_ms()});
  }
  return true;
}

bool read_counts(const pb::Snapshot& in, rules::Board& board) {
  if (std::max({in.lines(), in.locks(), in.sent(), in.cancelled(), in.risen()}) > kLargestCount ||
      std::max({in.streak(), in.rest_moves(), in.back_to_backs()}) > kLargestRun ||
      in.score() > kLargestScore || in.lowest() >= rules::kMaxRows || in.turn_test() > 5 ||
      in.starting_rows() >> rules::kMaxRows != 0) {
    return false;
  }
  board.time = in.time_ms();
  board.lines = static_cast<int>(in.lines());
  board.score = static_cast<std::int64_t>(in.score());
  board.locks = static_cast<int>(in.locks());
  board.sent = static_cast<int>(in.sent());
  board.cancelled = static_cast<int>(in.cancelled());
  board.risen = static_cast<int>(in.risen());
  board.starting_rows = in.starting_rows();
  board.back_to_backs = static_cast<int>(in.back_to_backs());
  board.aim = in.aim();
  board.step_due = board.time + in.step_in_ms();
  board.forced_due = in.forced_due_ms();
  board.rest_moves = static_cast<int>(in.rest_moves());
  board.lowest = static_cast<int>(in.lowest());
  board.turn_test = static_cast<int>(in.turn_test());
  board.streak = static_cast<int>(in.streak());
  board.difficult_chain = in.difficult_chain();
  return true;
}

/// A timer in the past would wind the board's time back.
bool timers_lie_ahead(const rules::Board& board, const rules::Ruleset& ruleset) {
  return board.step_due > board.time && (!ruleset.mechanics.lock_delay || board.forced_due > board.time) &&
         (ruleset.goal.time == 0 || ruleset.goal.time > board.time);
}

}  // namespace

void write_public_snapshot(const rules::Board& board, pb::Snapshot& out) {
  out.Clear();
  write_field(board.field, *out.mutable_field());
  if (board.falling) {
    out.set_falling(pack_placement(*board.falling));
    for (const rules::Point cell : board.ruleset->rotation().cells(*board.falling)) {
      if (cell.y < kDrawnRows)
        out.mutable_falling_cells()->push_back(static_cast<char>(10 * cell.y + cell.x));
    }
  }
  for (const rules::Piece piece : board.next)
    out.mutable_next()->push_back(static_cast<char>(to_wire(piece)));
  if (board.held) out.set_held(to_wire(*board.held));
  out.set_hold_used(board.hold_used);
  for (const rules::Garbage& garbage : board.pending) {
    pb::Garbage& pending = *out.add_pending();
    pending.set_rows(garbage.rows);
    pending.set_hole(garbage.hole);
    pending.set_due_ms(garbage.due);
  }
  if (board.last_lock) write_last_lock(*board.last_lock, out);
  out.set_ending(to_wire(board.ending));
  out.set_time_ms(board.time);
  out.set_lines(board.lines);
  out.set_score(board.score);
  out.set_locks(board.locks);
  out.set_sent(board.sent);
  out.set_cancelled(board.cancelled);
  out.set_risen(board.risen);
  out.set_starting_rows(board.starting_rows);
  out.set_back_to_backs(board.back_to_backs);
}

void write_own_snapshot(const rules::Board& board, std::uint32_t ack, Millis wall, pb::Snapshot& out) {
  write_public_snapshot(board, out);
  out.set_ack(ack);
  out.set_aim(board.aim);
  out.set_wall_lead_ms(static_cast<std::int32_t>(wall - board.time));
  out.set_step_in_ms(static_cast<std::int32_t>(board.step_due - board.time));
  out.set_forced_due_ms(board.forced_due);
  out.set_rest_moves(board.rest_moves);
  out.set_lowest(board.lowest);
  out.set_turn_test(board.turn_test);
  out.set_streak(board.streak);
  out.set_difficult_chain(board.difficult_chain);
}

void hide_for_pause(pb::Snapshot& snapshot) {
  snapshot.set_paused(true);
  snapshot.clear_field();
  snapshot.clear_falling();
  snapshot.clear_falling_cells();
  snapshot.clear_next();
  snapshot.clear_held();
  snapshot.clear_last_lock();
  snapshot.clear_last_clear();
  snapshot.clear_lowest();
}

std::optional<rules::Board> read_snapshot(const pb::Snapshot& snapshot, const rules::SharedRuleset& ruleset) {
  const rules::Mechanics& mechanics = ruleset->mechanics;
  const auto ending = from_wire(snapshot.ending());
  if (!ending) return std::nullopt;
  rules::Board board{.ruleset = ruleset, .field = rules::Field(mechanics.height), .ending = *ending};
  if (!read_field(snapshot.field(), board.field) || !read_pieces(snapshot, *ruleset, board) ||
      !read_pending(snapshot, board) || !read_counts(snapshot, board)) {
    return std::nullopt;
  }
  if (ruleset->has_unknown_mechanics) {
    add_falling_cells(snapshot, board.field);
    return board;
  }
  if (!read_falling(snapshot, mechanics, board) || !read_last_lock(snapshot, mechanics, board))
    return std::nullopt;
  if (snapshot.has_ack() && board.falling && !timers_lie_ahead(board, *ruleset)) return std::nullopt;
  return board;
}

}  // namespace tenwide::wire
