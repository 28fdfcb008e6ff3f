#include <algorithm>
#include <array>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/acts.hpp"
#include "client/ui/screens/last_result.hpp"
#include "client/ui/screens/room_page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/watch_buttons.hpp"
#include "client/ui/screens/watch_views.hpp"
#include "client/ui/screens/watcher.hpp"

namespace tenwide::ui {
namespace {

/// A player, a game or a room, as a spectator sees it. Embedded in a page, it has no chat and no way out.
class WatchScreen : public Screen {
 public:
  explicit WatchScreen(WatchTarget target) : watcher_(std::move(target)) {}

  [[nodiscard]] std::string_view name() const override { return "watch"; }
  [[nodiscard]] std::string_view phase() const override {
    return std::array{"waiting", "room", "fields", "result", "countdown"}[static_cast<std::size_t>(view_)];
  }
  [[nodiscard]] bool needs_server() const override { return true; }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& context) const override {
    return watcher_.link(context.model());
  }

  bool take(Context& context, const InputEvent& event) override {
    const bool opens_chat = event.kind == InputEvent::Kind::KeyDown && event.meant_key() == client::Key::T;
    if (!opens_chat || !has_chat(DrawContext(context)) || chatting() || room_page_.has_dialog()) return false;
    on_room_page_ = true;
    if (ChatBox::can_write(context.model())) focus = ChatBox::kField;
    chat_.opened();
    return true;
  }

  void update(Context& context) override {
    // The screen says it in its own words, and for longer than a toast does.
    if (std::exchange(refusal_explained_, false)) context.toast_until = context.now;
    const client::Model& model = context.model();
    note_choice(DrawContext(context));
    result_.update(context);
    watcher_.update(context);
    if (watcher_.game_is_over()) result_.look_up(context, watcher_.target().game);
    if (model.room) chat_.update(*model.room);
    choose_view(context);
    if (view_ == WatchView::Result) result_view_.update(context.now, *result_.table());
    const std::optional<Scene> shown = shown_scene(DrawContext(context));
    if (!shown) return;
    const Scene& scene = *shown;
    if (scene.before_start || result_.table() != nullptr) {
      scene_view_.update(context, scene);
    } else {
      scene_view_.update_live(context, scene);
    }
    large_ = {scene.game_id, scene_view_.large_seat()};
  }

  void refused(const pb::Refusal& refusal) override {
    if (refusal.request() == pb::ClientMessage::kSay) chat_.take_back();
    result_.refused(refusal);
    refusal_explained_ = watcher_.refused(refusal);
  }

  void leave(Context& context) override {
    if (context.server.session() != nullptr) context.session().leave();
  }

  void draw(DrawContext& context, Gui& gui) override {
    switch (view_) {
      case WatchView::Waiting: draw_waiting(context, gui); break;
      case WatchView::Room: draw_room(context, gui, *context.model().room); break;
      case WatchView::Fields: draw_fields(context, gui, shown_table(context.model())); break;
      case WatchView::Countdown: draw_fields(context, gui, nullptr); break;
      case WatchView::Result: draw_result(context, gui, *result_.table()); break;
    }
    if (!context.embedded() && gui.take(Gesture::Kind::Back)) context.queue(&Context::pop);
  }

 private:
  enum class WatchView { Waiting, Room, Fields, Result, Countdown };

  [[nodiscard]] bool chatting() const { return focus == ChatBox::kField; }
  static bool has_chat(const DrawContext& context) { return context.model().room && !context.embedded(); }

  [[nodiscard]] const client::Table* shown_table(const client::Model& model) const {
    if (result_.table() != nullptr) return result_.table();
    return model.table ? &*model.table : nullptr;
  }

  [[nodiscard]] Scene scene_of_table(const client::Table& table) const {
    // With nobody chosen, a result shows the winner's field.
    std::size_t otherwise = table.followed_seat.value_or(0);
    for (std::size_t seat = 0; table.result && seat < table.seats.size(); ++seat) {
      if (table.result->standings(static_cast<int>(seat)).place() == 1) otherwise = seat;
    }
    return spectators_scene(table, watcher_.chosen_seat(table).value_or(otherwise));
  }

  [[nodiscard]] Scene live_scene(const DrawContext& context, const client::Table& table) const {
    Scene scene = scene_of_table(table);
    scene.add_news(context.model(), has_chat(context));
    return scene;
  }

  static Scene next_scene(const DrawContext& context) {
    return scene_before_match(context.model(), has_chat(context));
  }

  /// It lasts until the match's table has come, and waits for the last result to be read.
  [[nodiscard]] bool counts_down(const Context& context, const client::Model& model) const {
    if (!model.room || (model.table && !model.table->result)) return false;
    if (result_.table() != nullptr && context.now < result_.kept_until()) return false;
    const pb::Phase phase = model.room->state.phase();
    return phase == pb::PHASE_COUNTDOWN || (phase == pb::PHASE_PLAYING && view_ == WatchView::Countdown);
  }

  [[nodiscard]] std::optional<Scene> shown_scene(const DrawContext& context) const {
    if (view_ == WatchView::Countdown && context.model().room) return next_scene(context);
    const client::Table* const table = shown_table(context.model());
    if (view_ == WatchView::Fields && table != nullptr) return live_scene(context, *table);
    return std::nullopt;
  }

  /// Between updates, only the viewer changes the large field.
  void note_choice(const DrawContext& context) {
    if (scene_view_.large_seat() == large_.second) return;
    const std::optional<Scene> scene = shown_scene(context);
    if (!scene || scene->game_id != large_.first) return;
    large_.second = scene_view_.large_seat();
    if (!scene->seats[large_.second].name.empty()) watcher_.choose(scene->seats[large_.second]);
  }

  void choose_view(Context& context) {
    const client::Model& model = context.model();
    const client::Table* const table = shown_table(model);
    if (table != nullptr) {
      const std::pair stage(table->game_id, table->result.has_value());
      // A start or an end is shown, unless that would take the keys from someone who is typing.
      if (std::exchange(stage_, stage) != stage) on_room_page_ = chatting() && !chat_.finished();
    }
    WatchView view = WatchView::Waiting;
    if (!on_room_page_ && !chatting() && counts_down(context, model)) {
      view = WatchView::Countdown;
    } else if (model.room && (on_room_page_ || table == nullptr)) {
      view = WatchView::Room;
    } else if (table != nullptr) {
      view = result_.table() != nullptr && context.now >= result_.fields_until() ? WatchView::Result
                                                                                 : WatchView::Fields;
    }
    if (std::exchange(view_, view) == view) return;
    room_page_.close_dialog();
    if (view != WatchView::Room || !chatting()) focus = {};
    context.redraw_in(0);
  }

  void draw_waiting(DrawContext& context, Gui& gui) const {
    const std::string why = result_.problem() + watcher_.absence(context.model());
    fit_to_phone(gui.canvas);
    Rect area = gui.canvas.area().inset(12);
    if (context.embedded()) {
      draw_backdrop(gui.canvas);
    } else {
      area = page(gui.canvas, tr("Watch"), 420, server_text(context));
      back_button(context, gui, footer(area));
    }
    empty_state(gui.canvas, area, why.empty() ? tr("Loading…") : why);
  }

  void draw_room(DrawContext& context, Gui& gui, const client::RoomView& room) {
    if (context.embedded()) return draw_room_members(context, gui, room, list_);
    const RoomPage::Navigation navigation = room_page_.draw(context, gui, room, chat_);
    if (navigation == RoomPage::Navigation::Leave) context.queue(&Context::pop);
    if (navigation == RoomPage::Navigation::SeeMatch)
      context.queue([this](Context&) { on_room_page_ = false; });
  }

  [[nodiscard]] std::vector<WatchButton> offers_beside_fields(const DrawContext& context) const {
    std::vector<WatchButton> offers;
    if (!context.embedded()) offers.push_back(WatchButton::Back);
    if (has_chat(context)) offers.push_back(WatchButton::RoomPage);
    // A page that embeds one game has that game's link as its own address.
    if (context.can_share_links() && (!context.embedded() || watcher_.target().game.empty()))
      offers.push_back(WatchButton::CopyLink);
    return offers;
  }

  /// Whose field is the large one.
  [[nodiscard]] const std::string& reported_name(const client::Table& table) const {
    const bool live = view_ == WatchView::Fields && scene_view_.large_seat() < table.seats.size();
    return table.seats[live ? scene_view_.large_seat() : scene_of_table(table).first_choice].name;
  }

  /// Without a table, those of the match that is about to begin.
  void draw_fields(DrawContext& context, Gui& gui, const client::Table* table) {
    Canvas& canvas = gui.canvas;
    const Scene scene = table != nullptr ? live_scene(context, *table) : next_scene(context);
    const bool solo = scene.seats.size() == 1;
    if (solo) draw_backdrop(canvas);
    if (solo && scene.ruleset->classic_panel && !context.embedded() && !context.touch_screen())
      return draw_classic(context, gui, scene);

    std::vector<WatchButton> offers = offers_beside_fields(context);
    if (table == nullptr) std::erase(offers, WatchButton::CopyLink);
    if (table != nullptr && can_report(context, reported_name(*table))) offers.push_back(WatchButton::Report);
    Rect area = canvas.area();
    Rect bar = area.cut_bottom(offers.empty() ? 24 : 6 + canvas.finger_sized(26)).inset(6, 3);
    const bool crowded = offers.size() > 1 && !canvas.wide();
    const Rect buttons = crowded ? bar : bar.cut_right(104 * static_cast<float>(offers.size()), kGap);
    const Rect line = crowded ? area.cut_bottom(16).inset(6, 0) : bar;
    const std::string facts = facts_of(context, scene);
    const TextStyle style{12, theme::kMuted, crowded || offers.empty() ? Align::Centre : Align::Left};
    canvas.text(line, facts, canvas.wide() ? style : fitted(canvas, facts, line.w, style));
    draw_offers(context, gui, buttons, offers);
    draw_solo_banner(canvas, scene_view_.draw(context, gui, area.inset(2, 0), scene), scene);
  }

  void draw_classic(DrawContext& context, Gui& gui, const Scene& scene) {
    Canvas& canvas = gui.canvas;
    ClassicPanel panel = scene_view_.draw_classic(context, canvas, scene);
    draw_panel_margins(context, canvas, panel.whole, scene);
    if (draw_panel_buttons(context, gui, panel.column, scene, "back", tr("Back")))
      context.queue(&Context::pop);
    if (context.can_share_links())
      draw_offers(context, gui, panel.column.cut_bottom(28, 2), {WatchButton::CopyLink});
    if (can_report(context, scene.seats.front().name))
      draw_offers(context, gui, panel.column.cut_bottom(28, 2).moved(0, -2), {WatchButton::Report});
    draw_classic_watcher(canvas, panel.column, scene.seats.front());
    draw_solo_banner(canvas, panel.field, scene);
  }

  /// What comes after the result that is shown.
  std::string outlook(DrawContext& context) const {
    const client::Model& model = context.model();
    if (model.table && model.table->game_id != result_.table()->game_id) {
      const Millis left = std::max<Millis>(result_.kept_until() - context.now(), 1);
      context.redraw_in(left % 1000 + 1);
      return tr("The next game has begun, and is shown in {} s.", (left + 999) / 1000);
    }
    return model.room ? progress_of(context, *model.room) : watcher_.absence(model);
  }

  void draw_result(DrawContext& context, Gui& gui, const client::Table& table) {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, title_of(*table.ruleset), 720, table.practice ? tr("Practice") : "");
    std::vector<WatchButton> offers = offers_beside_fields(context);
    std::vector<WatchButton> of_replay;
    if (result_.has_replay()) {
      of_replay = {WatchButton::Download, WatchButton::Replay};
    } else {
      std::erase(offers, WatchButton::CopyLink);
    }
    if (can_report(context, reported_name(table))) of_replay.insert(of_replay.begin(), WatchButton::Report);
    if (canvas.wide() || offers.size() < 2) {
      offers.insert(offers.end(), of_replay.begin(), of_replay.end());
      of_replay.clear();
    }
    const Rect lower = offers.empty() ? Rect{} : footer(area);
    const Rect upper = of_replay.empty() ? Rect{} : footer(area);
    const std::string next = outlook(context);
    const Rect next_lines = area.cut_bottom(canvas.height_of(next, area.w, 12), 4);
    draw_outcome(context, gui, area, table, scene_of_table(table), result_.room(), result_view_);
    canvas.paragraph(next_lines, next, {12, theme::kAccent, Align::Centre});
    draw_offers(context, gui, upper, of_replay);
    draw_offers(context, gui, lower, offers);
  }

  void draw_offers(DrawContext& context, Gui& gui, Rect rect, const std::vector<WatchButton>& offers) {
    const client::Table* const table = shown_table(context.model());
    const auto pressed = draw_watch_buttons(gui, rect, offers);
    if (const auto report = std::ranges::find(offers, WatchButton::Report); report != offers.end()) {
      const Rect place =
          rect.column(static_cast<int>(report - offers.begin()), static_cast<int>(offers.size()), 6);
      report_button(context, gui, place, reported_name(*table), table->game_id, {.size = 12});
    }
    if (pressed == WatchButton::Back) context.queue(&Context::pop);
    if (pressed == WatchButton::RoomPage) context.queue([this](Context&) { on_room_page_ = true; });
    if (pressed == WatchButton::Download) context.queue([this](Context&) { result_.save_replay(); });
    if (pressed == WatchButton::Replay) context.queue(opening(replay_screen_of_game, table->game_id));
    if (pressed == WatchButton::CopyLink) copy_link_to(context, gui, *table, watcher_.chosen_seat(*table));
  }

  Watcher watcher_;
  LastResult result_;
  ResultView result_view_;
  bool refusal_explained_ = false;
  WatchView view_ = WatchView::Waiting;
  std::pair<std::string, bool> stage_;         // The game that is shown, and whether it is over.
  std::pair<std::string, std::size_t> large_;  // The game and its large seat, after the last update.
  bool on_room_page_ = false;
  RoomPage room_page_;
  ChatBox chat_;
  SceneView scene_view_;
  ScrollList list_;
};

}  // namespace

ScreenPtr watch_screen(WatchTarget target) {
  return std::make_unique<WatchScreen>(std::move(target));
}

}  // namespace tenwide::ui
