#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

class ConnectScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "connect"; }

  void draw(Context& context, Gui& gui) override {
    if (!std::exchange(filled_, true)) {
      if (context.link.address()) address_.set(context.link.address()->to_string());
      // The name of someone who has not chosen one is not offered, or all would ask for the same.
      const auto& player = context.link.name();
      const bool chosen = player && *player != context.usual_name(false);
      name_.set(chosen ? player->shown : context.settings().name);
    }
    Canvas& canvas = gui.canvas;
    Rect room = page(canvas, tr("Connect"), 380);
    const Rect foot = footer(room);
    caption(canvas, room, tr("Server address"));
    bool go = text_field(gui, "address", room.cut_top(34, 4), address_, tr("host or host:port"), true);
    caption(canvas, room, tr("Your name"));
    go |= text_field(gui, "name", room.cut_top(34, 4), name_, tr("Leave it empty to watch only"));
    canvas.paragraph(room.cut_top(32),
                     problem_.empty() ? tr("The first to use a name on a server keeps it.") : problem_,
                     {11, problem_.empty() ? theme::kMuted : theme::kDanger});

    caption(canvas, room, tr("Recent servers"));
    const std::vector<wire::Address> recent = context.settings().recent_servers;
    for (const auto [index, rect] : pager_.lay_out(gui, room, static_cast<int>(recent.size()) + 1, 30)) {
      const auto address =
          index == 0 ? std::nullopt : std::optional(recent[static_cast<std::size_t>(index - 1)]);
      if (row(gui, "recent", rect, address == context.link.address())) {
        address_.set(address ? address->to_string() : "");
        go = true;
      }
      canvas.text(rect.inset(12, 0), address ? address->to_string() : tr("This computer (offline)"));
    }
    back_button(context, gui, foot.column(0, 2, kGap));
    go |= button(gui, "go", foot.column(1, 2, kGap), tr("Connect"), {.primary = true});
    if (go) connect(context);
  }

 private:
  void connect(Context& context) {
    const std::string typed_address = text::trimmed(address_.text());
    const std::string typed_name = text::trimmed(name_.text());
    const auto address = wire::parse_address(typed_address);
    const auto player = text::parse_name(typed_name);
    if (!typed_address.empty() && (!address || address->port == 0)) {
      problem_ = tr("An address is HOST, HOST:PORT or [IPv6]:PORT.");
      return;
    }
    if (!typed_name.empty() && !player) {
      problem_ = explain(pb::Refusal::BAD_NAME, "");
      return;
    }
    if (player) context.settings().name = player->shown;
    context.save_settings();
    context.link.aim(address, player || address ? player : context.usual_name(false));
    context.go_home();
    if (address) when_free_to_play(context, {});
  }

  TextEdit address_{260};
  TextEdit name_{text::kMaxNameLength};
  bool filled_ = false;
  std::string problem_;
  Pager pager_;
};

}  // namespace

ScreenPtr connect_screen() {
  return std::make_unique<ConnectScreen>();
}

}  // namespace tenwide::ui
