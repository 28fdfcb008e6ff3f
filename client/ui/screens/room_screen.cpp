#include <algorithm>
#include <array>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/game_input.hpp"
#include "client/ui/screens/late_key_filter.hpp"
#include "client/ui/screens/own_game_view.hpp"
#include "client/ui/screens/queue_page.hpp"
#include "client/ui/screens/results_page.hpp"
#include "client/ui/screens/room_page.hpp"
#include "client/ui/screens/scene_view.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/wire/values.hpp"

namespace tenwide::ui {
namespace {

/// The empty fields of those who are about to play.
Scene scene_before_match(const client::Model& model) {
  const client::RoomView& room = *model.room;
  Scene scene{.ruleset = model.modes.ruleset_of(room.state.mode_id())};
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

/// The whole seconds to the start, or 0 if that is not known.
Millis count_of(const client::RoomView& room, Millis now) {
  return room.starts_at ? (std::max<Millis>(*room.starts_at - now, 1) + 999) / 1000 : 0;
}

/// From the queue, or the room's page, through the countdown and the match to the results, and round again.
class RoomScreen : public Screen {
 public:
  RoomScreen(Intent on_entering, std::string asked_for)
      : on_entering_(std::move(on_entering)), asked_for_(std::move(asked_for)) {}

  [[nodiscard]] std::string_view name() const override { return "room"; }
  [[nodiscard]] std::string_view phase() const override {
    return std::array{"waiting", "page", "countdown", "match", "results"}[static_cast<std::size_t>(view_)];
  }
  [[nodiscard]] bool needs_server() const override { return true; }
  [[nodiscard]] bool playing() const override { return game_input_.active() || queue_.playing(); }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& context) const override {
    if (context.model().room) return std::nullopt;
    return LaunchOptions{.room = asked_for_};
  }

  bool take(Context& context, const InputEvent& event) override {
    if (view_ == Subscreen::Waiting) return queue_.take(context, event);
    if (event.kind == InputEvent::Kind::KeyDown) {
      if (chatting()) return false;
      if (opens_chat(context, event)) {
        focus = ChatBox::kField;
        chat_.opened();
        return true;
      }
      // Neither a drop, however late, nor a key meant for the room's page asks for a rematch.
      if (view_ == Subscreen::Results)
        return event.meant_key() == client::Key::Space || context.now < page_keys_until_;
      if (!shows_fields()) return false;
    }
    const GameInput::InputResult taken = game_input_.take(context, event);
    if (taken.command == client::Command::Pause) menu_ = !menu_;
    return taken.used;
  }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (model.activity != client::Activity::InRoom && model.activity != client::Activity::Queueing) {
      if (entered_ && place_lost_) {
        context.toast_until = context.now;
        context.notify(
            tr("You are no longer in the room."),
            tr("Either the link was down for too long, or the server has restarted. A match that a "
               "restart cuts short counts for nobody."));
      } else if (entered_ && context.now >= context.toast_until) {
        context.toast(tr("You are no longer in the room."));
      }
      context.pop();
      return;
    }
    if (model.room && !std::exchange(entered_, true) && on_entering_) on_entering_(context);
    follow_room(context);
    queue_.update(context, view_ == Subscreen::Waiting);
    if (view_ == Subscreen::Results) results_.update(context, *model.table);
    if (model.room && chat_.update(*model.room)) message_new_until_ = context.now + kTimeToRead;
    const bool steering = takes_part(context.session());
    if (!steering) game_input_.ignore_fingers(context, 2 * LateKeyFilter::kPlayPause);
    game_input_.update(context, context.session(), !menu_ && !chatting() && steering);
    if (view_ == Subscreen::Match) scene_view_.update_live(context, scene_of(context.session()));
    if (view_ == Subscreen::Countdown) {
      scene_view_.update(context, scene_before_match(model));
      if (const Millis count = count_of(*model.room, context.now);
          std::exchange(last_count_, count) != count && count > 0) {
        context.play(Cue::Tick);
      }
    }
  }

  void refused(const pb::Refusal& refusal) override {
    if (refusal.request() == pb::ClientMessage::kSay) chat_.take_back();
    place_lost_ = refusal.code() == pb::Refusal::NOTHING_TO_RESUME;
  }

  void leave(Context& context) override {
    if (context.server.session() != nullptr) context.session().leave();
  }

  void draw(DrawContext& context, Gui& gui) override {
    const client::Model& model = context.model();
    switch (view_) {
      case Subscreen::Waiting: queue_.draw(context, gui); break;
      case Subscreen::Page: draw_page(context, gui, *model.room); break;
      case Subscreen::Countdown:
      case Subscreen::Match: draw_match(context, gui, *model.room); break;
      case Subscreen::Results:
        if (results_.draw(context, gui, *model.room, *model.table, chat_)) queue_page(context, true);
        break;
    }
  }

 private:
  enum class Subscreen { Waiting, Page, Countdown, Match, Results };

  /// How long the last fields are shown before the results.
  static constexpr Millis kLingerTime = 1500;
  static constexpr Millis kTimeToRead = 6000;

  [[nodiscard]] bool shows_fields() const {
    return view_ == Subscreen::Countdown || view_ == Subscreen::Match;
  }
  [[nodiscard]] bool chatting() const { return focus == ChatBox::kField; }

  /// The player is about to play, or is still in the match.
  [[nodiscard]] bool takes_part(const client::Session& session) const {
    if (view_ == Subscreen::Countdown) return session.model().room->own_member != 0;
    return view_ == Subscreen::Match && session.own_board() != nullptr && !session.own_board()->over();
  }

  /// T goes by its label, as shortcuts do. In a game, a command that the player has bound to it comes first.
  bool opens_chat(const Context& context, const InputEvent& event) const {
    if (view_ == Subscreen::Waiting || menu_ || page_.has_dialog() || event.meant_key() != client::Key::T)
      return false;
    return !game_input_.active() || !context.settings().bindings.command_of(event.key);
  }

  [[nodiscard]] Subscreen view_of(const client::Model& model, Millis now) const {
    if (!model.room) return Subscreen::Waiting;
    const pb::Room::Member* own = model.room->own();
    const bool live = model.table && !model.table->result;
    const pb::Phase phase = model.room->state.phase();
    if (!live && phase == pb::PHASE_COUNTDOWN && (own == nullptr ? !on_page_ : own->ready()))
      return Subscreen::Countdown;
    if (!live && view_ == Subscreen::Countdown && phase == pb::PHASE_PLAYING) return view_;
    if (!model.table || on_page_) return Subscreen::Page;
    return live || now < results_at_ ? Subscreen::Match : Subscreen::Results;
  }

  void follow_room(Context& context) {
    const auto& table = context.model().table;
    if (table && table->game_id != game_id_) {
      game_id_ = table->game_id;
      on_page_ = ended_ = false;
      context.play(Cue::Start);
      // A chat that is only open because a message was sent gives the keys to the game.
      if (table->own_seat && chatting() && chat_.finished()) focus = {};
    }
    if (table && table->result && !std::exchange(ended_, true)) {
      results_at_ = on_page_ ? context.now : context.now + kLingerTime;
      if (on_page_) page_keys_until_ = context.now + LateKeyFilter::kPlayPause;
      on_page_ = menu_ = false;
    }
    if (const Subscreen view = view_of(context.model(), context.now); view != view_) {
      view_ = view;
      menu_ = false;
      page_.close_dialog();
      if (!chatting()) focus = {};
      context.redraw_in(0);
    }
  }

  void queue_page(DrawContext& context, bool on_page) {
    context.queue([this, on_page](Context&) { on_page_ = on_page; });
  }

  void draw_page(DrawContext& context, Gui& gui, const client::RoomView& room) {
    const RoomPage::Navigation navigation = page_.draw(context, gui, room, chat_);
    if (navigation == RoomPage::Navigation::Leave) context.queue(&Context::pop);
    if (navigation == RoomPage::Navigation::SeeMatch) queue_page(context, false);
  }

  void draw_match(DrawContext& context, Gui& gui, const client::RoomView& room) {
    gui.set_inert(menu_);
    gui.set_pointer_only(game_input_.active() || chatting());
    const bool counting = view_ == Subscreen::Countdown;
    const Scene scene = counting ? scene_before_match(context.model()) : scene_of(context.session());
    const auto playing = std::ranges::count(scene.seats, 0, &SeatView::place);
    std::string lead = tr("Still in: {} of {}", playing, scene.seats.size());
    // A message crowds out the rest, so it stays only for a while.
    const Millis new_for = message_new_until_ - context.now();
    if (new_for > 0) context.redraw_in(new_for);
    if (!room.chat.empty() && new_for > 0) {
      lead = isolated(room.chat.back().name) + ": " + isolated(room.chat.back().text) + "  ·  " + lead;
    }
    Rect area = gui.canvas.area();
    Rect bar;
    if (chatting()) {
      // Someone who is playing gets the text field alone, so that their field stays where it is.
      bar = area.cut_bottom(takes_part(context.session()) ? 28.F : 120.F);
      game_input_.place(gui, scene_view_.draw(context, gui, area.inset(4, 0), scene));
    } else if (draw_own_game(context, gui, {scene, scene_view_, game_input_, lead, tr("Menu")})) {
      context.queue([this](Context&) { menu_ = true; });
    }
    draw_cut_off(context, gui.canvas, game_input_.field());
    if (counting && room.starts_at) draw_countdown(context, gui.canvas, room);
    if (chatting()) draw_chat_under_fields(context, gui, bar);
    if (gui.take(Gesture::Kind::Back)) context.queue([this](Context& next) { go_back_from_fields(next); });
    if (menu_) draw_menu(context, gui);
  }

  void go_back_from_fields(Context& context) {
    if (takes_part(context.session())) {
      menu_ = true;
    } else if (view_ == Subscreen::Match && ended_) {
      results_at_ = context.now;
    } else {
      on_page_ = true;
    }
  }

  void draw_chat_under_fields(DrawContext& context, Gui& gui, Rect bar) {
    bar = bar.inset(6, 1);
    if (button(gui, "back", bar.cut_right(60, kGap).cut_bottom(26).inset(0, 2), tr("Back"), {.size = 11})) {
      context.queue([this](Context&) { focus = {}; });
    }
    gui.set_pointer_only(false);
    if (takes_part(context.session())) {
      chat_.draw_field(context, gui, bar);
    } else {
      chat_.draw(context, gui, bar, false);
    }
  }

  void draw_countdown(DrawContext& context, Canvas& canvas, const client::RoomView& room) const {
    context.redraw_in(std::max<Millis>((*room.starts_at - context.now()) % 1000, 16));
    canvas.text(game_input_.field(), std::to_string(count_of(room, context.now())),
                {game_input_.field().w / 2.5F, theme::kAccent, Align::Centre, true});
  }

  void draw_menu(DrawContext& context, Gui& gui) {
    const bool alive = view_ == Subscreen::Match && takes_part(context.session());
    std::vector answers{tr("Continue"), alive ? tr("Give up and watch") : tr("Room and chat"),
                        tr("Leave the room")};
    // A touch screen has no key that opens the chat.
    const bool with_chat = alive && context.touch_screen();
    if (with_chat) answers.insert(answers.begin() + 1, tr("Chat"));
    const int chosen =
        ask(gui, tr("Menu"), alive ? tr("The match goes on. Leaving it is a loss.") : "", answers, 0);
    if (chosen < 0) return;
    context.queue([this, chat = with_chat && chosen == 1, answer = with_chat ? chosen - 1 : chosen,
                   alive](Context& next) {
      menu_ = false;
      if (chat) focus = ChatBox::kField;
      if (answer == 1 && alive) next.session().resign();
      if (answer == 1 && !alive) on_page_ = true;
      if (answer == 1 && !alive && takes_part(next.session())) next.session().set_ready(false);
      if (answer == 2) next.pop();
    });
  }

  Intent on_entering_;
  std::string asked_for_;
  bool entered_ = false;
  Subscreen view_ = Subscreen::Waiting;
  std::string game_id_;
  bool ended_ = false;
  Millis results_at_ = 0;
  Millis page_keys_until_ = 0;
  bool on_page_ = false;
  bool menu_ = false;
  Millis last_count_ = 0;
  Millis message_new_until_ = 0;
  bool place_lost_ = false;
  QueuePage queue_;
  RoomPage page_;
  ResultsPage results_;
  ChatBox chat_;
  SceneView scene_view_;
  GameInput game_input_;
};

}  // namespace

ScreenPtr room_screen(Intent on_entering, std::string asked_for) {
  return std::make_unique<RoomScreen>(std::move(on_entering), std::move(asked_for));
}

}  // namespace tenwide::ui
