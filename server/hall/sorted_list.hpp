#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace tenwide::hall {

/// Distinct entries that are kept in order as they change, so that a page costs the same in a list of any
/// length.
template <typename Entry>
class SortedList {
 public:
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::span<const Entry> page(std::size_t offset, std::size_t most) const {
    const auto rest = std::span(entries_).subspan(std::min(offset, size()));
    return rest.first(std::min(most, rest.size()));
  }

  void insert(const Entry& entry) { entries_.insert(place_of(entry), entry); }
  /// The entry must be in the list, as for `replace`.
  void erase(const Entry& entry) { entries_.erase(place_of(entry)); }
  /// Moves only the entries between the two places.
  void replace(const Entry& before, const Entry& after) {
    const auto from = place_of(before);
    const auto to = place_of(after);
    if (to > from) {
      *std::copy(from + 1, to, from) = after;
    } else {
      std::copy_backward(to, from, from + 1);
      *to = after;
    }
  }

 private:
  auto place_of(const Entry& entry) { return std::lower_bound(entries_.begin(), entries_.end(), entry); }

  std::vector<Entry> entries_;
};

}  // namespace tenwide::hall
