#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/live_list.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/rules_form.hpp"
#include "client/ui/screens/screens.hpp"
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
    Rect area = page(gui.canvas, tr("Rooms"), width_with_side_card(gui.canvas), server_text(context));
    Rect foot = footer(area);
    std::optional<Rect> side = side_card(gui.canvas, area, Icon::People, theme::kTogether);
    const Rect head = side ? side->cut_top(96) : area.cut_top(gui.canvas.finger_sized(36), kGap + 2);
    const auto half = [&](int index) {
      return side ? head.cell(index, 1, 44, kGap) : head.column(index, 2, kGap);
    };
    // Nobody else can reach the embedded server.
    const bool online = context.address().has_value();
    if (button(gui, "quick", half(0), tr("Quick match"), {.primary = true, .enabled = online})) {
      context.queue([](Context& next) { enter_room(next, &client::Session::quick_match); });
    }
    if (button(gui, "create", half(1), tr("Create a room"), {.primary = !online})) {
      context.queue(opening(create_room_screen));
    }

    const Rect by_code = side ? side->cut_bottom(76) : last_row(gui.canvas, area, foot);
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
    // A high place has the buttons under the field.
    const Rect under = line.h > 60 ? line.cut_bottom(kButtonHeight, kGap) : line.cut_right(124, 4);
    const Rect join = under.column(0, 2, 4);
    const Rect watch = under.column(1, 2, 4);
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
  [[nodiscard]] std::string_view phase() const override { return details_ ? "details" : "presets"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Create a room"), gui.canvas.wide() ? 560 : 420);
    const Rect foot = footer(area);
    const std::string usual = context.player() ? context.player()->shown : "Tenwide";
    const bool presets = context.model().server_has(pb::FEATURE_ROOM_RULES);
    bool create = false;
    if (details_) {
      const ScrollView view = form_.open(gui, area, rules_.details_height(context, gui.canvas, area.w));
      rules_.draw_details(context, gui, view.content());
    } else {
      create = draw_form(context, gui, area, usual, presets);
    }
    const int buttons = presets ? 3 : 2;
    const bool back =
        button(gui, "back", foot.column(0, buttons, 6), tr("Back")) || gui.take(Gesture::Kind::Back);
    if (back && !details_) context.queue(&Context::pop);
    if ((presets &&
         button(gui, "details", foot.column(1, buttons, 6), details_ ? tr("Presets") : tr("Details"))) ||
        (back && details_)) {
      context.queue([this](Context&) {
        details_ = !details_;
        form_ = {};
      });
    }
    create |= button(gui, "create", foot.column(buttons - 1, buttons, 6), tr("Create"), {.primary = true});
    if (create) context.queue([this, usual](Context& next) { create_room(next, usual); });
  }

 private:
  /// Returns whether Enter was pressed in the name.
  bool draw_form(DrawContext& context, Gui& gui, Rect rect, const std::string& usual_name, bool presets) {
    Canvas& canvas = gui.canvas;
    const int columns = canvas.wide() ? 2 : 1;
    const float field = canvas.finger_sized(34);
    const float fields = (canvas.wide() ? 1.F : 2.F) * (field + kGap);
    const float choices =
        presets ? RulesForm::presets_height(rect.w) : rules_.details_height(context, canvas, rect.w);
    const std::string summary = presets ? rules_.summary(context.model()) : "";
    const ScrollView view = form_.open(
        gui, rect, 2 * kCaptionHeight + fields + choices + kGap + canvas.height_of(summary, rect.w, 12));
    Rect area = view.content();
    caption(canvas, area, tr("Name"));
    const Rect top = area.cut_top(fields);
    const bool entered =
        text_field(gui, "room_name", top.cell(0, columns, field, kGap), name_, usual_name, true);
    toggle(gui, "by_code", top.cell(1, columns, field, kGap), tr("Private, joined by a code"), by_code_);
    caption(canvas, area, tr("Rules"));
    if (presets) {
      rules_.draw_presets(context, gui, area.cut_top(choices, kGap));
      canvas.paragraph(area, summary, {12, theme::kAccent, Align::Centre});
    } else {
      rules_.draw_details(context, gui, area);
    }
    return entered;
  }

  void create_room(Context& context, const std::string& usual_name) const {
    const std::string typed = text::trimmed(name_.text());
    context.pop();
    enter_room(context, [title = typed.empty() ? usual_name : typed, form = rules_,
                         by_code = by_code_](client::Session& session) {
      // Create may have been pressed before the server named its modes.
      session.create_room(title, form.mode(session.model())->id, static_cast<std::uint32_t>(form.capacity),
                          by_code, form.room_rules);
    });
  }

  TextEdit name_{text::kMaxNameLength, TextKind::Name};
  Scroller form_;
  RulesForm rules_;
  bool details_ = false;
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
