#include <utility>
#include <variant>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/replay/file.hpp"

namespace tenwide::ui {
namespace {

/// In a browser, which has a dialog of its own for choosing a file.
class ReplayPickerScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "replay_picker"; }

  void update(Context& context) override {
    auto picked = picking_ ? picking_->poll() : std::nullopt;
    if (!picked) return;
    picking_.reset();
    if (auto* bytes = std::get_if<std::string>(&*picked)) {
      context.push(replay_screen_of_job(context.services.replays.load_bytes(std::move(*bytes))));
    } else if (const auto* error = std::get_if<ServiceError>(&*picked)) {
      context.notify(tr("Cannot play the replay"), error->text);
    }
  }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Replays"), 420);
    back_button(context, gui, footer(area));
    const Rect actions = area.cut_bottom(44, kGap);
    card(gui.canvas, area);
    empty_state(
        gui.canvas, area,
        tr("Open a replay file from this device. Or choose a row of the leaderboard to watch its game, "
           "and save it from there."));
    if (button(gui, "leaderboard", actions.column(0, 2, kGap), tr("Leaderboard")))
      context.queue(opening(leaderboard_screen, rules::ModeId{}));
    // It stays usable meanwhile, since a dialog that is cancelled may never answer.
    if (button(gui, "pick", actions.column(1, 2, kGap), tr("Open a file…"), {.primary = true}))
      context.queue([this](Context& next) { pick(next); });
  }

 private:
  void pick(Context& context) {
    picking_.reset();
    // The one byte more shows that a file is too large.
    picking_ = context.services.web_page->pick_file(replay::kFileExtension, replay::kMaxFileBytes + 1);
  }

  std::unique_ptr<Job<PickedFile>> picking_;
};

}  // namespace

ScreenPtr replay_picker_screen() {
  return std::make_unique<ReplayPickerScreen>();
}

}  // namespace tenwide::ui
