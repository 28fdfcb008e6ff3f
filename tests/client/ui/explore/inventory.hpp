#pragma once

#include <compare>
#include <map>
#include <set>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

namespace tenwide::explore {

/// A call in the sources that makes a widget or opens a dialog.
struct Call {
  std::string file;  ///< Its last part.
  unsigned first_line = 0;
  unsigned last_line = 0;
  std::string key;  ///< For a dialog, its title.
  std::string function;

  [[nodiscard]] std::string text() const;
  auto operator<=>(const Call&) const = default;
};

/// Every screen, dialog and widget that the window's sources can show.
struct Inventory {
  /// Takes the text of each file by its name. Throws if a key or a screen's name is not written out where it
  /// is used.
  explicit Inventory(const std::map<std::string, std::string>& sources);
  /// Of the files under client/ui.
  static const Inventory& of_window();

  /// These throw if the sources have no such call, which means that they were misread. A question's answers
  /// are made by the call that opens it.
  [[nodiscard]] const Call& dialog_at(const std::source_location& site) const;
  [[nodiscard]] const Call& call_of(std::string_view key, const std::source_location& site) const;

  std::set<std::string> screens;
  std::vector<Call> dialogs;
  std::vector<Call> widgets;
};

}  // namespace tenwide::explore
