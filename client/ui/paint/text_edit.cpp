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
  for (char32_t character : text::decode(utf8).value_or(U"")) {
    if (characters_.size() >= most_) break;
    if (character == U'\n' || character == U'\t') character = U' ';
    if (!text::is_invisible(character)) characters_.insert(caret_++, 1, character);
  }
  anchor_ = caret_;
}

std::size_t TextEdit::step_back(bool by_word) const {
  std::size_t at = caret_;
  while (by_word && at > 0 && text::is_space(characters_[at - 1])) --at;
  if (at > 0) --at;
  while (at > 0 && (text::is_mark(characters_[at]) || (by_word && !text::is_space(characters_[at - 1]))))
    --at;
  return at;
}

std::size_t TextEdit::step_on(bool by_word) const {
  const std::size_t size = characters_.size();
  std::size_t at = caret_;
  while (by_word && at < size && text::is_space(characters_[at])) ++at;
  if (at < size) ++at;
  while (at < size && (text::is_mark(characters_[at]) || (by_word && !text::is_space(characters_[at])))) ++at;
  return at;
}

bool TextEdit::apply(const Gesture& gesture) {
  using enum Gesture::Kind;
  const bool selected = caret_ != anchor_;
  const bool collapse = selected && !gesture.select;
  switch (gesture.kind) {
    case Left:
      move_caret(collapse ? std::min(caret_, anchor_) : step_back(gesture.by_word), gesture.select);
      break;
    case Right:
      move_caret(collapse ? std::max(caret_, anchor_) : step_on(gesture.by_word), gesture.select);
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
