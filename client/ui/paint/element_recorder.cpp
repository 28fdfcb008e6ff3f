#include "client/ui/paint/element_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace tenwide::ui {
namespace {

using Role = Element::Role;

struct ReadingBlock {
  Rect bounds;
  std::vector<std::size_t> entries;
};

/// Cuts the blocks into strips wherever a line passes between them, and each strip the other way in turn. So
/// one column is read to its end before the next.
void sort_for_reading(std::span<ReadingBlock> blocks, bool into_columns = false, bool uncut = false) {
  if (blocks.size() < 2) return;
  const auto start = [&](const ReadingBlock& block) {
    return into_columns ? block.bounds.x : block.bounds.y;
  };
  const auto end = [&](const ReadingBlock& block) {
    return into_columns ? block.bounds.right() : block.bounds.bottom();
  };
  std::ranges::stable_sort(blocks, {}, start);
  std::size_t first = 0;
  float reach = end(blocks.front());
  for (std::size_t at = 1; at < blocks.size(); ++at) {
    // Rounding can make neighbours share a pixel.
    if (start(blocks[at]) >= reach - 1) {
      sort_for_reading(blocks.subspan(first, at - first), !into_columns);
      first = at;
    }
    reach = std::max(reach, end(blocks[at]));
  }
  if (first > 0 || !uncut) sort_for_reading(blocks.subspan(first), !into_columns, first == 0);
}

Rect union_of(Rect a, Rect b) {
  const Vec corner{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {corner.x, corner.y, std::max(a.right(), b.right()) - corner.x,
          std::max(a.bottom(), b.bottom()) - corner.y};
}

Role role_of(TextRole role) {
  if (role == TextRole::Heading) return Role::Heading;
  return role == TextRole::Status ? Role::Status : Role::Text;
}

}  // namespace

void ElementRecorder::clear() {
  widgets_.clear();
  runs_.clear();
  views_.clear();
  dialog_.reset();
  caption_.clear();
  place_ = {};
}

void ElementRecorder::open_dialog() {
  clear();
  dialog_.emplace();
}

void ElementRecorder::open_view(Rect bounds) {
  views_.push_back(bounds);
  place_ = {static_cast<int>(views_.size())};
}

void ElementRecorder::add_text(Rect bounds, float column, std::string_view text, TextRole role) {
  if (text.empty() || role == TextRole::Decoration) return;
  if (role == TextRole::Caption) caption_ = text;
  runs_.push_back({std::string(text), bounds, column, role, place_});
}

Element& ElementRecorder::add_widget(WidgetId id, Rect bounds) {
  widgets_.push_back({{.role = Role::Button, .bounds = bounds}, id, place_, std::exchange(caption_, {})});
  return last_widget();
}

void ElementRecorder::add_option(Rect bounds, std::string_view label, bool checked) {
  widgets_.back().options.push_back({.role = Role::Radio,
                                     .label = std::string(label),
                                     .bounds = bounds,
                                     .focusable = last_widget().focusable,
                                     .checked = checked});
}

std::vector<ElementRecorder::Entry> ElementRecorder::entries_with_text() const {
  std::vector<Entry> entries = widgets_;
  int texts = 0;
  int statuses = 0;
  for (const Run& run : runs_) {
    const auto owner = std::ranges::find_if(entries, [&](const Entry& entry) {
      if (entry.place.view != run.place.view || run.role == TextRole::Status) return false;
      if (entry.widget.key.empty()) return run.place.row >= 0 && entry.place.row == run.place.row;
      return entry.element.bounds.contains(run.bounds.centre());
    });
    if (owner != entries.end()) {
      owner->parts.push_back(&run);
      if (owner->widget.key.empty()) owner->element.bounds = union_of(owner->element.bounds, run.bounds);
      continue;
    }
    Element element{.role = role_of(run.role), .bounds = run.bounds};
    if (run.role == TextRole::Status) {
      element.id = fmt::format("status:{}", statuses++);
    } else if (run.place.row >= 0) {
      element.id = fmt::format("list{}.text:{}", run.place.view, run.place.row);
    } else {
      element.id = fmt::format("text:{}", texts++);
    }
    entries.push_back({.element = std::move(element), .place = run.place, .parts = {&run}});
  }
  return entries;
}

std::string ElementRecorder::heading() const {
  const auto found = std::ranges::find(runs_, TextRole::Heading, &Run::role);
  return found == runs_.end() ? "" : found->text;
}

void ElementRecorder::name(Entry& entry) const {
  Element& element = entry.element;
  if (!entry.widget.key.empty()) element.id = entry.widget.key;
  if (entry.widget.index > 0) element.id += fmt::format(":{}", entry.widget.index);
  if (!element.label.empty()) return;
  if (element.role == Role::RadioGroup || element.role == Role::TextField) {
    element.label = entry.caption.empty() ? element.placeholder : entry.caption;
    if (element.label.empty()) element.label = heading();
    return;
  }
  std::ranges::stable_sort(entry.parts, {},
                           [](const Run* run) { return std::pair(std::round(run->column), run->bounds.y); });
  for (const Run* run : entry.parts) element.label += (element.label.empty() ? "" : ", ") + run->text;
}

std::vector<std::size_t> ElementRecorder::order_of(const std::vector<Entry>& entries) const {
  // What scrolls is read as one block. Status messages may lie over anything, and come last.
  std::vector<std::vector<ReadingBlock>> by_view(views_.size() + 1);
  std::vector<std::size_t> statuses;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Entry& entry = entries[index];
    if (entry.element.role == Role::Status) {
      statuses.push_back(index);
    } else {
      by_view[static_cast<std::size_t>(entry.place.view)].push_back({entry.element.bounds, {index}});
    }
  }
  const auto flatten = [](std::vector<ReadingBlock>& blocks) {
    sort_for_reading(blocks);
    std::vector<std::size_t> order;
    for (const ReadingBlock& block : blocks)
      order.insert(order.end(), block.entries.begin(), block.entries.end());
    return order;
  };
  for (std::size_t view = 0; view < views_.size(); ++view) {
    by_view.front().push_back({views_[view], flatten(by_view[view + 1])});
  }
  std::vector<std::size_t> order = flatten(by_view.front());
  order.insert(order.end(), statuses.begin(), statuses.end());
  return order;
}

ElementRecorder::Outline ElementRecorder::outline(std::string_view screen) const {
  Outline made;
  const std::string scope = std::string(screen) + (dialog_ ? ".dialog" : "");
  if (dialog_) {
    made.elements.push_back({.id = scope, .role = Role::Dialog, .label = heading(), .bounds = *dialog_});
    made.sources.emplace_back();
  }
  std::vector<Entry> entries = entries_with_text();
  for (const std::size_t index : order_of(entries)) {
    Entry& entry = entries[index];
    const auto add = [&](Element element, int option) {
      if (entry.place.view > 0) {
        element.bounds = element.bounds.clipped_to(views_[static_cast<std::size_t>(entry.place.view - 1)]);
        element.in_view = element.bounds.h > 0;
      }
      made.elements.push_back(std::move(element));
      made.sources.push_back({entry.widget, option});
    };
    name(entry);
    if (entry.element.role != Role::Status) {
      entry.element.id = fmt::format("{}.{}", scope, entry.element.id);
      if (dialog_) entry.element.parent = scope;
    }
    const std::string id = entry.element.id;
    add(std::move(entry.element), -1);
    for (int option = 0; Element & radio : entry.options) {
      radio.id = fmt::format("{}/{}", id, option);
      radio.parent = id;
      add(std::move(radio), option++);
    }
  }
  return made;
}

}  // namespace tenwide::ui
