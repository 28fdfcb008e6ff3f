#include "client/ui/paint/gui.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace tenwide::ui {
namespace {

constexpr float kUnreachable = std::numeric_limits<float>::max();

/// Turned so that `direction` points down.
Rect facing_down(Rect rect, Gesture::Kind direction) {
  using enum Gesture::Kind;
  if (direction == Left || direction == Right) rect = {rect.y, rect.x, rect.h, rect.w};
  if (direction == Left || direction == Up) rect.y = -rect.bottom();
  return rect;
}

/// What lies straight ahead is nearest. Up and down wrap round; left and right stop at the edge.
float cost_of_move(Rect from, Rect to, Gesture::Kind direction) {
  constexpr float kWrap = 100'000;
  const bool vertical = direction == Gesture::Kind::Up || direction == Gesture::Kind::Down;
  from = facing_down(from, direction);
  to = facing_down(to, direction);
  const float ahead = to.y - from.bottom();
  const float aside = std::max({to.x - from.right(), from.x - to.right(), 0.F});
  const float cost = ahead + aside * (vertical ? 0.5F : 4) + std::abs(to.centre().x - from.centre().x) / 100;
  if (ahead > -1) return cost;
  return vertical && to.bottom() < from.y + 1 ? kWrap + cost : kUnreachable;
}

}  // namespace

void Gui::begin(Gesture gesture, WidgetId focus) {
  gesture_ = std::move(gesture);
  focus_ = focus;
  released_ = gesture_.kind == Gesture::Kind::Release;
  inert_ = false;
  pointer_only_ = false;
  placed_.clear();
  dialog_before_ = std::exchange(dialog_, std::nullopt);
}

void Gui::open_dialog(std::source_location site) {
  inert_ = false;
  pointer_only_ = false;
  if (covered_) return;
  dialog_ = site;
  if (dialog_changed()) focus_ = {};
}

bool Gui::dialog_changed() const {
  if (!dialog_ || !dialog_before_) return dialog_.has_value() != dialog_before_.has_value();
  return dialog_->line() != dialog_before_->line() ||
         std::string_view(dialog_->file_name()) != dialog_before_->file_name();
}

bool Gui::take(Gesture::Kind kind) {
  if (inert_ || covered_ || gesture_.kind != kind) return false;
  gesture_.kind = Gesture::Kind::None;
  return true;
}

Gui::State Gui::widget(WidgetKey key, Rect rect, bool preferred) {
  using enum Gesture::Kind;
  if (inert_ || covered_) return {};
  const auto earlier =
      std::ranges::count(placed_, key.text, [](const PlacedWidget& other) { return other.id.key; });
  const WidgetId id{key.text, static_cast<int>(earlier)};
  placed_.push_back({id, rect, !pointer_only_, preferred, key.site});

  State state{.hovered = rect.contains(pointer_)};
  if (state.hovered && take(Press)) {
    held_ = id;
    if (!pointer_only_) focus_ = id;
  }
  state.held = held_ == id;
  state.focused = focus_ == id && !pointer_only_;
  state.activated = (state.held && state.hovered && take(Release)) || (state.focused && take(Confirm));
  if (state.activated) ++activations_;
  return state;
}

WidgetId Gui::end() {
  if (released_) held_ = {};
  if (wanted_) return *std::exchange(wanted_, std::nullopt);
  std::vector<PlacedWidget> candidates;
  std::ranges::copy_if(placed_, std::back_inserter(candidates), &PlacedWidget::focusable);
  if (candidates.empty()) return {};

  const auto current = std::ranges::find(candidates, focus_, &PlacedWidget::id);
  if (current != candidates.end()) {
    move_focus(candidates, static_cast<std::size_t>(current - candidates.begin()));
  } else {
    const auto preferred = std::ranges::find_if(candidates, &PlacedWidget::preferred);
    focus_ = (preferred == candidates.end() ? candidates.front() : *preferred).id;
  }
  return focus_;
}

void Gui::move_focus(const std::vector<PlacedWidget>& candidates, std::size_t from) {
  using enum Gesture::Kind;
  const Gesture::Kind kind = gesture_.kind;
  if (kind == Next || kind == Previous) {
    focus_ = candidates[(from + (kind == Next ? 1 : candidates.size() - 1)) % candidates.size()].id;
  } else if (kind == Up || kind == Down || kind == Left || kind == Right) {
    float least = kUnreachable;
    for (const PlacedWidget& other : candidates) {
      const float cost = cost_of_move(candidates[from].rect, other.rect, kind);
      if (cost < least) {
        least = cost;
        focus_ = other.id;
      }
    }
  }
}

std::optional<Rect> Gui::place_of(WidgetId id) const {
  const auto found = std::ranges::find(placed_, id, &PlacedWidget::id);
  if (found == placed_.end()) return std::nullopt;
  return found->rect;
}

}  // namespace tenwide::ui
