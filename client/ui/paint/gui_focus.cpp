#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "client/ui/paint/gui.hpp"

namespace tenwide::ui {
namespace {

constexpr float kUnreachable = std::numeric_limits<float>::max();
constexpr float kWrap = 100'000;

/// Turned so that `direction` points down.
Rect facing_down(Rect rect, Gesture::Kind direction) {
  using enum Gesture::Kind;
  if (direction == Left || direction == Right) rect = {rect.y, rect.x, rect.h, rect.w};
  if (direction == Left || direction == Up) rect.y = -rect.bottom();
  return rect;
}

bool is_vertical(Gesture::Kind direction) {
  return direction == Gesture::Kind::Up || direction == Gesture::Kind::Down;
}

/// What lies straight ahead is nearest. Up and down wrap round; left and right stop at the edge.
float cost_of_move(Rect from, Rect to, Gesture::Kind direction) {
  const bool vertical = is_vertical(direction);
  from = facing_down(from, direction);
  to = facing_down(to, direction);
  const float ahead = to.y - from.bottom();
  const float aside = std::max({to.x - from.right(), from.x - to.right(), 0.F});
  const float cost = ahead + aside * (vertical ? 0.5F : 4) + std::abs(to.centre().x - from.centre().x) / 100;
  if (ahead > -1) return cost;
  return vertical && to.bottom() < from.y + 1 ? kWrap + cost : kUnreachable;
}

/// The next widget up or down in the same scrolling area, in view or not.
const Gui::PlacedWidget* next_in_view(const Gui::PlacedWidget& from, Gesture::Kind direction,
                                      const std::vector<Gui::PlacedWidget>& shown,
                                      const std::vector<Gui::PlacedWidget>& beyond) {
  if (from.view == 0 || !is_vertical(direction)) return nullptr;
  const Gui::PlacedWidget* best = nullptr;
  float least = kWrap / 2;
  for (const auto* widgets : {&shown, &beyond}) {
    for (const Gui::PlacedWidget& other : *widgets) {
      const float cost = cost_of_move(from.whole, other.whole, direction);
      if (other.view == from.view && other.focusable && cost < least) {
        least = cost;
        best = &other;
      }
    }
  }
  return best;
}

}  // namespace

WidgetId Gui::end() {
  if (released_) held_ = {};
  if (wanted_) return *std::exchange(wanted_, std::nullopt);
  std::vector<PlacedWidget> candidates;
  std::ranges::copy_if(placed_, std::back_inserter(candidates), &PlacedWidget::focusable);
  if (candidates.empty()) return focus_ = {};

  const auto current = std::ranges::find(candidates, focus_, &PlacedWidget::id);
  const auto hidden = std::ranges::find(beyond_, focus_, &PlacedWidget::id);
  if (current != candidates.end()) {
    if (reveal_ == Reveal::Wholly) reveal(*current);
    move_focus(candidates, static_cast<std::size_t>(current - candidates.begin()));
  } else if (hidden != beyond_.end() && reveal_ != Reveal::No) {
    reveal(*hidden);
  } else {
    focus_ = default_focus(candidates);
    chosen_ = {};
  }
  return focus_;
}

WidgetId Gui::default_focus(const std::vector<PlacedWidget>& candidates) const {
  // When its row is scrolled away, the focus goes to the nearest that is left.
  const auto rank = [&](const PlacedWidget& other) {
    if (other.view > 0 && other.id.key == focus_.key)
      return std::pair(0, std::abs(other.id.index - focus_.index));
    if (other.preferred) return std::pair(1, 0);
    return std::pair(other.id.key == kScrollBar ? 3 : 2, 0);
  };
  return std::ranges::min_element(candidates, {}, rank)->id;
}

void Gui::reveal(const PlacedWidget& target) {
  if (target.view == 0) return;
  const Viewport& view = views_[static_cast<std::size_t>(target.view - 1)];
  const float above = view.rect.y - target.whole.y;
  const float below = target.whole.bottom() - view.rect.bottom();
  if (above <= 0 && below <= 0) return;
  *view.offset += above > 0 ? -above : below;
  moving_ = true;
}

void Gui::move_focus(const std::vector<PlacedWidget>& candidates, std::size_t from) {
  using enum Gesture::Kind;
  constexpr float kBarDetour = 30;
  const Gesture::Kind kind = gesture_.kind;
  const PlacedWidget* next = next_in_view(candidates[from], kind, candidates, beyond_);
  if (kind == Next || kind == Previous) {
    next = &candidates[(from + (kind == Next ? 1 : candidates.size() - 1)) % candidates.size()];
  } else if (next == nullptr && (kind == Up || kind == Down || kind == Left || kind == Right)) {
    float least = kUnreachable;
    for (const PlacedWidget& other : candidates) {
      const float cost = cost_of_move(candidates[from].rect, other.rect, kind) +
                         (other.id.key == kScrollBar ? kBarDetour : 0);
      if (cost < least) {
        least = cost;
        next = &other;
      }
    }
  }
  if (next == nullptr) return;
  focus_ = chosen_ = next->id;
  reveal(*next);
}

}  // namespace tenwide::ui
