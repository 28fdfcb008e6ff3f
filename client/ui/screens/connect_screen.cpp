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

  void update(Context& context) override {
    if (std::exchange(filled_, true)) return;
    if (context.server.address()) address_.set(context.server.address()->to_string());
    // The name of someone who has not chosen one is not offered, or all would ask for the same.
    const auto& player = context.server.name();
    const bool chosen = player && *player != context.usual_name(false);
    name_.set(chosen ? player->shown : context.settings().name);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    Rect area = page(canvas, tr("Connect"), 380);
    const Rect foot = footer(area);
    caption(canvas, area, tr("Server address"));
    bool go = text_field(gui, "address", area.cut_top(34, 4), address_, tr("host or host:port"), true);
    const bool bad_address = tried_ && !address_is_valid();
    canvas.text(area.cut_top(16, 2),
                bad_address ? tr("An address is HOST, HOST:PORT or [IPv6]:PORT.")
                            : tr("Leave it empty to play offline."),
                {11, bad_address ? theme::kDanger : theme::kMuted});
    caption(canvas, area, tr("Your name"));
    go |= text_field(gui, "name", area.cut_top(34, 4), name_, tr("Leave it empty to watch only"));
    const bool bad_name = tried_ && !name_is_valid();
    canvas.paragraph(
        area.cut_top(32),
        bad_name ? explain(pb::Refusal::BAD_NAME, "") : tr("The first to use a name on a server keeps it."),
        {11, bad_name ? theme::kDanger : theme::kMuted});

    caption(canvas, area, tr("Recent servers"));
    const std::vector<wire::Address>& recent = context.settings().recent_servers;
    for (const auto [index, rect] : list_.lay_out(gui, area, static_cast<int>(recent.size()) + 1, 30)) {
      const auto address =
          index == 0 ? std::nullopt : std::optional(recent[static_cast<std::size_t>(index - 1)]);
      if (row(gui, "recent", rect, address == context.address())) {
        address_.set(address ? address->to_string() : "");
        go = true;
      }
      canvas.text(rect.inset(12, 0), address ? address->to_string() : tr("This computer (offline)"));
    }
    back_button(context, gui, foot.column(0, 2, kGap));
    go |= button(gui, "go", foot.column(1, 2, kGap), tr("Connect"), {.primary = true});
    if (go) context.queue([this](Context& next) { connect(next); });
  }

 private:
  [[nodiscard]] bool address_is_valid() const {
    const std::string typed = text::trimmed(address_.text());
    const auto address = wire::parse_address(typed);
    return typed.empty() || (address && address->port != 0);
  }

  [[nodiscard]] bool name_is_valid() const {
    return text::trimmed(name_.text()).empty() || text::parse_name(name_.text());
  }

  void connect(Context& context) {
    tried_ = true;
    if (!address_is_valid() || !name_is_valid()) {
      focus = {address_is_valid() ? "name" : "address"};
      return;
    }
    const auto address = wire::parse_address(text::trimmed(address_.text()));
    const auto player = text::parse_name(name_.text());
    if (player) context.settings().name = player->shown;
    context.save_settings();
    context.go_to_title();
    context.top().focus = {};
    context.reconnect_if_asked();
    context.server.select(address, player || address ? player : context.usual_name(false));
    if (address) when_free_to_play(context, {});
  }

  TextEdit address_{260};
  TextEdit name_{text::kMaxNameLength, TextKind::Name};
  bool filled_ = false;
  bool tried_ = false;
  ScrollList list_;
};

}  // namespace

ScreenPtr connect_screen() {
  return std::make_unique<ConnectScreen>();
}

}  // namespace tenwide::ui
