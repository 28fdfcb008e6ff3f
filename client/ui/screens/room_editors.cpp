#include "client/ui/screens/room_editors.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/room_state.hpp"
#include "client/ui/screens/rule_words.hpp"
#include "client/ui/screens/rules_form.hpp"
#include "common/wire/room_rules.hpp"

namespace tenwide::ui {
namespace {

/// A few presets, and the details behind them. What the server refuses stays to be corrected.
class RoomEditor : public Screen {
 public:
  [[nodiscard]] std::string_view phase() const override { return details_ ? "details" : "presets"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (model.room && !model.room->hosting()) context.toast(tr("You are no longer the host."));
    const bool may_stay = model.room && model.room->hosting() && !in_play(model, model.room->own_member);
    if (!may_stay || subject_gone(model) || (sent_ && in_force(model))) context.pop();
  }

  void refused(const pb::Refusal& /*refusal*/) override { sent_ = false; }

  void draw(DrawContext& context, Gui& gui) override {
    const client::Model& model = context.model();
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, heading(), canvas.wide() ? 560 : 420,
                     canvas.wide() ? tr("The next match waits for you.") : "");
    const Rect foot = footer(area);
    const bool waits = must_wait(model);
    const std::string note = waits ? tr("This can be applied once the match is over.") : outcome(model);
    const Rect lines = area.cut_bottom(canvas.height_of(note, area.w, 12), kGap);
    draw_form(context, gui, area);
    canvas.paragraph(lines, note, {12, theme::kAccent, Align::Centre});

    const bool back = gui.take(Gesture::Kind::Back);
    if (button(gui, "cancel", foot.column(0, 3, 6), tr("Cancel")) || (back && !details_))
      context.queue(&Context::pop);
    if (button(gui, "details", foot.column(1, 3, 6), details_ ? tr("Presets") : tr("Details")) ||
        (back && details_)) {
      context.queue([this](Context&) {
        details_ = !details_;
        form_ = {};
      });
    }
    if (button(gui, "apply", foot.column(2, 3, 6), tr("Apply"), {.primary = true, .enabled = !waits})) {
      context.queue([this](Context& next) {
        sent_ = true;
        if (!in_force(next.model())) send(next.session());
      });
    }
  }

 protected:
  [[nodiscard]] virtual std::string heading() const = 0;
  /// What Apply would bring about.
  [[nodiscard]] virtual std::string outcome(const client::Model& model) const = 0;
  [[nodiscard]] virtual bool subject_gone(const client::Model& /*model*/) const { return false; }
  /// The server takes no such change until the match is over.
  [[nodiscard]] virtual bool must_wait(const client::Model& model) const = 0;
  [[nodiscard]] virtual bool in_force(const client::Model& model) const = 0;
  virtual void draw_form(DrawContext& context, Gui& gui, Rect area) = 0;
  virtual void send(client::Session& session) const = 0;

  bool details_ = false;
  Scroller form_;

 private:
  bool sent_ = false;
};

class RulesScreen : public RoomEditor {
 public:
  explicit RulesScreen(const client::Model& model) : edited_(model, model.room->state) {}

  [[nodiscard]] std::string_view name() const override { return "rules"; }

 private:
  [[nodiscard]] std::string heading() const override { return tr("Rules"); }

  [[nodiscard]] std::string outcome(const client::Model& model) const override {
    std::string warning =
        set_under_way(model.room->state) && !in_force(model) ? tr("New rules start the set again.") : "";
    // A line that grew under the sliders would move them.
    if (details_) return warning;
    return edited_.summary(model) + (warning.empty() ? "" : "\n" + warning);
  }

  [[nodiscard]] bool must_wait(const client::Model& model) const override {
    return model.room->state.phase() == pb::PHASE_PLAYING;
  }

  [[nodiscard]] bool in_force(const client::Model& model) const override {
    return edited_.same_as(model, model.room->state);
  }

  void draw_form(DrawContext& context, Gui& gui, Rect area) override {
    const float height =
        details_ ? edited_.details_height(context, gui.canvas, area.w) : RulesForm::presets_height(area.w);
    const ScrollView view = form_.open(gui, area, height);
    if (details_) return edited_.draw_details(context, gui, view.content());
    edited_.draw_presets(context, gui,
                         view.content().cut_top(std::clamp(area.h - 40, height, height * 1.3F)));
  }

  void send(client::Session& session) const override {
    session.set_rules(edited_.room_rules, edited_.mode_id, static_cast<std::uint32_t>(edited_.capacity));
  }

  RulesForm edited_;
};

class HandicapScreen : public RoomEditor {
 public:
  explicit HandicapScreen(const pb::Room::Member& member)
      : member_(member.id()), player_(member.name()), edited_(wire::from_wire(member.handicap())) {}

  [[nodiscard]] std::string_view name() const override { return "handicap"; }

 private:
  [[nodiscard]] std::string heading() const override { return tr("Handicap for {}", isolated(player_)); }

  [[nodiscard]] std::string outcome(const client::Model& /*model*/) const override {
    return details_ ? ""
                    : tr("For a close game, make it easier for the weaker player, harder for the stronger, "
                         "or both.");
  }

  [[nodiscard]] bool subject_gone(const client::Model& model) const override {
    return find_member(model.room->state, member_) == nullptr;
  }

  [[nodiscard]] bool must_wait(const client::Model& model) const override {
    return seat_of(model, member_) != nullptr;
  }

  [[nodiscard]] bool in_force(const client::Model& model) const override {
    return wire::from_wire(find_member(model.room->state, member_)->handicap()) == edited_;
  }

  void draw_form(DrawContext& /*context*/, Gui& gui, Rect area) override {
    constexpr float kBetween = 4;
    const std::vector<HandicapStep> steps = handicap_steps();
    const auto rows = static_cast<float>(details_ ? 4 : steps.size());
    const float height = details_ ? kSliderHeight : std::clamp(area.h / rows - kBetween, 40.F, 56.F);
    const ScrollView view = form_.open(gui, area, rows * (height + kBetween) - kBetween);
    area = view.content();
    const auto next = [&] { return area.cut_top(height, kBetween); };
    if (!details_) {
      for (const auto& [title, handicap] : steps) {
        if (option(gui, "step", next(), title, handicap_summary(handicap), handicap == edited_))
          edited_ = handicap;
      }
      return;
    }
    constexpr Range kPercent{0, wire::kMostHandicapPercent, 5};
    slider(gui, "sends", next(), tr("Garbage sent"), fmt::format("{}%", edited_.send_percent), kPercent,
           edited_.send_percent);
    slider(gui, "takes", next(), tr("Garbage taken"), fmt::format("{}%", edited_.take_percent), kPercent,
           edited_.take_percent);
    slider(gui, "levels", next(), tr("Levels added"), fmt::format("{:+}", edited_.levels),
           {1 - rules::kHighestLevel, rules::kHighestLevel - 1}, edited_.levels);
    slider(gui, "rows", next(), tr("Rows of garbage at the start"), std::to_string(edited_.rows),
           {0, wire::kMostHandicapRows}, edited_.rows);
  }

  void send(client::Session& session) const override {
    session.set_handicap(member_, wire::to_wire(edited_));
  }

  std::uint32_t member_;
  std::string player_;
  rules::Handicap edited_;
};

}  // namespace

ScreenPtr rules_screen(const client::Model& model) {
  return std::make_unique<RulesScreen>(model);
}

ScreenPtr handicap_screen(const pb::Room::Member& member) {
  return std::make_unique<HandicapScreen>(member);
}

}  // namespace tenwide::ui
