#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/results.hpp"
#include "client/ui/screens/room_page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/stage.hpp"
#include "client/ui/screens/steering.hpp"
#include "common/wire/values.hpp"

namespace tenwide::ui {
namespace {

/// The empty fields of those who are about to play.
Scene scene_before_match(const client::RoomView& room) {
  Scene scene{.mode = *wire::from_wire(room.state.mode())};
  for (const pb::Room::Member& member : room.state.members()) {
    if (!member.ready() || member.away()) continue;
    const bool own = member.id() == room.own_member;
    if (own) scene.first_choice = scene.seats.size();
    scene.seats.push_back({.name = member.name(), .bot = member.bot(), .own = own});
  }
  if (scene.seats.empty()) scene.seats.emplace_back();
  scene.game_id = fmt::format("before {} {}", scene.seats.size(), scene.first_choice);
  return scene;
}

/// From the queue, or the room's page, through the countdown and the match to the results, and round again.
class RoomScreen : public Screen {
 public:
  explicit RoomScreen(Step on_entering) : on_entering_(std::move(on_entering)) {}

  [[nodiscard]] std::string_view name() const override { return "room"; }
  [[nodiscard]] bool needs_link() const override { return true; }
  [[nodiscard]] bool steering() const override { return steering_.active(); }

  bool take(Context& context, const Event& event) override {
    follow(context);
    const bool starts_something = event.kind == Event::Kind::KeyDown;
    if (starts_something && view_ != View::Match && view_ != View::Countdown) return false;
    const Steering::Taken taken = steering_.take(context, event);
    if (taken.command == client::Command::Pause) menu_ = !menu_;
    return taken.used;
  }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (model.activity != client::Activity::InRoom && model.activity != client::Activity::Queueing) {
      if (entered_ && context.now >= context.toast_until) context.toast(tr("You are no longer in the room."));
      context.pop();
      return;
    }
    if (model.room && !std::exchange(entered_, true) && on_entering_) on_entering_(context);
    follow(context);
  }

  void leave(Context& context) override {
    if (context.link.started() != nullptr) context.session().leave();
  }

  void draw(Context& context, Gui& gui) override {
    follow(context);
    const client::Model& model = context.model();
    switch (view_) {
      case View::Waiting: draw_waiting(context, gui); break;
      case View::Page: draw_page(context, gui, *model.room); break;
      case View::Countdown:
      case View::Match: draw_match(context, gui, *model.room); break;
      case View::Results: draw_results(context, gui, *model.room, *model.table); break;
    }
  }

 private:
  enum class View { Waiting, Page, Countdown, Match, Results };

  /// How long the last fields are shown before the results.
  static constexpr Millis kLastLook = 1500;

  View view_of(Context& context) const {
    const client::Model& model = context.model();
    if (!model.room) return View::Waiting;
    const pb::Room::Member* own = own_member_of(*model.room);
    const bool live = model.table && !model.table->result;
    if (!live && model.room->state.phase() == pb::PHASE_COUNTDOWN && (own == nullptr || own->ready())) {
      return View::Countdown;
    }
    if (!live && view_ == View::Countdown && model.room->state.phase() == pb::PHASE_PLAYING) return view_;
    if (!model.table || on_page_) return View::Page;
    return live || context.now < ended_at_ + kLastLook ? View::Match : View::Results;
  }

  void follow(Context& context) {
    const auto& table = context.model().table;
    if (table && table->game_id != game_id_) {
      game_id_ = table->game_id;
      on_page_ = ended_ = false;
      context.play(Cue::Start);
    }
    if (table && table->result && !std::exchange(ended_, true)) {
      ended_at_ = context.now;
      on_page_ = false;
    }
    if (const View view = view_of(context); view != view_) {
      view_ = view;
      menu_ = false;
      focus = {};
      context.redraw_in(0);
    }
    // Keys held in the countdown are charged for the first piece.
    const rules::Board* board = context.session().own_board();
    const bool alive = view_ == View::Match && board != nullptr && !board->over();
    steering_.update(context, context.session(), !menu_ && (alive || view_ == View::Countdown));
  }

  static void draw_waiting(Context& context, Gui& gui) {
    const bool queueing = context.model().activity == client::Activity::Queueing;
    Rect room = page(gui.canvas, queueing ? tr("Quick match") : tr("Rooms"), 420, server_text(context.link));
    back_button(context, gui, footer(room));
    empty_state(gui.canvas, room, queueing ? tr("Looking for an opponent…") : tr("Loading…"));
  }

  void draw_page(Context& context, Gui& gui, const client::RoomView& room) {
    const RoomPage::Wish wish = page_.draw(context, gui, room);
    if (wish == RoomPage::Wish::Leave) context.pop();
    if (wish == RoomPage::Wish::SeeMatch) on_page_ = false;
  }

  void draw_match(Context& context, Gui& gui, const client::RoomView& room) {
    gui.set_inert(menu_);
    gui.set_pointer_only(steering_.active());
    const bool counting = view_ == View::Countdown;
    const Scene scene = counting ? scene_before_match(room) : scene_of(context.session());
    const auto playing = std::ranges::count(scene.seats, 0, &SeatView::place);
    std::string lead = tr("Still in: {} of {}", playing, scene.seats.size());
    if (!room.chat.empty() && gui.canvas.wide())
      lead = room.chat.back().name + ": " + room.chat.back().text + "  ·  " + lead;
    Rect area = gui.canvas.area();
    const bool open = draw_status_bar(context, gui, area, lead, tr("Menu")) || gui.take(Gesture::Kind::Back);
    steering_.field = counting ? stage_.draw(context, gui, area.inset(4, 0), scene)
                               : stage_.draw_live(context, gui, area.inset(4, 0), scene);
    if (counting && room.starts_at) draw_countdown(context, gui.canvas, *room.starts_at);
    if (menu_) draw_menu(context, gui);
    menu_ = menu_ || open;
  }

  void draw_countdown(Context& context, Canvas& canvas, Millis starts_at) {
    const Millis left = std::max<Millis>(starts_at - context.now, 1);
    const Millis seconds = (left + 999) / 1000;
    if (std::exchange(last_count_, seconds) != seconds) context.play(Cue::Tick);
    context.redraw_in(std::max<Millis>(left % 1000, 16));
    canvas.text(steering_.field, std::to_string(seconds),
                {steering_.field.w / 2.5F, theme::kAccent, Align::Centre, true});
  }

  void draw_menu(Context& context, Gui& gui) {
    const rules::Board* board = context.session().own_board();
    const bool alive = view_ == View::Match && board != nullptr && !board->over();
    const int answer =
        ask(gui, tr("Menu"), alive ? tr("The match goes on. Leaving it is a loss.") : "",
            {tr("Continue"), alive ? tr("Give up and watch") : tr("Room and chat"), tr("Leave the room")}, 0);
    if (answer == 1 && alive) context.session().resign();
    if (answer == 1 && !alive) on_page_ = true;
    if (answer == 1 && view_ == View::Countdown && own_member_of(*context.model().room) != nullptr) {
      context.session().set_ready(false);
    }
    if (answer == 2) context.pop();
    if (answer >= 0) menu_ = false;
  }

  void draw_results(Context& context, Gui& gui, const client::RoomView& room, const client::Table& table) {
    std::string note = tr("Match {}", room.state.matches());
    if (table.own_seat && table.seats.size() > 2) {
      note += "  ·  " + tr("Rank {}", table.result->standings(static_cast<int>(*table.own_seat)).place());
    }
    if (table.saving && table.saving->has_rating()) {
      note = tr("Rating {} ({:+})", table.saving->rating(), table.saving->rating_change());
    } else if (table.saving && table.saving->state() == pb::Saving::NOT_YET) {
      note = explain(table.saving);
    }
    Rect area = page(gui.canvas, verdict_of(table), 520, note);
    const Rect foot = footer(area);
    gui.canvas.text(area.cut_bottom(14, 6), progress_of(context, room), {12, theme::kAccent, Align::Centre});
    draw_standings(gui, area, table, &room.state, pager_);
    if (button(gui, "leave", foot.column(0, 3, 6), tr("Leave"), {.size = 13})) context.pop();
    on_page_ = button(gui, "page", foot.column(1, 3, 6), tr("Room and chat"),
                      {.preferred = room.own_member == 0, .size = 13}) ||
               gui.take(Gesture::Kind::Back);
    ready_button(context, gui, foot.column(2, 3, 6), room, tr("Rematch"));
  }

  Step on_entering_;
  bool entered_ = false;
  View view_ = View::Waiting;
  std::string game_id_;
  bool ended_ = false;
  Millis ended_at_ = 0;
  bool on_page_ = false;
  bool menu_ = false;
  Millis last_count_ = 0;
  RoomPage page_;
  Stage stage_;
  Steering steering_;
  Pager pager_;
};

}  // namespace

ScreenPtr room_screen(Step on_entering) {
  return std::make_unique<RoomScreen>(std::move(on_entering));
}

}  // namespace tenwide::ui
