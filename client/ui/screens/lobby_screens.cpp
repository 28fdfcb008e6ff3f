#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/live_list.hpp"
#include "client/ui/screens/mode_choice.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/rules/match.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

void join_room(DrawContext& context, const std::string& room) {
  context.queue([room](Context& next) {
    enter_room(next, [room](client::Session& session) { session.join_room(room); });
  });
}

void watch_room(DrawContext& context, const std::string& room) {
  context.queue(opening(watch_screen, WatchTarget{.room = room}));
}

class LobbyScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "lobby"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    if (const auto offset = list_.due(context)) context.session().request_rooms(*offset);
  }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Rooms"), 520, server_text(context));
    Rect foot = footer(area);
    const Rect head = area.cut_top(gui.canvas.finger_sized(36), kGap + 2);
    // Nobody else can reach the embedded server.
    const bool online = context.address().has_value();
    if (button(gui, "quick", head.column(0, 2, kGap), tr("Quick match"),
               {.primary = true, .enabled = online})) {
      context.queue([](Context& next) { enter_room(next, &client::Session::quick_match); });
    }
    if (button(gui, "create", head.column(1, 2, kGap), tr("Create a room"), {.primary = !online})) {
      context.queue(opening(create_room_screen));
    }

    const Rect by_code = last_row(gui.canvas, area, foot);
    const auto& rooms = context.model().rooms;
    if (list_.length(rooms) > 0) {
      for (const auto [index, rect] : list_.lay_out(gui, area, rooms)) {
        draw_room(context, gui, rect, rooms->entries(index));
      }
    } else {
      card(gui.canvas, area);
      const std::string none = online ? tr("There are no public rooms. Create the first one.")
                                      : tr("You are offline. Connect to a server to meet other players.");
      empty_state(gui.canvas, area, rooms ? none : tr("Loading…"));
    }
    draw_code(context, gui, by_code);
    back_button(context, gui, foot);
  }

 private:
  static void draw_room(DrawContext& context, Gui& gui, Rect rect, const pb::Rooms::Entry& entry) {
    const std::string& room = entry.name();
    const Rect side = rect.cut_right(60, 4);
    const bool open = !entry.quick() && entry.players() < entry.capacity();
    const bool chosen = row(gui, "room", rect);
    Rect inside = rect.inset(12, 3);
    // A long name has the whole of its line.
    const bool long_name = gui.canvas.width_of(room, 13) > inside.w - 68;
    Rect head = long_name ? inside.cut_top(20) : Rect{};
    gui.canvas.text(inside.cut_right(64, 4), fmt::format("{} / {}", entry.players(), entry.capacity()),
                    {13, open ? theme::kGood : theme::kMuted, Align::Right});
    if (!long_name) head = inside.cut_top(20);
    gui.canvas.text(head, room, fitted(gui.canvas, room, head.w, {}));
    gui.canvas.text(inside,
                    title_of(context.model(), entry.mode_id()) + "  ·  " +
                        (entry.phase() == pb::PHASE_WAITING ? tr("Waiting") : tr("Playing")),
                    {10, theme::kMuted});
    const bool watch = button(gui, "watch_room", side, tr("Watch"), {.size = 12});
    gui.label(tr("Watch") + ", " + room);
    if (watch || (chosen && !open)) {
      watch_room(context, room);
    } else if (chosen) {
      join_room(context, room);
    }
  }

  void draw_code(DrawContext& context, Gui& gui, Rect line) {
    const Rect watch = line.cut_right(60, 4);
    const Rect join = line.cut_right(60, 4);
    const bool entered = text_field(gui, "code", line, code_, tr("Room name or code"));
    const std::string code = text::trimmed(code_.text());
    const ButtonStyle style{.enabled = !code.empty(), .size = 12};
    if (button(gui, "join", join, tr("Join"), style) || (entered && !code.empty())) join_room(context, code);
    if (button(gui, "watch_code", watch, tr("Watch"), style)) watch_room(context, code);
  }

  LiveList list_;
  TextEdit code_{text::kMaxNameLength, TextKind::Name};
};

class CreateRoomScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "create_room"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Create a room"), 380);
    const Rect foot = footer(area);
    const std::string usual = context.player() ? context.player()->shown : "Tenwide";
    bool create = draw_form(context, gui, area, usual);
    back_button(context, gui, foot.column(0, 2, kGap));
    create |= button(gui, "create", foot.column(1, 2, kGap), tr("Create"), {.primary = true});
    if (create) context.queue([this, usual](Context& next) { create_room(next, usual); });
  }

 private:
  /// Returns whether Enter was pressed in the name.
  bool draw_form(DrawContext& context, Gui& gui, Rect rect, const std::string& usual_name) {
    constexpr float kSlider = 44;
    Canvas& canvas = gui.canvas;
    const std::vector<rules::SharedRuleset> offered = context.model().modes.for_rooms();
    const float field = canvas.finger_sized(34);
    const float last = canvas.finger_sized(36);
    const ScrollView view =
        form_.open(gui, rect,
                   2 * kCaptionHeight + field + ModeChoice::height(canvas, rect.w, offered.size()) + kSlider +
                       last + 3 * kGap);
    Rect area = view.content();
    caption(canvas, area, tr("Name"));
    const bool entered = text_field(gui, "room_name", area.cut_top(field, kGap), name_, usual_name, true);
    caption(canvas, area, tr("Rules"));
    mode_.draw(context, gui, area, offered);
    area.cut_top(kGap);
    slider(gui, "capacity", area.cut_top(kSlider, kGap), tr("Most players"), std::to_string(capacity_),
           {2, static_cast<int>(rules::kMaxSeats), 1}, capacity_);
    toggle(gui, "by_code", area.cut_top(last), tr("Private, joined by a code"), by_code_);
    return entered;
  }

  void create_room(Context& context, const std::string& usual_name) const {
    const std::string typed = text::trimmed(name_.text());
    context.pop();
    enter_room(context, [title = typed.empty() ? usual_name : typed, mode = mode_.chosen(),
                         capacity = capacity_, by_code = by_code_](client::Session& session) {
      session.create_room(title, mode, static_cast<std::uint32_t>(capacity), by_code);
    });
  }

  TextEdit name_{text::kMaxNameLength, TextKind::Name};
  Scroller form_;
  ModeChoice mode_;
  int capacity_ = 8;
  bool by_code_ = false;
};

}  // namespace

ScreenPtr lobby_screen() {
  return std::make_unique<LobbyScreen>();
}

ScreenPtr create_room_screen() {
  return std::make_unique<CreateRoomScreen>();
}

}  // namespace tenwide::ui
