#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// Scrolls through one of the server's lists, which comes a part at a time, and keeps the part in view
/// fresh.
class LiveList {
 public:
  /// The offset to ask from, when it is time to ask.
  std::optional<std::uint32_t> due(Context& context);
  void refresh() { ask_at_ = 0; }

  /// The length of the list as last heard, which stands while another part is on its way.
  [[nodiscard]] int length() const { return length_; }
  template <typename Part>
  int length(const std::optional<Part>& part) {
    if (part) length_ = static_cast<int>(std::min(part->total(), kLongest));
    return length_;
  }

  /// The rows in and near the view that `part` has, indexed as its entries are.
  template <typename Part>
  ScrollList::Rows lay_out(Gui& gui, Rect rect, const std::optional<Part>& part) {
    return lay_out(gui, rect, part ? part->offset() : 0, part ? part->entries_size() : 0);
  }
  ScrollList::Rows lay_out(Gui& gui, Rect rect, std::int64_t offset, int entries);

 private:
  /// Far above what a server can hold.
  static constexpr std::uint32_t kLongest = 10'000'000;

  ScrollList list_;
  int length_ = 0;
  std::uint32_t wanted_ = 0;
  Millis ask_at_ = 0;
};

}  // namespace tenwide::ui
