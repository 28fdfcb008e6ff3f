#include <algorithm>
#include <array>
#include <ctime>
#include <functional>
#include <memory>

#include "client/desktop/desktop_services.hpp"
#include "client/ui/paint/music.hpp"
#include "client/ui/paint/sky.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/scene_view.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/rules/game.hpp"
#include "tests/bench/frame/benchmarks.hpp"
#include "tests/support/headless_platform.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bench {
namespace {

struct FrameSettings {
  std::int64_t frames = 1000;
  std::int64_t width = 1280;
  std::int64_t height = 720;
};

struct FrameCost {
  double mean_ms = 0;
  double p99_ms = 0;
};

double thread_cpu_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// Sixteen rows of nine cells, with garbage pending: about as much as a field can have to draw.
rules::Board crowded_board(const rules::SharedRuleset& mode) {
  rules::Board board = rules::Game(mode, {1, 2}).board();
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < rules::kWidth - 1; ++x)
      board.field.set({x, y}, static_cast<rules::Cell>(1 + (x + y) % 8));
  }
  board.pending.push_back({.rows = 4});
  board.last_lock = {*board.falling, 0xF, {.rows = 4, .back_to_back = true, .combo = 2}};
  return board;
}

FrameCost cost_of(std::vector<double> times) {
  std::ranges::sort(times);
  FrameCost cost{.p99_ms = times[times.size() * 99 / 100]};
  for (const double time : times) cost.mean_ms += time / static_cast<double>(times.size());
  return cost;
}

/// Each frame ends as the window's do: compared, then kept.
FrameCost cost_of_frames(const FrameSettings& settings,
                         const std::function<void(ui::Context&, ui::Gui&)>& draw) {
  test::HeadlessPlatform platform;
  platform.pixels = {static_cast<float>(settings.width), static_cast<float>(settings.height)};
  ui::DesktopServices services;
  ui::Context context(platform, services.all(), {});
  context.settings() = {};
  ui::Canvas canvas(platform);
  ui::Gui gui(canvas);
  ui::Picture shown;
  std::vector<double> times;
  for (std::int64_t frame = 0; frame < settings.frames; ++frame) {
    context.now += 16;
    const double start = thread_cpu_ms();
    canvas.begin(platform.size());
    gui.begin({}, {});
    ui::Sky::of(context.mood).draw(canvas);
    draw(context, gui);
    gui.end();
    if (canvas.picture() != shown) shown = canvas.picture();
    times.push_back(thread_cpu_ms() - start);
  }
  return cost_of(std::move(times));
}

/// Every frame is in the middle of a quad's effect.
FrameCost cost_of_game(const FrameSettings& settings, const rules::SharedRuleset& mode, std::size_t seats) {
  ui::SceneView scene_view;
  rules::Board board = crowded_board(mode);
  int frame = 0;
  return cost_of_frames(settings, [&](ui::Context& context, ui::Gui& gui) {
    if (frame++ % 10 == 1) ++board.locks;
    ui::Scene scene{.ruleset = mode, .seats = {seats, {.name = "A long player name", .board = &board}}};
    scene.seats.front().own = true;
    scene_view.update(context, scene);
    ui::DrawContext drawing(context);
    if (seats == 1) {
      ui::draw_backdrop(gui.canvas);
      scene_view.draw_classic(drawing, gui.canvas, scene);
      ui::draw_controls(drawing, gui.canvas, {0, 0, 190, 216}, rules::kModernActions);
    } else {
      scene_view.draw(drawing, gui, gui.canvas.area(), scene);
    }
  });
}

/// Every frame is in the middle of the screen's entrance.
FrameCost cost_of_menu(const FrameSettings& settings, const ui::ScreenPtr& screen) {
  return cost_of_frames(settings, [&](ui::Context& context, ui::Gui& gui) {
    ui::DrawContext drawing(context);
    screen->draw(drawing, gui);
    gui.canvas.fade_and_shift(0, 0.5F, static_cast<float>(context.now % 10));
  });
}

/// The most that a browser renders in one frame, of the tune that has the most notes.
FrameCost cost_of_music(const FrameSettings& settings) {
  ui::Music music;
  music.follow({.in_game = true, .stage = 20}, 100);
  std::array<std::int16_t, 2048> samples{};
  std::vector<double> times;
  for (std::int64_t frame = 0; frame < settings.frames; ++frame) {
    const double start = thread_cpu_ms();
    music.render(samples);
    times.push_back(thread_cpu_ms() - start);
  }
  return cost_of(std::move(times));
}

BenchResults measure_frames(const FrameSettings& settings) {
  BenchResults results;
  const auto add = [&](const std::string& key, const std::string& label, FrameCost cost) {
    results.push_back({key + "_ms", label + ", mean ms", cost.mean_ms});
    results.push_back({key + "_p99_ms", label + ", 99th percentile", cost.p99_ms});
  };
  add("classic", "Classic", cost_of_game(settings, test::mode("classic"), 1));
  add("room_of_2", "Room of 2", cost_of_game(settings, test::mode("versus"), 2));
  add("room_of_6", "Room of 6", cost_of_game(settings, test::mode("versus"), 6));
  add("room_of_100", "Room of 100", cost_of_game(settings, test::mode("versus"), 100));
  ui::DesktopSystem system;
  add("title", "Title", cost_of_menu(settings, ui::title_screen(system)));
  add("colours", "Piece colours", cost_of_menu(settings, ui::colours_screen()));
  add("music", "46 ms of music", cost_of_music(settings));
  return results;
}

}  // namespace

Benchmark frame_benchmark() {
  const auto settings = std::make_shared<FrameSettings>();
  return {.name = "frame",
          .summary = "The CPU time that the window takes to make one frame's triangles; needs no display",
          .example = "--width 3840 --height 2160",
          .options = {{"--frames", "Frames of each scene", Number{&settings->frames, 1, 100'000}},
                      {"--width", "In pixels", Number{&settings->width, 320, 7680}},
                      {"--height", "In pixels", Number{&settings->height, 480, 4320}}},
          .run = [settings] { return measure_frames(*settings); }};
}

}  // namespace tenwide::bench
