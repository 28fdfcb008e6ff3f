#include "common/rules/piece.hpp"

#include <string_view>

#include "common/base/ascii.hpp"

namespace tenwide::rules {

char letter_of(Cell cell) {
  constexpr std::string_view kLetters = ".IOTJLZSG";
  return kLetters[static_cast<std::size_t>(cell)];
}

char letter_of(Piece piece) {
  return letter_of(cell_of(piece));
}

std::optional<Piece> piece_from_letter(char letter) {
  for (const Piece piece : kPieces) {
    if (ascii_lower(letter) == ascii_lower(letter_of(piece))) return piece;
  }
  return std::nullopt;
}

}  // namespace tenwide::rules
