// The format is Mihys's, as knewjade/tetris-fumen describes it.

#include "common/replay/fumen.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "common/replay/pieces.hpp"

namespace tenwide::replay {
namespace {

using rules::kWidth;

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int kPageRows = 23;
/// A page also has a row under the floor, which stays empty here.
constexpr int kPageCells = (kPageRows + 1) * kWidth;

/// Fumen's numbers for the cells, in reading order.
using FumenField = std::array<int, kPageCells>;

int code_of(rules::Cell cell) {
  return static_cast<int>(std::string_view(".ILOZTJSG").find(letter_of(cell)));
}

int place_of(rules::Point cell) {
  return (kPageRows - 1 - cell.y) * kWidth + cell.x;
}

/// Each piece turned clockwise from its first state, with rows from the top. Fumen names the place of `o`.
constexpr std::array<std::array<std::string_view, 4>, rules::kPieces.size()> kShapes{{
    {"#o##", "#/o/#/#", "#o##", "#/o/#/#"},
    {"o#/##", "o#/##", "o#/##", "o#/##"},
    {".#/#o#", "#/o#/#", "#o#/.#", ".#/#o/.#"},
    {"#/#o#", "##/o/#", "#o#/..#", ".#/.o/##"},
    {"..#/#o#", "#/o/##", "#o#/#", "##/.o/.#"},
    {"#o/.##", ".#/o#/#", "#o/.##", ".#/o#/#"},
    {".o#/##", "#/#o/.#", ".o#/##", "#/#o/.#"},
}};

/// Where the picture's `o` is, if the picture shows these cells.
std::optional<rules::Point> anchor_in(std::string_view picture, const rules::Cells& cells) {
  rules::Point at{std::ranges::min(cells, {}, &rules::Point::x).x,
                  std::ranges::max(cells, {}, &rules::Point::y).y};
  const int left = at.x;
  std::optional<rules::Point> anchor;
  for (const char mark : picture) {
    if ((mark == 'o' || mark == '#') && std::ranges::count(cells, at) == 0) return std::nullopt;
    if (mark == 'o') anchor = at;
    at = mark == '/' ? rules::Point{left, at.y - 1} : rules::Point{at.x + 1, at.y};
  }
  return anchor;
}

/// The kind, the state and the place of a piece as one number, or 0 if a page cannot hold it. It goes by the
/// cells, because classic pieces start in other states.
int code_of(const rules::Placement& placement, const rules::Cells& cells) {
  if (std::ranges::max(cells, {}, &rules::Point::y).y >= kPageRows) return 0;
  for (int more = 0; more < 4; ++more) {
    const int turns = (placement.turns + more) % 4;
    const auto anchor = anchor_in(kShapes[index_of(placement.piece)][static_cast<std::size_t>(turns)], cells);
    // Fumen counts the states anticlockwise, from the one that points down.
    if (anchor) return code_of(cell_of(placement.piece)) + 8 * ((6 - turns) % 4 + 4 * place_of(*anchor));
  }
  return 0;
}

FumenField page_of(const rules::Field& field) {
  FumenField page{};
  for (int y = 0; y < std::min(field.stack_height(), kPageRows); ++y) {
    for (int x = 0; x < kWidth; ++x)
      page[static_cast<std::size_t>(place_of({x, y}))] = code_of(field.at({x, y}));
  }
  return page;
}

class FumenWriter {
 public:
  /// `locked` is the field with the piece in it.
  void add_page(const rules::Field& shown, int piece, rules::Field locked) {
    constexpr int kUsualColours = 4 * 32 * kPageCells;
    add_field(page_of(shown));
    add_number(piece + kUsualColours, 3);

    // A reader clears the full rows itself, and knows nothing of what is above the page.
    for (int y = kPageRows; y < locked.stack_height(); ++y) {
      for (int x = 0; x < kWidth; ++x) locked.set({x, y}, rules::Cell::Empty);
    }
    locked.clear_full_rows();
    expected_ = page_of(locked);
  }

  [[nodiscard]] std::string text() const { return "v115@" + text_; }

 private:
  /// In base 64, the lowest digit first.
  void add_number(int number, int digits) {
    for (; digits > 0; --digits, number /= 64) text_ += kDigits[static_cast<std::size_t>(number % 64)];
  }

  /// Runs of cells that differ by as much from what the reader expects. A field with no difference is
  /// followed by the number of further pages that have none either.
  void add_field(const FumenField& page) {
    const bool same = page == expected_;
    if (same && count_at_ && text_[*count_at_] != kDigits.back()) {
      text_[*count_at_] = kDigits[kDigits.find(text_[*count_at_]) + 1];
      return;
    }
    const auto change = [&](std::size_t cell) { return page[cell] - expected_[cell] + 8; };
    for (std::size_t from = 0, to = 0; from < page.size(); from = to) {
      while (to < page.size() && change(to) == change(from)) ++to;
      add_number(change(from) * kPageCells + static_cast<int>(to - from) - 1, 2);
    }
    count_at_ = same ? std::optional(text_.size()) : std::nullopt;
    if (same) add_number(0, 1);
  }

  std::string text_;
  FumenField expected_{};
  std::optional<std::size_t> count_at_;
};

}  // namespace

std::string to_fumen(const pb::Replay& replay, int seat) {
  FumenWriter writer;
  PieceReader reader(replay, seat);
  while (const auto piece = reader.next()) {
    const rules::Board& board = piece->before.board();
    const rules::Placement& placement = piece->lock().placement;
    const rules::Cells cells = board.ruleset->rotation().cells(placement);
    rules::Field locked = board.field;
    for (const rules::Point cell : cells) locked.set(cell, cell_of(placement.piece));
    const int code = code_of(placement, cells);
    writer.add_page(code != 0 ? board.field : locked, code, locked);
  }
  if (const rules::Board& last = reader.game().board(); last.locks == 0)
    writer.add_page(last.field, 0, last.field);
  return writer.text();
}

}  // namespace tenwide::replay
