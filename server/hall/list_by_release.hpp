#pragma once

#include "common/wire/ruleset.hpp"
#include "server/hall/sorted_list.hpp"

namespace tenwide::hall {

/// A sorted list of games or rooms, with a second one of those that release 1.0 can show, so that its clients
/// get whole pages and a true total.
template <typename Entry>
class ListByRelease {
 public:
  [[nodiscard]] const SortedList<Entry>& list(bool every_mode) const { return every_mode ? all_ : numbered_; }

  /// Makes one change to each list that a game or room with these rules belongs in.
  template <typename Change>
  void change(const rules::Ruleset& ruleset, const Change& apply) {
    apply(all_);
    if (wire::mode_number(ruleset) != pb::MODE_OTHER) apply(numbered_);
  }

 private:
  SortedList<Entry> all_;
  SortedList<Entry> numbered_;
};

}  // namespace tenwide::hall
