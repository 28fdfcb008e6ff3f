#include "client/browser/mirror.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "client/browser/host.hpp"

namespace tenwide::browser {
namespace {

std::string_view role_name(ui::Element::Role role) {
  using enum ui::Element::Role;
  switch (role) {
    case Button: return "button";
    case Switch: return "switch";
    case RadioGroup: return "radiogroup";
    case Radio: return "radio";
    case Slider: return "slider";
    case TextField: return "textbox";
    case Heading: return "heading";
    case Status: return "status";
    case Dialog: return "dialog";
    case Text: break;
  }
  return "text";
}

std::string_view text_kind_name(ui::TextKind kind) {
  switch (kind) {
    case ui::TextKind::Name: return "name";
    case ui::TextKind::Chat: return "chat";
    case ui::TextKind::Code: return "code";
    case ui::TextKind::Plain: break;
  }
  return "plain";
}

void tell_page(const ui::Element& element) {
  const auto whole = [](float pixels) { return static_cast<int>(std::lround(pixels)); };
  const ui::Rect box = element.bounds;
  host::mirror_element({{element.id, role_name(element.role), element.parent, element.label, element.value,
                         element.placeholder, text_kind_name(element.text_kind)},
                        {whole(box.x), whole(box.y), whole(box.w), whole(box.h), element.in_view,
                         element.enabled, element.focusable, element.focused, element.checked,
                         element.editing, element.number, element.least, element.most, element.step}});
}

}  // namespace

void Mirror::update(const std::vector<ui::Element>& elements) {
  if (elements == told_) return;
  for (const ui::Element& element : elements) {
    const auto known = std::ranges::find(told_, element.id, &ui::Element::id);
    if (known == told_.end() || *known != element) tell_page(element);
  }
  const auto place_of = [](const ui::Element& element) {
    return std::tie(element.id, element.parent, element.role);
  };
  if (!std::ranges::equal(elements, told_, {}, place_of, place_of)) {
    std::string ids;
    for (const ui::Element& element : elements) ids += element.id + '\n';
    host::mirror_order(ids);
  }
  told_ = elements;
}

}  // namespace tenwide::browser
