#include "tests/client/ui/explore/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace tenwide::explore {

Target& Coverage::find_or_add(const std::string& owner, const Call* call, int answer) {
  const auto [entry, added] = numbers_.try_emplace({call, answer, owner}, static_cast<int>(targets_.size()));
  if (added) {
    std::string what = call == nullptr ? "the way out" : call->text();
    if (answer >= 0) what = fmt::format("answer {}", answer);
    targets_.push_back({entry->second, what + " of " + owner, call});
  }
  return (*this)[entry->second];
}

Target& Coverage::target_of(const Place& place, const Widget& widget) {
  const Call& call = inventory_.call_of(widget.id.key, widget.site);
  const bool answer = widget.id.key != call.key;
  if (!answer) calls_.insert(&call);
  Target& target =
      find_or_add(place.dialog.empty() ? place.screen : place.dialog, &call, answer ? widget.id.index : -1);
  target.takes_keys = target.takes_keys || widget.focusable;
  return target;
}

Target& Coverage::way_out_of(const Place& place) {
  if (!inventory_.screens.contains(place.screen)) {
    throw std::logic_error("the sources do not show " + place.text());
  }
  screens_.insert(place.screen);
  if (!place.dialog.empty()) dialogs_.insert(place.dialog);
  Target& target = find_or_add(place.dialog.empty() ? place.text() : place.dialog, nullptr, -1);
  target.takes_keys = true;
  return target;
}

bool Coverage::complete() const {
  return screens_.size() == inventory_.screens.size() && dialogs_.size() == inventory_.dialogs.size() &&
         calls_.size() == inventory_.widgets.size() && std::ranges::all_of(targets_, &Target::done);
}

std::set<std::string> Coverage::files_with_gaps() const {
  std::set<std::string> files;
  for (const Call& dialog : inventory_.dialogs) {
    if (!dialogs_.contains(dialog.text())) files.insert(dialog.file);
  }
  for (const Call& call : inventory_.widgets) {
    if (!calls_.contains(&call)) files.insert(call.file);
  }
  return files;
}

std::vector<std::string> Coverage::gaps() const {
  std::vector<std::string> lines;
  for (const std::string& screen : inventory_.screens) {
    if (!screens_.contains(screen)) lines.push_back("never reached: the screen " + screen);
  }
  for (const Call& dialog : inventory_.dialogs) {
    if (!dialogs_.contains(dialog.text())) lines.push_back("never reached: the dialog " + dialog.text());
  }
  for (const Call& call : inventory_.widgets) {
    if (!calls_.contains(&call)) lines.push_back("never reached: the widget " + call.text());
  }
  for (const Target& target : targets_) {
    if (target.done()) continue;
    lines.push_back(
        fmt::format("never used by {}: {}", target.by_pointer ? "keyboard" : "pointer", target.name));
  }
  return lines;
}

std::string Coverage::summary() const {
  return fmt::format("{} of {} screens, {} of {} dialogs, {} of {} widgets", screens_.size(),
                     inventory_.screens.size(), dialogs_.size(), inventory_.dialogs.size(), calls_.size(),
                     inventory_.widgets.size());
}

}  // namespace tenwide::explore
