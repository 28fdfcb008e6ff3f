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

std::vector<Pager::Slot> LiveList::lay_out(Gui& gui, Rect rect, std::int64_t offset, int entries) {
  // Half of what the server sends at once, so that a page never needs two parts.
  constexpr std::uint32_t kStride = wire::kPageSize / 2;
  constexpr float kRowHeight = 40;
  const std::vector<Pager::Slot> in_view = pager_.lay_out(gui, rect, length_, kRowHeight);
  const auto first = static_cast<std::uint32_t>(in_view.empty() ? 0 : in_view.front().index);
  if (const std::uint32_t part = first / kStride * kStride; std::exchange(wanted_, part) != part) ask_at_ = 0;

  std::vector<Pager::Slot> known;
  for (const auto [index, place] : in_view) {
    const std::int64_t entry = index - offset;
    if (entry >= 0 && entry < entries) known.push_back({static_cast<int>(entry), place});
  }
  return known;
}

}  // namespace tenwide::ui
