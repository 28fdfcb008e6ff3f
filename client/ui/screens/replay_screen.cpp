#include <utility>
#include <variant>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/replay_view.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

class ReplayScreen : public Screen {
 public:
  /// One of the two is empty.
  ReplayScreen(std::string path, std::string game_id)
      : path_(std::move(path)), game_id_(std::move(game_id)) {}
  explicit ReplayScreen(std::unique_ptr<Job<LoadedReplay>> loading) : loading_(std::move(loading)) {}

  [[nodiscard]] std::string_view name() const override { return view_ ? "replay" : "replay_loading"; }
  [[nodiscard]] bool needs_server() const override { return !game_id_.empty() && bytes_.empty(); }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return game_id_.empty() ? std::nullopt : std::optional(LaunchOptions{.game = game_id_});
  }

  bool take(Context& /*context*/, const InputEvent& event) override { return view_ && view_->take(event); }

  void update(Context& context) override {
    if (needs_server()) {
      download(context);
    } else if (!view_) {
      finish_loading(context);
    }
    if (view_) view_->update(context);
  }

  void draw(DrawContext& context, Gui& gui) override {
    if (view_) return view_->draw(context, gui);
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Replays"));
    back_button(context, gui, footer(area));
    empty_state(gui.canvas, area, tr("Loading…"));
  }

 private:
  void download(Context& context) {
    if (!std::exchange(asked_, true)) context.session().download_replay(game_id_);
    const auto& part = context.model().download;
    if (!part || (part->done && part->bytes.empty())) {
      context.pop();
    } else if (part->done) {
      bytes_ = part->bytes;
      loading_ = context.services.replays.load_bytes(bytes_);
    }
  }

  void finish_loading(Context& context) {
    if (!loading_) loading_ = context.services.replay_folders->load_file(path_);
    auto loaded = loading_->poll();
    if (!loaded) return;
    if (auto* playback = std::get_if<std::unique_ptr<replay::Playback>>(&*loaded)) {
      const Intent save = [this](Context& next) {
        report_saving(next, next.services.replays.save(game_id_, bytes_));
      };
      view_.emplace(std::move(*playback), context.now,
                    context.server.name() ? context.server.name()->shown : "",
                    game_id_.empty() ? Intent() : save);
      focus = {};
      context.redraw_in(0);
      return;
    }
    const auto* fault = std::get_if<replay::Fault>(&*loaded);
    context.notify(tr("Cannot play the replay"),
                   fault != nullptr ? explain(*fault) : std::get<ServiceError>(*loaded).text);
    context.pop();
  }

  std::string path_;
  std::string game_id_;  // Empty for a file.
  bool asked_ = false;
  std::string bytes_;
  std::unique_ptr<Job<LoadedReplay>> loading_;
  std::optional<ReplayView> view_;
};

}  // namespace

ScreenPtr replay_screen_of_job(std::unique_ptr<Job<LoadedReplay>> loading) {
  return std::make_unique<ReplayScreen>(std::move(loading));
}

ScreenPtr replay_screen_of_file(const std::string& path) {
  return std::make_unique<ReplayScreen>(path, "");
}

ScreenPtr replay_screen_of_game(const std::string& game_id) {
  return std::make_unique<ReplayScreen>("", game_id);
}

}  // namespace tenwide::ui
