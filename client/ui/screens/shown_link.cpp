#include "client/ui/screens/shown_link.hpp"

#include <ranges>

#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {
namespace {

LaunchOptions link_to_room(const client::RoomView& room) {
  return {.room = room.code_or_name(), .spectate = room.own_member == 0};
}

/// It comes before any screen that is open over it, since the server keeps it only for a while.
std::optional<LaunchOptions> link_to_own_place(const client::Model& model) {
  if (model.room && model.room->own_member != 0) return link_to_room(*model.room);
  if (model.activity != client::Activity::Solo || !model.table) return std::nullopt;
  return link_to_mode(model, *model.table->ruleset);
}

LaunchOptions link_to_view(const Context& context) {
  const DrawContext view(context);
  if (auto own = link_to_own_place(view.model())) return *own;
  for (const ScreenPtr& screen : context.screens() | std::views::reverse) {
    if (auto link = screen->link(view)) return *link;
  }
  return view.model().room ? link_to_room(*view.model().room) : LaunchOptions{};
}

}  // namespace

LaunchOptions link_to_mode(const client::Model& model, const rules::Ruleset& ruleset) {
  return {.mode = model.modes.superseded(ruleset) ? ruleset.id : rules::ModeId{ruleset.id.key}};
}

LaunchOptions shown_link(const Context& context) {
  LaunchOptions link = link_to_view(context);
  // People share what the address bar shows, so it has the name only if a reload would not find it.
  link.name = context.server.name() ? context.server.name() : context.unclaimed_name;
  const auto stored = link.name ? text::parse_name(context.settings().name) : std::nullopt;
  if (stored && stored->key == link.name->key) link.name.reset();
  link.language = context.preferences.language_for_run();
  link.embed = context.embedded();
  return link;
}

}  // namespace tenwide::ui
