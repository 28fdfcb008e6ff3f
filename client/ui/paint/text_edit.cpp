#include "client/ui/paint/text_edit.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace tenwide::ui {

TextEdit::TextEdit(std::size_t most, std::string_view initial) : most_(most) {
  insert(initial);
}

std::string TextEdit::text() const {
  return text::encode(characters_);
}

std::string TextEdit::selection() const {
  const auto [first, last] = std::minmax(caret_, anchor_);
  return text::encode(characters().substr(first, last - first));
}

void TextEdit::set(std::string_view utf8) {
  anchor_ = 0;
  caret_ = characters_.size();
  insert(utf8);
}

void TextEdit::move_caret(std::size_t to, bool select) {
  caret_ = std::min(to, characters_.size());
  if (!select) anchor_ = caret_;
}

void TextEdit::erase_selection() {
  const auto [first, last] = std::minmax(caret_, anchor_);
  characters_.erase(first, last - first);
  move_caret(first, false);
}

void TextEdit::insert(std::string_view utf8) {
  erase_selection();
  std::u32string added;
  for (char32_t character : text::decode(utf8).value_or(U"")) {
    if (character == U'\n' || character == U'\t') character = U' ';
    if (!text::is_invisible(character)) added += character;
  }
  std::size_t fitting = 0;
  for (const std::size_t end : text::cluster_ends(added)) {
    if (characters_.size() + end <= most_) fitting = end;
  }
  characters_.insert(caret_, added, 0, fitting);
  move_caret(caret_ + fitting, false);
}

std::size_t TextEdit::step_back(bool by_word) const {
  std::size_t at = caret_;
  while (by_word && at > 0 && text::is_space(characters_[at - 1])) --at;
  while (by_word && at > 0 && !text::is_space(characters_[at - 1])) --at;
  if (by_word) return at;
  const std::vector<std::size_t> ends = text::cluster_ends(characters_);
  const auto own = std::ranges::lower_bound(ends, at);
  return own == ends.begin() ? 0 : *(own - 1);
}

std::size_t TextEdit::step_on(bool by_word) const {
  const std::size_t size = characters_.size();
  std::size_t at = caret_;
  while (by_word && at < size && text::is_space(characters_[at])) ++at;
  while (by_word && at < size && !text::is_space(characters_[at])) ++at;
  if (by_word || at == size) return at;
  const std::vector<std::size_t> ends = text::cluster_ends(characters_);
  return *std::ranges::upper_bound(ends, at);
}

bool TextEdit::apply(const Gesture& gesture) {
  using enum Gesture::Kind;
  const bool selected = caret_ != anchor_;
  const bool collapse = selected && !gesture.select;
  switch (gesture.kind) {
    case Left:
    case Right:
      if ((gesture.kind == Left) != text::is_right_to_left(characters_)) {
        move_caret(collapse ? std::min(caret_, anchor_) : step_back(gesture.by_word), gesture.select);
      } else {
        move_caret(collapse ? std::max(caret_, anchor_) : step_on(gesture.by_word), gesture.select);
      }
      break;
    case Home: move_caret(0, gesture.select); break;
    case End: move_caret(characters_.size(), gesture.select); break;
    case Backspace:
    case Delete:
      if (!selected) caret_ = gesture.kind == Delete ? step_on(gesture.by_word) : step_back(gesture.by_word);
      erase_selection();
      break;
    case SelectAll:
      anchor_ = 0;
      caret_ = characters_.size();
      break;
    case Cut: erase_selection(); break;
    case Type: insert(gesture.text); break;
    // Copied lines often bring their line ending along.
    case Paste: insert(text::trimmed(gesture.text)); break;
    case Space:
    case Copy: break;
    default: return false;
  }
  return true;
}

}  // namespace tenwide::ui
