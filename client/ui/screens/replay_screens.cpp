#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/scene_view.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/replay/playback.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/values.hpp"

namespace tenwide::ui {
namespace {

class ReplayScreen : public Screen {
 public:
  /// One of the two is empty.
  ReplayScreen(std::string path, std::string game_id)
      : path_(std::move(path)), game_id_(std::move(game_id)) {}
  explicit ReplayScreen(std::unique_ptr<Job<LoadedReplay>> loading) : loading_(std::move(loading)) {}

  [[nodiscard]] std::string_view name() const override { return playback_ ? "replay" : "replay_loading"; }
  [[nodiscard]] bool needs_server() const override { return !game_id_.empty() && bytes_.empty(); }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return game_id_.empty() ? std::nullopt : std::optional(LaunchOptions{.game = game_id_});
  }

  void update(Context& context) override {
    if (needs_server()) {
      download(context);
    } else if (!playback_) {
      finish_loading(context);
    } else if (playing_) {
      advance(context);
    }
    if (playback_) scene_view_.update(context, scene());
  }

  void draw(DrawContext& context, Gui& gui) override {
    if (!playback_) {
      fit_to_phone(gui.canvas);
      Rect area = page(gui.canvas, tr("Replays"));
      back_button(context, gui, footer(area));
      empty_state(gui.canvas, area, tr("Loading…"));
      return;
    }
    if (gui.take(Gesture::Kind::Space)) context.queue([this](Context& next) { toggle(next); });
    Rect area = gui.canvas.area();
    const float row_height = gui.canvas.finger_sized(26);
    const Rect bar = area.cut_bottom(gui.canvas.wide() ? row_height + 12 : 2 * row_height + 16).inset(8, 6);
    if (playback_->games().size() == 1) draw_backdrop(gui.canvas);
    draw_playback_controls(context, gui, bar.centred(720, bar.h));
    scene_view_.draw(context, gui, area.inset(2, 0), scene());
  }

 private:
  /// In quarters of the real speed.
  static constexpr std::array kSpeeds{1, 2, 4, 8, 16, 32, 64};
  static constexpr std::size_t kRealSpeed = 2;
  static constexpr int kSeekStep = 5000;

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
      playback_ = std::move(*playback);
      anchor(context);
      return;
    }
    const auto* fault = std::get_if<replay::Fault>(&*loaded);
    context.notify(tr("Cannot play the replay"),
                   fault != nullptr ? explain(*fault) : std::get<ServiceError>(*loaded).text);
    context.pop();
  }

  /// Play goes on from here, at the speed chosen.
  void anchor(Context& context) {
    anchor_wall_ = context.now;
    anchor_time_ = playback_->time();
    context.redraw_in(0);
  }

  void advance(Context& context) {
    constexpr Millis kReplayFrame = 30;
    playback_->seek(anchor_time_ + (context.now - anchor_wall_) * kSpeeds[speed_] / kSpeeds[kRealSpeed]);
    playing_ = playback_->time() < playback_->duration();
    context.redraw_in(kReplayFrame);
  }

  void seek(Context& context, Millis time) {
    playback_->seek(time);
    scene_view_.forget();
    anchor(context);
  }

  void toggle(Context& context) {
    playing_ = !playing_;
    seek(context, playback_->time() < playback_->duration() ? playback_->time() : 0);
  }

  [[nodiscard]] Scene scene() const {
    const pb::Replay& replay = playback_->replay();
    Scene scene{.game_id = replay.game_id(),
                .ruleset = playback_->games().front().board().ruleset,
                .room_rules = &replay.room_rules(),
                .replay = true};
    for (const rules::Game& game : playback_->games()) {
      const pb::ReplaySeat& seat = replay.seats(static_cast<int>(scene.seats.size()));
      scene.seats.push_back({.name = seat.standing().name(),
                             .bot = seat.standing().bot(),
                             .board = &game.board(),
                             .team = seat.standing().team(),
                             .handicap = wire::from_wire(seat.handicap())});
    }
    scene.assign_places();
    return scene;
  }

  void draw_playback_controls(DrawContext& context, Gui& gui, Rect bar) {
    const bool wide = gui.canvas.wide();
    Rect track = wide ? bar : bar.cut_top((bar.h - 8) / 2, 6);
    const int count = game_id_.empty() ? 3 : 4;
    // A phone on its side has small units.
    const float zoom = wide && gui.canvas.touch() ? 1.35F : 1;
    const Rect buttons = wide ? track.cut_left(66 * zoom * static_cast<float>(count), kGap) : bar;
    const ButtonStyle small{.size = 12 * zoom};
    back_button(context, gui, buttons.column(0, count, 6), small);
    if (button(gui, "toggle", buttons.column(1, count, 6), playing_ ? tr("Pause") : tr("Resume"),
               {.primary = true, .size = small.size})) {
      context.queue([this](Context& next) { toggle(next); });
    }
    if (button(gui, "speed", buttons.column(2, count, 6), fmt::format("× {}", kSpeeds[speed_] / 4.0),
               small)) {
      context.queue([this](Context& next) {
        speed_ = (speed_ + 1) % kSpeeds.size();
        anchor(next);
      });
    }
    if (!game_id_.empty() && button(gui, "save", buttons.column(3, count, 6), tr("Save"), small)) {
      context.queue([this](Context& next) { save(next); });
    }

    gui.canvas.text(track.cut_right(88 * zoom, 2),
                    clock_text(playback_->time()) + " / " + clock_text(playback_->duration()),
                    {small.size, theme::kMuted, Align::Right});
    // Shown in whole seconds, so that the bar alone does not call for a frame.
    int time = static_cast<int>(playing_ ? playback_->time() / 1000 * 1000 : playback_->time());
    const int duration = static_cast<int>(playback_->duration());
    if (scrubber(gui, "seek", track, {0, duration, std::clamp(duration / 50, 1, kSeekStep)}, time)) {
      context.queue([this, time](Context& next) { seek(next, time); });
    }
  }

  void save(Context& context) const {
    const auto saved = context.services.replays.save(game_id_, bytes_);
    if (const auto* error = std::get_if<ServiceError>(&saved)) {
      context.notify(tr("That did not work"), error->text);
    } else {
      context.toast(tr("Saved as {}", std::get<std::string>(saved)));
    }
  }

  std::string path_;
  std::string game_id_;  // Empty for a file.
  bool asked_ = false;
  std::string bytes_;
  std::unique_ptr<Job<LoadedReplay>> loading_;
  std::unique_ptr<replay::Playback> playback_;
  bool playing_ = true;
  std::size_t speed_ = kRealSpeed;
  Millis anchor_wall_ = 0;
  Millis anchor_time_ = 0;
  SceneView scene_view_;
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
