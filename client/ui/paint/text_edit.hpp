#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "client/ui/paint/element.hpp"
#include "client/ui/paint/gesture.hpp"

namespace tenwide::ui {

/// The contents of a one-line text field, with its caret and selection. They move by whole clusters.
class TextEdit {
 public:
  /// `most` is in characters.
  explicit TextEdit(std::size_t most, std::string_view initial = "");
  TextEdit(std::size_t most, TextKind kind) : most_(most), kind_(kind) {}

  [[nodiscard]] TextKind kind() const { return kind_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::u32string_view characters() const { return characters_; }
  [[nodiscard]] std::size_t caret() const { return caret_; }
  /// The other end of the selection, or the caret if nothing is selected.
  [[nodiscard]] std::size_t anchor() const { return anchor_; }
  [[nodiscard]] std::string selection() const;

  void set(std::string_view utf8);
  void move_caret(std::size_t to, bool select);
  /// Returns false for a gesture that is not editing.
  bool apply(const Gesture& gesture);

 private:
  void insert(std::string_view utf8);
  void erase_selection();
  [[nodiscard]] std::size_t step_back(bool by_word) const;
  [[nodiscard]] std::size_t step_on(bool by_word) const;

  std::size_t most_;
  TextKind kind_ = TextKind::Plain;
  std::u32string characters_;
  std::size_t caret_ = 0;
  std::size_t anchor_ = 0;
};

}  // namespace tenwide::ui
