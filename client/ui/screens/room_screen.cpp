#include <algorithm>
#include <array>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/game_input.hpp"
#include "client/ui/screens/late_key_filter.hpp"
#include "client/ui/screens/match_menu.hpp"
#include "client/ui/screens/own_game_view.hpp"
#include "client/ui/screens/queue_page.hpp"
#include "client/ui/screens/results_page.hpp"
#include "client/ui/screens/room_page.hpp"
#include "client/ui/screens/scene_view.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/target_keys.hpp"

namespace tenwide::ui {
namespace {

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
        const std::string silence = ChatBox::why_silent(context.model());
        silence.empty() ? open_chat() : context.toast(silence);
        return true;
      }
      // Neither a drop, however late, nor a key meant for the room's page asks for a rematch.
      if (view_ == Subscreen::Results)
        return event.meant_key() == client::Key::Space || context.now < page_keys_until_;
      if (!shows_fields()) return false;
      if (game_input_.active() && view_ == Subscreen::Match && take_target_key(context, event.key))
        return true;
    }
    const GameInput::InputResult taken = game_input_.take(context, event);
    if (taken.command == client::Command::Pause) menu_.set_open(!menu_.open());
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
      } else if (entered_ && context.now >= context.toast_until && context.notices.empty()) {
        context.toast(tr("You are no longer in the room."));
      }
      context.pop();
      return;
    }
    if (model.room && !std::exchange(entered_, true) && on_entering_) on_entering_(context);
    follow_room(context);
    queue_.update(context, view_ == Subscreen::Waiting);
    if (view_ == Subscreen::Results) results_.update(context, *model.table);
    if (model.room) chat_.update(*model.room);
    const bool steering = takes_part(context.session());
    if (!steering) game_input_.ignore_fingers(context, 2 * LateKeyFilter::kPlayPause);
    game_input_.update(context, context.session(), !menu_.open() && !chatting() && steering);
    if (view_ == Subscreen::Match) scene_view_.update_live(context, scene_of(context.session()));
    if (view_ == Subscreen::Countdown) {
      const Scene scene = scene_before_match(model);
      scene_view_.update(context, scene);
      game_input_.count_down(&scene.ruleset);
    } else {
      game_input_.count_down(nullptr);
    }
    page_.update(context);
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

  [[nodiscard]] bool shows_fields() const {
    return view_ == Subscreen::Countdown || view_ == Subscreen::Match;
  }
  [[nodiscard]] bool chatting() const { return focus == ChatBox::kField; }

  void open_chat() {
    focus = ChatBox::kField;
    chat_.opened();
  }

  /// The player is about to play, or is still in the match.
  [[nodiscard]] bool takes_part(const client::Session& session) const {
    if (view_ == Subscreen::Countdown) return plays_next_;
    return view_ == Subscreen::Match && session.own_board() != nullptr && !session.own_board()->over();
  }

  /// T goes by its label, as shortcuts do. In a game, a command that the player has bound to it comes first.
  bool opens_chat(const Context& context, const InputEvent& event) const {
    if (view_ == Subscreen::Waiting || menu_.open() || page_.has_dialog() ||
        event.meant_key() != client::Key::T)
      return false;
    return !game_input_.active() || !context.settings().bindings.command_of(event.key);
  }

  [[nodiscard]] Subscreen view_of(const client::Model& model, Millis now) const {
    if (!model.room) return Subscreen::Waiting;
    const pb::Room::Member* own = model.room->own();
    const bool live = model.table && !model.table->result;
    const pb::Phase phase = model.room->state.phase();
    // Someone who is only late keeps the button that would still get them a seat.
    const bool watches = own == nullptr || own->queued() || own->sitting_out();
    if (!live && phase == pb::PHASE_COUNTDOWN && (watches ? !on_page_ : own->ready()))
      return Subscreen::Countdown;
    if (!live && view_ == Subscreen::Countdown && phase == pb::PHASE_PLAYING) return view_;
    if (!model.table || on_page_) return Subscreen::Page;
    return live || now < results_at_ ? Subscreen::Match : Subscreen::Results;
  }

  void follow_room(Context& context) {
    const auto& table = context.model().table;
    if (const auto& room = context.model().room; room && room->state.phase() == pb::PHASE_COUNTDOWN)
      plays_next_ = room->own() != nullptr && plays_next(*room->own());
    if (table && table->game_id != game_id_) {
      game_id_ = table->game_id;
      on_page_ = ended_ = false;
      context.play(Cue::Start);
      // A chat that is only open because a message was sent gives the keys to the game.
      if (table->own_seat && chatting() && chat_.finished()) focus = {};
    }
    if (table && table->result && !std::exchange(ended_, true)) {
      // The fields of a match that the host ended would look like a knockout of everyone.
      results_at_ = on_page_ || table->result->stopped() ? context.now : context.now + kLingerTime;
      if (on_page_) page_keys_until_ = context.now + LateKeyFilter::kPlayPause;
      on_page_ = false;
      menu_.set_open(false);
    }
    if (const Subscreen view = view_of(context.model(), context.now); view != view_) {
      view_ = view;
      menu_.set_open(false);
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
    gui.set_inert(menu_.open() || chatting());
    gui.set_pointer_only(game_input_.active());
    const Scene scene =
        view_ == Subscreen::Countdown ? scene_before_match(context.model()) : scene_of(context.session());
    OwnGameView game{scene, scene_view_, game_input_,
                     scene.seats.size() > 2 ? scene.survivors_text() : title_of(*scene.ruleset), tr("Menu")};
    if (ChatBox::can_write(context.model())) game.open_chat = [this](Context&) { open_chat(); };
    if (draw_own_game(context, gui, game)) context.queue([this](Context&) { menu_.set_open(true); });
    draw_cut_off(context, gui.canvas, game_input_.field());
    gui.set_inert(menu_.open());
    if (chatting()) draw_chat_over_fields(context, gui);
    if (gui.take(Gesture::Kind::Back)) context.queue([this](Context& next) { go_back_from_fields(next); });
    if (menu_.draw(context, gui, room, takes_part(context.session()))) queue_page(context, true);
  }

  void go_back_from_fields(Context& context) {
    if (takes_part(context.session())) {
      menu_.set_open(true);
    } else if (view_ == Subscreen::Match && ended_) {
      results_at_ = context.now;
    } else {
      on_page_ = true;
    }
  }

  /// Beside the large field where there is room. A phone's keyboard takes the foot of the screen.
  void draw_chat_over_fields(DrawContext& context, Gui& gui) {
    Canvas& canvas = gui.canvas;
    const float beside = (game_input_.field().x - game_input_.field().w * 0.48F) * canvas.scale();
    fit_to_phone(canvas);
    Rect area = canvas.area().inset(4);
    if (canvas.wide()) area.w = std::clamp(beside / canvas.scale(), 220.F, 340.F);
    Rect panel = canvas.touch() ? area.cut_top(canvas.wide() ? area.h : 250)
                                : area.cut_bottom(canvas.wide() ? 260 : 200);
    canvas.rounded(panel, 10, theme::kBackdrop);
    canvas.outline(panel, 10, 1, theme::kEdge);
    panel = panel.inset(6);
    Rect head = panel.cut_top(canvas.finger_sized(24), 4);
    gui.set_pointer_only(true);
    if (button(gui, "back", head.cut_right(60), tr("Back"), {.size = 12}))
      context.queue([this](Context&) { focus = {}; });
    gui.set_pointer_only(false);
    canvas.text(head.inset(4, 0), takes_part(context.session()) ? tr("The match goes on.") : tr("Chat"),
                {12, theme::kMuted});
    chat_.take_scrolling(gui, panel);
    chat_.draw(context, gui, panel, false);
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
  bool plays_next_ = false;  // As of the latest countdown.
  bool place_lost_ = false;
  QueuePage queue_;
  RoomPage page_;
  ResultsPage results_;
  MatchMenu menu_;
  ChatBox chat_;
  SceneView scene_view_;
  GameInput game_input_;
};

}  // namespace

ScreenPtr room_screen(Intent on_entering, std::string asked_for) {
  return std::make_unique<RoomScreen>(std::move(on_entering), std::move(asked_for));
}

}  // namespace tenwide::ui
