#include "common/script/script.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "common/modes/catalogue.hpp"

namespace tenwide::rules {
namespace {

constexpr Millis kLongestWait = 1'000'000'000'000;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

using Words = std::span<const std::string_view>;

/// A word from the script, short and free of anything that could drive a terminal.
std::string quoted_word(std::string_view word) {
  constexpr std::size_t kShown = 40;
  std::string text = "'";
  for (const char c : word.substr(0, kShown)) text += c >= ' ' && c <= '~' ? c : '?';
  return text + (word.size() > kShown ? "...'" : "'");
}

/// The length of the blank that `text` starts with. Text pasted from a web page brings the wider ones.
std::size_t blank_length(std::string_view text) {
  constexpr std::array<std::string_view, 8> kBlanks{" ",  "\t",       "\r",           "\f",
                                                    "\v", "\xC2\xA0", "\xE3\x80\x80", kByteOrderMark};
  for (const std::string_view blank : kBlanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::optional<SharedRuleset> ruleset_named(std::string_view name) {
  const auto id = parse_mode_id(name);
  return id ? modes::built_in().find(*id) : std::nullopt;
}

class ScriptRunner {
 public:
  Game run(std::string_view script) {
    while (!script.empty()) {
      ++line_;
      const std::size_t end = std::min(script.find_first_of("\r\n"), script.size());
      read_line(script_words(script.substr(0, end)));
      script.remove_prefix(end);
      script.remove_prefix(script.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, script.size()));
    }
    return game();
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { fail_at(line_, cause); }
  [[noreturn]] static void fail_at(int line, const std::string& cause) {
    throw ScriptError("line " + std::to_string(std::max(line, 1)) + ": " + cause);
  }

  void read_line(Words words) {
    while (!words.empty()) {
      const std::string_view word = words.front();
      words = words.subspan(1);
      if (equal_ignoring_case(word, "mode") || equal_ignoring_case(word, "pieces") ||
          equal_ignoring_case(word, "row")) {
        set_up(word, words);
      } else {
        step(word, words);
      }
    }
  }

  void set_up(std::string_view word, Words& rest) {
    if (game_) fail(quoted_word(word) + " sets the game up, so it must come before the first step");
    if (rest.empty()) fail(quoted_word(word) + " needs a value");
    if (equal_ignoring_case(word, "pieces")) {
      read_pieces(rest);
      rest = {};
      return;
    }
    if (equal_ignoring_case(word, "row")) {
      read_row(rest.front());
    } else if (const auto ruleset = ruleset_named(rest.front())) {
      ruleset_ = *ruleset;
    } else {
      fail("unknown mode " + quoted_word(rest.front()) + "; " +
           modes::built_in().why_missing(parse_mode_id(rest.front()).value_or(ModeId{})));
    }
    rest = rest.subspan(1);
  }

  void read_pieces(Words words) {
    if (!pieces_.empty()) fail("'pieces' is given twice");
    for (const std::string_view word : words) {
      for (const char letter : word) {
        const auto piece = piece_from_letter(letter);
        if (!piece) fail("unknown piece in " + quoted_word(word) + "; the pieces are I, O, T, J, L, Z and S");
        pieces_.push_back(*piece);
      }
    }
  }

  void read_row(std::string_view cells) {
    if (cells.size() != kWidth || cells.find_first_not_of(".XGIOTJLZSxgiotjlzs") != std::string_view::npos) {
      fail("a row is 10 cells, each '.' or 'X', not " + quoted_word(cells));
    }
    rows_.push_back({cells, line_});
  }

  void step(std::string_view word, Words& rest) {
    if (const auto action = action_from_name(word)) {
      game().apply(*action);
    } else if (equal_ignoring_case(word, "wait")) {
      const Millis wait = number(rest, "the milliseconds of 'wait'", 0, kLongestWait);
      game().advance_to(game().board().time + wait);
    } else if (equal_ignoring_case(word, "garbage")) {
      const auto rows = static_cast<int>(number(rest, "the rows of 'garbage'", 1, kMostGarbageRows));
      const auto hole = static_cast<int>(number(rest, "the hole column of 'garbage'", 0, kWidth - 1));
      game().queue_garbage({rows, hole, game().board().time + kGarbageDelay});
    } else if (equal_ignoring_case(word, "resign")) {
      game().end(Ending::Resigned);
    } else {
      fail("unknown word " + quoted_word(word));
    }
  }

  std::int64_t number(Words& rest, const std::string& what, std::int64_t least, std::int64_t most) const {
    const std::string_view word = rest.empty() ? "" : rest.front();
    std::int64_t value = 0;
    const auto [end, error] =
        std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), value);
    if (error != std::errc{} || end != std::to_address(word.end()) || value < least || value > most) {
      fail(what + " must be a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
           (word.empty() ? "" : ", not " + quoted_word(word)));
    }
    rest = rest.subspan(1);
    return value;
  }

  Game& game() {
    if (!game_) {
      if (pieces_.empty()) fail("'pieces' is missing; put a line such as 'pieces IOT' before the first step");
      const int starting_rows = ruleset_->starting_rows > 0 ? static_cast<int>(rows_.size()) : 0;
      game_.emplace(ruleset_, Dealer(pieces_), field_from_rows(), starting_rows);
    }
    return *game_;
  }

  [[nodiscard]] Field field_from_rows() const {
    Field field(ruleset_->mechanics.height);
    if (const auto height = static_cast<std::size_t>(field.height()); rows_.size() > height) {
      fail_at(rows_[height].line, "too many rows; the field has " + std::to_string(height));
    }
    int y = static_cast<int>(rows_.size());
    for (const StartingRow& row : rows_) {
      --y;
      for (int x = 0; x < kWidth; ++x) {
        if (row.cells[static_cast<std::size_t>(x)] != '.') field.set({x, y}, Cell::Garbage);
      }
    }
    return field;
  }

  struct StartingRow {
    std::string_view cells;
    int line;
  };

  int line_ = 0;
  SharedRuleset ruleset_ = modes::built_in().find({}).value();
  std::vector<Piece> pieces_;
  std::vector<StartingRow> rows_;
  std::optional<Game> game_;
};

}  // namespace

std::vector<std::string_view> script_words(std::string_view line) {
  line = line.substr(0, line.find('#'));
  std::vector<std::string_view> words;
  while (!line.empty()) {
    std::size_t length = 0;
    while (length < line.size() && blank_length(line.substr(length)) == 0) ++length;
    if (length > 0) words.push_back(line.substr(0, length));
    line.remove_prefix(length + blank_length(line.substr(length)));
  }
  return words;
}

Game run_script(std::string_view script) {
  if (script.size() > kMaxScriptBytes) throw ScriptError("the script is larger than the limit of 4 MiB");
  return ScriptRunner().run(script);
}

}  // namespace tenwide::rules
