#include "common/rules/board_text.hpp"

#include <algorithm>

namespace tenwide::rules {

std::string board_text(const Board& board) {
  const auto is_falling = [&](Point p) {
    return board.falling && std::ranges::count(board.ruleset->rotation().cells(*board.falling), p) > 0;
  };
  std::string text;
  for (int y = kVisibleRows - 1; y >= 0; --y) {
    for (int x = 0; x < kWidth; ++x) text += is_falling({x, y}) ? '@' : letter_of(board.field.at({x, y}));
    text += '\n';
  }

  std::string next;
  for (const Piece piece : board.next) next += letter_of(piece);
  const auto add = [&](const char* label, const std::string& value) {
    text.append(label).append(" ").append(value.empty() ? "-" : value).append("\n");
  };
  add("piece", board.falling ? std::string{letter_of(board.falling->piece)} : "");
  add("next", next);
  add("hold", board.held ? std::string{letter_of(*board.held)} : "");
  add("lines", std::to_string(board.lines));
  add("score", std::to_string(board.score));
  add("sent", std::to_string(board.sent));
  add("pending", std::to_string(board.pending_rows()));
  add("over", board.over() ? "yes" : "no");
  return text;
}

}  // namespace tenwide::rules
