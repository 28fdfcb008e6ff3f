#include "common/wire/values.hpp"

namespace tenwide::wire {
namespace {

/// The wire's enums are in the rules' order, some after a leading "none".
template <typename Value>
std::optional<Value> value_at(int number, int first, Value last) {
  if (number < first || number - first > static_cast<int>(last)) return std::nullopt;
  return static_cast<Value>(number - first);
}

}  // namespace

pb::Action to_wire(rules::Action action) {
  return static_cast<pb::Action>(static_cast<int>(action) + pb::ACTION_LEFT);
}

pb::Ending to_wire(rules::Ending ending) {
  return static_cast<pb::Ending>(ending);
}

pb::Piece to_wire(rules::Piece piece) {
  return static_cast<pb::Piece>(static_cast<int>(piece) + pb::PIECE_I);
}

std::optional<rules::Action> from_wire(pb::Action action) {
  return value_at(action, pb::ACTION_LEFT, rules::kActions.back());
}

std::optional<rules::Ending> from_wire(pb::Ending ending) {
  return value_at(ending, pb::ENDING_NONE, rules::Ending::Survived);
}

std::optional<rules::Piece> from_wire(pb::Piece piece) {
  return value_at(piece, pb::PIECE_I, rules::kPieces.back());
}

std::string seed_to_bytes(rules::Seed seed) {
  std::string bytes;
  for (const std::uint64_t word : {seed.low, seed.high}) {
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

std::optional<rules::Seed> seed_from_bytes(std::string_view bytes) {
  if (bytes.size() != kSeedBytes) return std::nullopt;
  rules::Seed seed;
  for (std::size_t at = 0; at < kSeedBytes; ++at) {
    (at < 8 ? seed.low : seed.high) |= std::uint64_t{static_cast<std::uint8_t>(bytes[at])} << (at % 8 * 8);
  }
  return seed;
}

pb::Standing standing_of(const rules::Board& board) {
  pb::Standing standing;
  standing.set_ending(to_wire(board.ending));
  standing.set_lines(board.lines);
  standing.set_score(board.score);
  standing.set_attack(board.attack());
  standing.set_pieces(board.locks);
  standing.set_time_ms(board.time);
  return standing;
}

bool is_game_id(std::string_view text) {
  return text.size() == 2 * kGameIdBytes &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace tenwide::wire
