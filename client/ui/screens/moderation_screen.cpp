#include <algorithm>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/acts.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/live_list.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

/// The server's four lists, and the acts that are about no row of them.
class ModerationScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "moderation"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (!model.rights.moderator()) {
      context.toast(tr("You are no longer a moderator."));
      return context.pop();
    }
    const std::string filter = text::trimmed(filter_.text());
    if (request_.act() != list() || request_.subject() != filter) {
      list_ = {};
      problem_.clear();
      request_.set_act(list());
      request_.set_subject(filter);
    }
    // Not for every key that is typed, which the server would find too fast.
    constexpr Millis kLeastWait = 400;
    if (context.now < asked_at_ + kLeastWait) return;
    if (const auto offset = list_.due(context)) {
      asked_at_ = context.now;
      request_.set_offset(*offset);
      context.session().moderate(request_);
    }
  }

  void refused(const pb::Refusal& refusal) override { problem_ = explain(refusal); }
  void acted(Context& /*context*/, Act /*act*/) override { list_.refresh(); }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, tr("Moderation"), kWidePage, server_text(context));
    Rect foot = footer(area);
    const float height = canvas.finger_sized(30);
    const Rect acts = canvas.wide() ? foot.cut_right(foot.w * 0.76F, 2 * kGap) : area.cut_bottom(height, 6);
    Rect tabs = area.cut_top(height, 6);
    const Rect filter = canvas.wide() ? tabs.cut_right(220, kGap) : area.cut_top(height, 6);
    choice(gui, "list", tabs, {tr("Online"), tr("Bans"), tr("Cases"), tr("Log")}, tab_);
    text_field(gui, "filter", filter, filter_, tr("Filter by name or address"));
    draw_list(context, gui, area);
    int column = 0;
    // The menu of a blank row asks for a name or a range.
    for (const Act act :
         {pb::Moderate::SAY, pb::Moderate::LIST_ONLINE,
          context.model().rights.chat_off() ? pb::Moderate::CHAT_ON : pb::Moderate::CHAT_OFF}) {
      const std::string label = act == pb::Moderate::LIST_ONLINE ? tr("Ban or mute") : words_of(act).title;
      if (button(gui, "act", acts.column(column++, 3, 6), label + "…", {.size = 12}))
        context.queue(asking_about(act, {}));
    }
    back_button(context, gui, foot, {.preferred = true});
  }

 private:
  [[nodiscard]] Act list() const { return static_cast<Act>(pb::Moderate::LIST_ONLINE + tab_); }

  void draw_list(DrawContext& context, Gui& gui, Rect area) {
    const auto& listed = context.model().listed;
    const bool known = listed && listed->act() == list();
    const int length = known ? list_.length(listed) : list_.length();
    if (length == 0 || request_.act() != list()) {
      card(gui.canvas, area);
      const std::string waiting = problem_.empty() ? tr("Loading…") : problem_;
      return empty_state(gui.canvas, area, known ? tr("There is nothing here.") : waiting);
    }
    gui.canvas.text(area.cut_bottom(12, 2), tr("{} in all", length), {10, theme::kMuted, Align::Right});
    for (const auto [index, rect] :
         list_.lay_out(gui, area, known ? listed->offset() : 0, known ? listed->rows_size() : 0)) {
      draw_row(context, gui, rect, listed->rows(index));
    }
  }

  void draw_row(DrawContext& context, Gui& gui, Rect rect, ListRow entry) const {
    const bool online = list() == pb::Moderate::LIST_ONLINE;
    // A game that is under way cannot be removed.
    if (online) entry.clear_game_id();
    const bool own = online && !entry.name().empty() && entry.name() == context.model().welcome->name();
    if (row(gui, "row", rect, own)) {
      const bool has_replay = list() == pb::Moderate::LIST_CASES && !entry.game_id().empty();
      context.queue(has_replay ? opening(case_screen, entry) : asking_about(list(), entry));
    }
    Rect inside = rect.inset(12, 3);
    Rect head = inside.cut_top(19);
    if (list() == pb::Moderate::LIST_CASES && !entry.game_id().empty())
      head.cut_right(gui.canvas.text(head, tr("Replay") + " ›", {11, theme::kAccent, Align::Right}), kGap);
    const std::string subject = online && entry.name().empty() ? tr("No name") : subject_of(entry);
    gui.canvas.text(head, subject.empty() ? tr("Server") : subject, {.size = 13, .bold = true});
    gui.canvas.text(inside.cut_top(13), details_of(list(), entry, "  ·  "), {10, theme::kMuted});
  }

  int tab_ = 0;
  TextEdit filter_{64};
  pb::Moderate request_;
  Millis asked_at_ = 0;
  LiveList list_;
  std::string problem_;
};

}  // namespace

ScreenPtr moderation_screen() {
  return std::make_unique<ModerationScreen>();
}

}  // namespace tenwide::ui
