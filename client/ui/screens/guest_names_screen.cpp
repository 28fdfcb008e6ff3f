#include <utility>
#include <vector>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/hosting.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

/// The names that are claimed on the hosted server, for the host to free one.
class GuestNamesScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "guest_names"; }

  void update(Context& context) override {
    constexpr Millis kInterval = 2000;
    if (!context.hosted_game) return context.pop();
    if (read_at_ && context.now < *read_at_ + kInterval) return;
    read_at_ = context.now;
    auto names = context.services.hosting->names();
    if (const auto* error = std::get_if<ServiceError>(&names)) return context.fail(*error);
    names_ = std::get<0>(std::move(names));
    // The name that the host is playing under is no guest's.
    const client::Session* own = context.server.hosted() ? context.server.session() : nullptr;
    if (own != nullptr && own->model().link.state != client::LinkState::Failed)
      std::erase_if(names_, [&](const text::Name& name) { return name == context.server.name(); });
    context.redraw_in(0);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    gui.set_inert(chosen_.has_value());
    Rect area = page(canvas, tr("Guests' names"), 400);
    back_button(context, gui, footer(area));
    cut_paragraph(
        canvas, area,
        tr("A name belongs to the device that first used it. Free it for a guest who has a new phone, or "
           "whose browser has forgotten it."),
        theme::kMuted);
    if (names_.empty()) empty_state(canvas, area, tr("No guests yet"));
    for (auto [index, line] : list_.lay_out(gui, area, static_cast<int>(names_.size()), 32)) {
      const text::Name& name = names_[static_cast<std::size_t>(index)];
      if (row(gui, "name", line)) context.queue([this, name](Context&) { chosen_ = name; });
      Rect inside = line.inset(12, 0);
      const Rect action = inside.cut_right(70, kGap);
      draw_whole_name(canvas, inside, name.shown, false);
      canvas.text(action, tr("Free…"), {12, theme::kAccent, Align::Right});
    }
    if (chosen_) confirm(context, gui, *chosen_);
  }

 private:
  void confirm(DrawContext& context, Gui& gui, const text::Name& name) {
    const int answer =
        ask(gui, name.shown,
            tr("Whoever has this name is disconnected, and the next to ask for it gets it. Its "
               "games and rating stay behind, under a numbered name."),
            {tr("Cancel"), tr("Free the name")}, 0);
    if (answer < 0) return;
    context.queue([this, name, answer](Context& next) {
      chosen_.reset();
      if (answer == 0) return;
      read_at_.reset();
      if (const auto error = next.services.hosting->release(name))
        return next.notify(tr("That did not work"), error->text);
      next.toast(tr("The name {} is free.", isolated(name.shown)));
    });
  }

  std::vector<text::Name> names_;
  std::optional<Millis> read_at_;
  std::optional<text::Name> chosen_;
  ScrollList list_;
};

}  // namespace

ScreenPtr guest_names_screen() {
  return std::make_unique<GuestNamesScreen>();
}

}  // namespace tenwide::ui
