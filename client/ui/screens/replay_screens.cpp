#include <algorithm>
#include <array>
#include <future>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/stage.hpp"
#include "common/files/files.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/values.hpp"

namespace tenwide::ui {
namespace {

namespace fs = std::filesystem;

fs::path replay_folder() {
  return files::data_folder() / "replays";
}

/// In the places where replays usually land, the newest first.
std::vector<fs::path> find_replays() {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (const fs::path& folder :
       {replay_folder(), files::home_folder() / "Downloads", fs::current_path(error)}) {
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
      if (entry->path().extension() == replay::kFileExtension)
        found.emplace_back(entry->last_write_time(error), *entry);
    }
  }
  std::ranges::sort(found, std::greater());
  std::vector<fs::path> paths;
  for (auto& [time, path] : found) {
    if (paths.empty() || paths.back() != path) paths.push_back(std::move(path));
  }
  return paths;
}

class ReplayFilesScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "replay_files"; }

  void draw(DrawContext& context, Gui& gui) override {
    Rect room = page(gui.canvas, tr("Replays"), 520);
    const Rect foot = footer(room);
    Rect entry = room.cut_bottom(32, kGap);
    if (found_.empty()) {
      card(gui.canvas, room);
      empty_state(gui.canvas, room,
                  tr("No replay files were found. Choose a row of the leaderboard to watch its game, and "
                     "save it from there."));
    }
    for (const auto [index, rect] : pager_.lay_out(gui, room, static_cast<int>(found_.size()), 40)) {
      const fs::path& file = found_[static_cast<std::size_t>(index)];
      if (row(gui, "file", rect)) context.queue(opening(replay_screen_of_file, file));
      Rect inside = rect.inset(12, 3);
      gui.canvas.text(inside.cut_top(20), file.stem().string());
      gui.canvas.text(inside, file.parent_path().string(), {10, theme::kMuted});
    }
    const Rect go = entry.cut_right(84, kGap);
    bool open = text_field(gui, "path", entry, path_, tr("The path of a replay file"));
    const std::string typed = text::trimmed(path_.text());
    open |= button(gui, "open", go, tr("Open"), {.enabled = !typed.empty(), .size = 13});
    if (open && !typed.empty()) {
      context.queue(opening(replay_screen_of_file, typed.starts_with("~/")
                                                       ? files::home_folder() / typed.substr(2)
                                                       : fs::path(".") / typed));
    }
    back_button(context, gui, foot);
  }

 private:
  std::vector<fs::path> found_ = find_replays();
  TextEdit path_{1024};
  Pager pager_;
};

class ReplayScreen : public Screen {
 public:
  explicit ReplayScreen(const fs::path& file) {
    load([file] { return files::read_bytes(file, replay::kMaxFileBytes); });
  }
  explicit ReplayScreen(std::string game_id) : game_id_(std::move(game_id)) {}

  [[nodiscard]] std::string_view name() const override { return playback_ ? "replay" : "replay_loading"; }
  [[nodiscard]] bool needs_link() const override { return !game_id_.empty() && bytes_.empty(); }

  void update(Context& context) override {
    if (needs_link()) {
      download(context);
    } else if (!playback_) {
      finish_loading(context);
    } else if (playing_) {
      advance(context);
    }
    if (playback_) stage_.update(context, scene());
  }

  void draw(DrawContext& context, Gui& gui) override {
    if (!playback_) {
      Rect room = page(gui.canvas, tr("Replays"));
      back_button(context, gui, footer(room));
      empty_state(gui.canvas, room, tr("Loading…"));
      return;
    }
    if (gui.take(Gesture::Kind::Space)) context.queue([this](Context& next) { toggle(next); });
    Rect room = gui.canvas.area();
    const Rect bar = room.cut_bottom(gui.canvas.wide() ? 38 : 68).inset(8, 6);
    if (playback_->games().size() == 1) draw_backdrop(gui.canvas);
    draw_transport(context, gui, bar.centred(720, bar.h));
    stage_.draw(context, gui, room.inset(2, 0), scene());
  }

 private:
  /// In quarters of the real speed.
  static constexpr std::array kSpeeds{1, 2, 4, 8, 16, 32, 64};
  static constexpr std::size_t kRealSpeed = 2;
  static constexpr int kSeekStep = 5000;

  /// Checking a long replay takes a while, so it is done off the window's thread.
  void load(std::function<std::string()> bytes) {
    loading_ = std::async(std::launch::async, [bytes = std::move(bytes)] {
      return std::make_unique<replay::Playback>(replay::from_file(bytes()));
    });
  }

  void download(Context& context) {
    if (!std::exchange(asked_, true)) context.session().download_replay(game_id_);
    const auto& part = context.model().download;
    if (!part || (part->done && part->bytes.empty())) {
      context.pop();
    } else if (part->done) {
      bytes_ = part->bytes;
      load([bytes = bytes_] { return bytes; });
    }
  }

  void finish_loading(Context& context) {
    if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    std::string cause;
    try {
      playback_ = loading_.get();
      anchor(context);
      return;
    } catch (const replay::ReplayError& error) {
      cause = explain(error.fault());
    } catch (const files::FileError& error) {
      cause = error.what();
    }
    context.notify(tr("Cannot play the replay"), cause);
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
    stage_.forget();
    anchor(context);
  }

  void toggle(Context& context) {
    playing_ = !playing_;
    seek(context, playback_->time() < playback_->duration() ? playback_->time() : 0);
  }

  [[nodiscard]] Scene scene() const {
    const pb::Replay& replay = playback_->replay();
    Scene scene{.game_id = replay.game_id(), .mode = *wire::from_wire(replay.mode())};
    for (const rules::Game& game : playback_->games()) {
      const pb::Standing& standing = replay.seats(static_cast<int>(scene.seats.size())).standing();
      scene.seats.push_back({.name = standing.name(), .bot = standing.bot(), .board = &game.board()});
    }
    scene.rank_the_fallen();
    return scene;
  }

  void draw_transport(DrawContext& context, Gui& gui, Rect bar) {
    const bool wide = gui.canvas.wide();
    Rect track = wide ? bar : bar.cut_top(24, 6);
    const int count = game_id_.empty() ? 3 : 4;
    const Rect buttons = wide ? track.cut_left(66.F * static_cast<float>(count), kGap) : bar;
    const ButtonStyle small{.size = 12};
    back_button(context, gui, buttons.column(0, count, 6), small);
    if (button(gui, "toggle", buttons.column(1, count, 6), playing_ ? tr("Pause") : tr("Resume"),
               {.primary = true, .size = 12})) {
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

    gui.canvas.text(track.cut_right(88, 2),
                    clock_text(playback_->time()) + " / " + clock_text(playback_->duration()),
                    {12, theme::kMuted, Align::Right});
    // Shown in whole seconds, so that the bar alone does not call for a frame.
    int time = static_cast<int>(playing_ ? playback_->time() / 1000 * 1000 : playback_->time());
    const int duration = static_cast<int>(playback_->duration());
    if (scrubber(gui, "seek", track, {0, duration, std::clamp(duration / 50, 1, kSeekStep)}, time)) {
      context.queue([this, time](Context& next) { seek(next, time); });
    }
  }

  void save(Context& context) const {
    const fs::path file = replay_folder() / (game_id_ + std::string(replay::kFileExtension));
    try {
      files::replace_atomically(file, bytes_);
      context.toast(tr("Saved as {}", file.string()));
    } catch (const files::FileError& error) {
      context.notify(tr("That did not work"), error.what());
    }
  }

  std::string game_id_;  // Empty for a file.
  bool asked_ = false;
  std::string bytes_;
  std::future<std::unique_ptr<replay::Playback>> loading_;
  std::unique_ptr<replay::Playback> playback_;
  bool playing_ = true;
  std::size_t speed_ = kRealSpeed;
  Millis anchor_wall_ = 0;
  Millis anchor_time_ = 0;
  Stage stage_;
};

}  // namespace

ScreenPtr replay_files_screen() {
  return std::make_unique<ReplayFilesScreen>();
}

ScreenPtr replay_screen_of_file(const std::filesystem::path& file) {
  return std::make_unique<ReplayScreen>(file);
}

ScreenPtr replay_screen_of_game(const std::string& game_id) {
  return std::make_unique<ReplayScreen>(game_id);
}

}  // namespace tenwide::ui
