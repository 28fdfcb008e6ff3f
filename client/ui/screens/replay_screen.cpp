#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/replay_view.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

class ReplayScreen : public Screen {
 public:
  /// A `path` is loaded in place of what the loader has.
  explicit ReplayScreen(ReplayLoader loader, std::string path = "")
      : loader_(std::move(loader)), path_(std::move(path)) {}

  [[nodiscard]] std::string_view name() const override { return view_ ? "replay" : "replay_loading"; }
  [[nodiscard]] bool needs_server() const override { return loader_.downloading(); }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return loader_.game_id().empty() ? std::nullopt : std::optional(LaunchOptions{.game = loader_.game_id()});
  }

  bool take(Context& /*context*/, const InputEvent& event) override { return view_ && view_->take(event); }
  void refused(const pb::Refusal& refusal) override { loader_.refused(refusal); }

  void update(Context& context) override {
    if (!path_.empty())
      loader_ = ReplayLoader(context.services.replay_folders->load_file(std::exchange(path_, "")));
    if (auto playback = loader_.poll(context)) {
      view_.emplace(std::move(playback), context.now,
                    context.server.name() ? context.server.name()->shown : "", loader_);
      focus = {};
    }
    if (view_) view_->update(context);
    if (loader_.problem().empty()) return;
    context.notify(tr("Cannot play the replay"), loader_.problem());
    context.pop();
  }

  void draw(DrawContext& context, Gui& gui) override {
    if (view_) return view_->draw(context, gui, gui.canvas.area());
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Replays"));
    back_button(context, gui, footer(area));
    empty_state(gui.canvas, area, tr("Loading…"));
  }

 private:
  ReplayLoader loader_;
  std::string path_;
  std::optional<ReplayView> view_;
};

}  // namespace

ScreenPtr replay_screen_of_job(std::unique_ptr<Job<LoadedReplay>> loading) {
  return std::make_unique<ReplayScreen>(ReplayLoader(std::move(loading)));
}

ScreenPtr replay_screen_of_file(const std::string& path) {
  return std::make_unique<ReplayScreen>(ReplayLoader(""), path);
}

ScreenPtr replay_screen_of_game(const std::string& game_id) {
  return std::make_unique<ReplayScreen>(ReplayLoader(game_id));
}

}  // namespace tenwide::ui
