#include "client/cli/bot/tbp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "client/cli/bot/engine_process.hpp"
#include "common/base/ascii.hpp"

namespace tenwide::cli::tbp {
namespace {

constexpr std::array<std::string_view, 4> kOrientations{"north", "east", "south", "west"};
constexpr std::array<std::string_view, 3> kSpinNames{"none", "mini", "full"};

int coordinate_at(const JsonValue& location, const char* key) {
  constexpr double kFarOutside = 1000;
  const JsonValue& value = member(location, key);
  const double number = value.is_number() ? value.get<double>() : kFarOutside;
  if (std::abs(number) >= kFarOutside || number != std::floor(number)) {
    throw EngineForfeit(
        fmt::format("suggested an impossible move: its \"{}\" is not a place in the field", key));
  }
  return static_cast<int>(number);
}

template <std::size_t Size>
int one_of(const std::array<std::string_view, Size>& words, const JsonValue& object, const char* key) {
  const std::string word = word_at(object, key);
  const auto found =
      std::ranges::find_if(words, [&](std::string_view each) { return equal_ignoring_case(word, each); });
  if (found == words.end()) throw EngineForfeit(fmt::format("suggested a move with no valid \"{}\"", key));
  return static_cast<int>(found - words.begin());
}

template <typename PieceOrCell>
JsonValue json_of(PieceOrCell what) {
  return std::string(1, letter_of(what));
}

JsonValue list_of(const std::vector<rules::Piece>& pieces) {
  JsonValue list = JsonValue::array();
  for (const rules::Piece piece : pieces) list.push_back(json_of(piece));
  return list;
}

JsonValue rows_of(const rules::Field& field) {
  JsonValue rows = JsonValue::array();
  for (int y = 0; y < rules::kMaxRows; ++y) {
    JsonValue& row = rows.emplace_back(JsonValue::array());
    for (int x = 0; x < rules::kWidth; ++x) {
      const rules::Cell cell = y < field.height() ? field.at({x, y}) : rules::Cell::Empty;
      row.push_back(cell == rules::Cell::Empty ? JsonValue() : json_of(cell));
    }
  }
  return rows;
}

const char* randomizer_of(rules::Dealing dealing) {
  return dealing == rules::Dealing::Bags ? "seven_bag" : "uniform";
}

}  // namespace

const JsonValue& member(const JsonValue& object, const char* key) {
  static const JsonValue kMissing;
  const auto found = object.find(key);
  return found == object.end() ? kMissing : *found;
}

std::string word_at(const JsonValue& object, const char* key) {
  const JsonValue& value = member(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

SuggestedMove SuggestedMove::from(const JsonValue& move) {
  const JsonValue& location = member(move, "location");
  const std::string type = word_at(location, "type");
  const auto piece = type.size() == 1 ? rules::piece_from_letter(type[0]) : std::nullopt;
  if (!piece) throw EngineForfeit(R"(suggested a move with no valid "type" in its "location")");
  SuggestedMove suggested{{*piece,
                           one_of(kOrientations, location, "orientation"),
                           {coordinate_at(location, "x"), coordinate_at(location, "y")}}};
  if (!member(move, "spin").is_null())
    suggested.spin = static_cast<rules::Spin>(one_of(kSpinNames, move, "spin"));
  return suggested;
}

std::optional<bot::Landing> SuggestedMove::landing(const bot::Shapes& shapes) const {
  rules::Cells cells = rules::kModernRotation.cells({at.piece, 0, {}});
  for (rules::Point& cell : cells) {
    for (int turn = 0; turn < at.turns; ++turn) cell = {cell.y, -cell.x};
    cell = cell + at.pivot;
  }
  if (!rules::Field(shapes.mechanics().height).fits(cells)) return std::nullopt;
  return shapes.landing(at.piece, cells);
}

std::string SuggestedMove::text() const {
  return fmt::format("{} facing {} at x {}, y {}", letter_of(at.piece), kOrientations[at.turns], at.pivot.x,
                     at.pivot.y);
}

EngineView::EngineView(const rules::Board& board)
    : field(board.field), held(board.held), streak(board.streak), difficult_chain(board.difficult_chain) {
  if (board.falling) queue.push_back(board.falling->piece);
  for (const rules::Piece piece : board.next) queue.push_back(piece);
}

bool EngineView::leads_to(const EngineView& later) const {
  return field == later.field && held == later.held && streak == later.streak &&
         difficult_chain == later.difficult_chain &&
         std::ranges::mismatch(queue, later.queue).in1 == queue.end();
}

void BagCounter::see(const rules::Board& board) {
  const auto note = [this](std::size_t dealt_before, rules::Piece piece) {
    const std::size_t bag = dealt_before / seen_.size();
    if (bag > bag_) seen_.reset();
    if (bag >= bag_) seen_.set(index_of(piece));
    bag_ = std::max(bag_, bag);
  };
  std::size_t dealt = board.locks + (board.held ? 1 : 0);
  if (board.falling && !board.hold_used) note(dealt, board.falling->piece);
  for (const rules::Piece piece : board.next) note(++dealt, piece);
}

std::vector<rules::Piece> BagCounter::left() const {
  std::vector<rules::Piece> pieces;
  for (const rules::Piece piece : rules::kPieces) {
    if (seen_.all() || !seen_[index_of(piece)]) pieces.push_back(piece);
  }
  return pieces;
}

JsonValue rules_message(rules::Dealing dealing) {
  return {{"type", "rules"}, {"randomizer", randomizer_of(dealing)}};
}

JsonValue start_message(const EngineView& view, rules::Dealing dealing, const BagCounter& bag) {
  JsonValue randomizer = JsonValue::object({{"type", randomizer_of(dealing)}});
  if (dealing == rules::Dealing::Bags) randomizer["bag_state"] = list_of(bag.left());
  return {{"type", "start"},
          {"hold", view.held ? json_of(*view.held) : JsonValue()},
          {"queue", list_of(view.queue)},
          {"combo", view.streak},
          {"back_to_back", view.difficult_chain},
          {"board", rows_of(view.field)},
          {"randomizer", randomizer}};
}

JsonValue play_message(const SuggestedMove& move) {
  const JsonValue location{{"type", json_of(move.at.piece)},
                           {"orientation", kOrientations[move.at.turns]},
                           {"x", move.at.pivot.x},
                           {"y", move.at.pivot.y}};
  return {{"type", "play"},
          {"move", {{"location", location}, {"spin", kSpinNames[static_cast<int>(move.spin)]}}}};
}

JsonValue new_piece_message(rules::Piece piece) {
  return {{"type", "new_piece"}, {"piece", json_of(piece)}};
}

}  // namespace tenwide::cli::tbp
