#include "client/ui/screens/live_list.hpp"

#include <utility>

#include "common/wire/frame.hpp"

namespace tenwide::ui {

std::optional<std::uint32_t> LiveList::due(Context& context) {
  constexpr Millis kInterval = 2000;
  if (context.now < ask_at_ || context.model().link.state != client::LinkState::Online) return std::nullopt;
  ask_at_ = context.now + kInterval;
  return wanted_;
}

ScrollList::Rows LiveList::lay_out(Gui& gui, Rect rect, std::int64_t offset, int entries) {
  // Half of what the server sends at once, so that the view never needs two parts.
  constexpr std::uint32_t kStride = wire::kPageSize / 2;
  constexpr float kRowHeight = 40;
  ScrollList::Rows rows = list_.lay_out(gui, rect, length_, kRowHeight);
  const auto first = static_cast<std::uint32_t>(rows.slots.empty() ? 0 : rows.slots.front().index);
  if (const std::uint32_t part = first / kStride * kStride; std::exchange(wanted_, part) != part) ask_at_ = 0;

  rows.skipped = static_cast<int>(std::min<std::int64_t>(offset, kLongest));
  for (ScrollList::Slot& slot : rows.slots) slot.index -= rows.skipped;
  std::erase_if(rows.slots,
                [&](const ScrollList::Slot& slot) { return slot.index < 0 || slot.index >= entries; });
  return rows;
}

}  // namespace tenwide::ui
