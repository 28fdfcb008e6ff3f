#include "client/ui/screens/target_keys.hpp"

#include <algorithm>
#include <vector>

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

/// The hand that turns the piece reaches it in the standard layout, and the one that moves it in the
/// original.
constexpr client::Key kTargetKey = client::Key::V;
/// A press of the left stick, on an Xbox pad.
constexpr client::Key kTargetButton = client::pad_button(9);

}  // namespace

bool take_target_key(Context& context, client::Key key) {
  if ((key != kTargetKey && key != kTargetButton) || context.settings().bindings.command_of(key))
    return false;
  const Scene scene = scene_of(context.session());
  const std::vector<std::size_t> targets = scene.targets();
  if (targets.empty()) return false;
  const auto next = scene.target ? std::ranges::upper_bound(targets, *scene.target) : targets.end();
  context.session().choose_target(next == targets.end() ? targets.front() : *next);
  return true;
}

std::string target_hint(const DrawContext& context, const Scene& scene, bool one_line) {
  const std::vector<std::size_t> targets = scene.targets();
  if (targets.empty()) return {};
  std::string how =
      context.touch_screen() ? tr("Tap a field to attack it") : tr("Click a field to attack it");
  if (!context.touch_screen() && !context.settings().bindings.command_of(kTargetKey))
    how = tr("Press {} or click a field to attack it", context.label_of(kTargetKey));
  if (!scene.target || std::ranges::count(targets, *scene.target) == 0) return how;
  return tr("Target: {}", isolated(scene.seats[*scene.target].name)) + (one_line ? "" : "\n" + how);
}

}  // namespace tenwide::ui
