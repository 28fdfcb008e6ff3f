#include "client/ui/screens/season_choice.hpp"

#include <algorithm>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "common/wire/seasons.hpp"

namespace tenwide::ui {
namespace {

constexpr float kSeasonRowHeight = 46;
constexpr int kSeasonRowsShown = 4;

struct SeasonRow {
  std::string season;
  std::string about;
};

std::string season_title(const std::string& season) {
  if (season.empty()) return tr("All time");
  return season == wire::kCurrentSeason ? tr("This season") : season;
}

/// The first row is all time. The season under way is asked for as such, so that its list follows a new one.
SeasonRow season_row(const DrawContext& context, int index) {
  if (index == 0) return {"", tr("Every game on this server")};
  const pb::Season& season = context.model().welcome->seasons(index - 1);
  const std::string start = context.date_text(season.started_at_ms());
  if (index == 1) return {std::string(wire::kCurrentSeason), tr("{}, since {}", season.name(), start)};
  return {season.name(), tr("{} to {}", start, context.date_text(season.ended_at_ms()))};
}

}  // namespace

bool SeasonChoice::offered(const client::Model& model) {
  return model.welcome && !model.welcome->seasons().empty();
}

bool SeasonChoice::past() const {
  return !chosen_.empty() && chosen_ != wire::kCurrentSeason;
}

bool SeasonChoice::forget_if_gone(const client::Model& model) {
  if (!model.welcome) return false;
  const auto& seasons = model.welcome->seasons();
  if (seasons.empty()) open_ = false;
  const bool gone = past() ? std::ranges::count(seasons, chosen_, &pb::Season::name) == 0
                           : !chosen_.empty() && seasons.empty();
  if (gone) chosen_.clear();
  return gone;
}

void SeasonChoice::draw_button(DrawContext& context, Gui& gui, Rect rect) {
  if (button(gui, "season", rect, "")) {
    context.queue([this](Context&) {
      open_ = true;
      list_ = {};
    });
  }
  const std::string title = season_title(chosen_);
  gui.label(tr("Season: {}", title));
  Rect words = rect.inset(8, 0);
  const Vec mark = words.cut_right(10, 4).centre();
  const Colour colour = chosen_.empty() ? theme::kText : theme::kAccent;
  gui.canvas.polygon({mark + Vec{-5, -3}, mark + Vec{0, 4}, mark + Vec{5, -3}}, colour);
  gui.canvas.text(words, title, fitted(gui.canvas, title, words.w, {13, colour, Align::Centre}));
}

void SeasonChoice::draw_dialog(DrawContext& context, Gui& gui, const Intent& on_choice) {
  if (!open_ || !offered(context.model())) return;
  const int count = context.model().welcome->seasons_size() + 1;
  // Half a row shows that there are more.
  const float rows = std::min(static_cast<float>(count), kSeasonRowsShown + 0.5F);
  Rect inside = dialog(gui, gui.canvas.area(), tr("Season"),
                       rows * (kSeasonRowHeight + ScrollList::kRowGap) + kGap + kButtonHeight, 300);
  const Rect foot = inside.cut_bottom(kButtonHeight, kGap);
  for (const auto [index, line] : list_.lay_out(gui, inside, count, kSeasonRowHeight)) {
    const auto [season, about] = season_row(context, index);
    if (!option(gui, "one_season", line, season_title(season), about, season == chosen_)) continue;
    context.queue([this, picked = season](Context&) { chosen_ = picked; });
    context.queue(on_choice);
    close(context, gui);
  }
  if (button(gui, "cancel", foot, tr("Cancel")) || gui.take(Gesture::Kind::Back)) close(context, gui);
}

void SeasonChoice::close(DrawContext& context, Gui& gui) {
  context.queue([this](Context&) { open_ = false; });
  gui.focus({"season"});
}

}  // namespace tenwide::ui
