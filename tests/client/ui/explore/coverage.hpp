#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "tests/client/ui/explore/inventory.hpp"
#include "tests/client/ui/explore/user.hpp"

namespace tenwide::explore {

/// A widget of one screen or dialog, or the way out of one. Each is to be used by pointer and by keyboard.
struct Target {
  int number = 0;
  std::string name;
  const Call* call = nullptr;  ///< Null for a way out.
  bool takes_keys = false;     ///< If not, the keys are playing a game whenever it is shown.
  bool by_pointer = false;
  bool by_keys = false;

  [[nodiscard]] bool done() const { return by_pointer && (by_keys || !takes_keys); }
};

/// What has been reached and used, against what the sources have.
class Coverage {
 public:
  explicit Coverage(const Inventory& inventory) : inventory_(inventory) {}

  /// These also note that it has been seen. The rows of a list are one target; a question's answers are not.
  Target& target_of(const Place& place, const Widget& widget);
  Target& way_out_of(const Place& place);
  Target& operator[](int number) { return targets_[static_cast<std::size_t>(number)]; }

  [[nodiscard]] bool complete() const;
  /// The source files with a dialog or a widget that has not been reached.
  [[nodiscard]] std::set<std::string> files_with_gaps() const;
  /// A line for each thing that was never reached, or not used in both ways.
  [[nodiscard]] std::vector<std::string> gaps() const;
  [[nodiscard]] std::string summary() const;

 private:
  Target& find_or_add(const std::string& owner, const Call* call, int answer);

  const Inventory& inventory_;
  std::set<std::string> screens_;
  std::set<std::string> dialogs_;
  std::set<const Call*> calls_;
  std::map<std::tuple<const Call*, int, std::string>, int> numbers_;
  std::deque<Target> targets_;
};

}  // namespace tenwide::explore
