#include "tests/client/ui/explore/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <tuple>

namespace tenwide::explore {
namespace {

/// In units: what rounding to pixels can add.
constexpr float kSlack = 0.75F;

std::string describe(const Widget& widget) {
  const ui::Rect rect = widget.rect;
  return fmt::format("\"{}\" {} at ({:.0f}, {:.0f}), {:.0f} by {:.0f},", widget.id.key, widget.id.index,
                     rect.x, rect.y, rect.w, rect.h);
}

bool overlap(ui::Rect a, ui::Rect b) {
  return std::min(a.right(), b.right()) - std::max(a.x, b.x) > kSlack &&
         std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y) > kSlack;
}

void check_layout(const std::vector<Widget>& widgets, ui::Rect window) {
  const ui::Rect bounds = window.inset(-kSlack);
  for (auto widget = widgets.begin(); widget != widgets.end(); ++widget) {
    const ui::Rect rect = widget->rect;
    const bool inside = bounds.contains({rect.x, rect.y}) && bounds.contains({rect.right(), rect.bottom()});
    if (!inside || rect.w < 1 || rect.h < 1) {
      throw std::logic_error(fmt::format("{} is empty or outside a window of {:.0f} by {:.0f}",
                                         describe(*widget), window.w, window.h));
    }
    for (auto other = widgets.begin(); other != widget; ++other) {
      if (overlap(rect, other->rect)) {
        throw std::logic_error(fmt::format("{} overlaps {}", describe(*widget), describe(*other)));
      }
    }
  }
}

void check_focus(const std::vector<Widget>& widgets, ui::WidgetId focus) {
  const auto focused = std::ranges::find(widgets, focus, &Widget::id);
  if (std::ranges::any_of(widgets, &Widget::focusable) && (focused == widgets.end() || !focused->focusable)) {
    throw std::logic_error(
        fmt::format("the focus is on \"{}\" {}, which cannot have it", focus.key, focus.index));
  }
}

}  // namespace

void check_frame(const User& user) {
  const std::vector<Widget> widgets = user.widgets();
  check_layout(widgets, user.app().gui().canvas.area());
  check_focus(widgets, user.app().gui().focused());
  if (user.session() == nullptr) return;
  const auto& failure = user.session()->model().link.failure;
  if (failure && failure->cause == client::Failure::Cause::BadMessage) throw std::logic_error(failure->text);
}

void check_elements(const User& user) {
  using enum ui::Element::Role;
  const bool in_dialog = user.app().gui().dialog().has_value();
  std::set<std::string_view> ids;
  std::size_t usable = 0;
  for (const ui::Element& element : user.app().elements()) {
    const auto require = [&](bool holds, std::string_view fault) {
      if (!holds) throw std::logic_error(fmt::format("the element {} {}", element.id, fault));
    };
    const bool outermost =
        element.role == Dialog || element.role == Status || (!in_dialog && element.role != Radio);
    require(outermost ? element.parent.empty() : ids.contains(element.parent), "has the wrong parent");
    require(ids.insert(element.id).second, "is there twice");
    require(!element.label.empty(), "has no label");
    const bool widget = element.role == Button || element.role == Switch || element.role == RadioGroup ||
                        element.role == Slider || element.role == TextField;
    if (widget && element.enabled && element.in_view) ++usable;
  }
  if (usable < user.app().gui().widgets().size()) throw std::logic_error("a widget is no element");
}

void check_that_drawing_changes_nothing(User& user) {
  ui::App& app = user.app();

  const auto state = [&] {
    const client::Session* session = user.session();
    return std::tuple(user.world.messages_sent, user.platform.sounds.size(), user.platform.copied,
                      app.context().settings(), &app.context().top(), app.context().top().phase(), session,
                      session != nullptr ? session->model().activity : client::Activity::Idle);
  };
  const auto before = state();
  const ui::Picture first = app.picture();
  app.redraw();
  if (state() != before) throw std::logic_error("drawing sent, played or changed something");
  if (app.picture() != first) throw std::logic_error("drawing twice gave two pictures");
}

}  // namespace tenwide::explore
