#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/first_screens.hpp"
#include "client/ui/screens/last_server.hpp"
#include "client/ui/screens/link.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

class ConnectScreen : public Screen {
 public:
  explicit ConnectScreen(const std::string& link = "") { address_.set(link); }

  [[nodiscard]] std::string_view name() const override { return "connect"; }

  void update(Context& context) override {
    if (std::exchange(filled_, true)) return;
    const bool pasted = !address_.text().empty();
    if (context.server.address() && !pasted) address_.set(context.server.address()->to_string());
    // The name of someone who has not chosen one is not offered, or all would ask for the same.
    const auto& player = context.server.name();
    const bool chosen = player && *player != context.usual_name(false);
    name_.set(chosen ? player->shown : context.settings().name);
    if (pasted && name_.text().empty()) focus = {"name"};
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    Rect area = page(canvas, tr("Connect"), 380);
    const Rect foot = footer(area);
    caption(canvas, area, tr("Link or server address"));
    // A link is never meant to go after the address that is there.
    if (focus == WidgetId{"address"} && pastes_link(gui.gesture()))
      address_.apply({Gesture::Kind::SelectAll});
    bool go = text_field(gui, "address", area.cut_top(34, 4), address_, tr("Paste a link, or type host:port"),
                         true);
    const std::string fault = tried_ ? address_fault() : "";
    const std::string note = fault.empty() ? address_note() : fault;
    canvas.paragraph(area.cut_top(canvas.height_of(note, area.w, 11) + 1, 2), note,
                     {11, fault.empty() ? theme::kMuted : theme::kDanger});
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
  /// Empty if there is none.
  [[nodiscard]] std::string address_fault() const {
    if (text::trimmed(address_.text()).empty()) return "";
    const auto link = parse_whole_link(address_.text());
    if (!link || link->connect->port == 0)
      return tr("An address is HOST, HOST:PORT or [IPv6]:PORT, or a link.");
    return link->error ? explain(*link->error) : "";
  }

  [[nodiscard]] std::string address_note() const {
    const auto link = parse_whole_link(address_.text());
    if (link && link->code) return tr("This link has an invitation or a code.");
    if (!link || link->room.empty()) return tr("Leave it empty to play offline.");
    return tr("This link leads to the room {}.", isolated(link->room));
  }

  [[nodiscard]] bool name_is_valid() const {
    return text::trimmed(name_.text()).empty() || text::parse_name(name_.text());
  }

  void connect(Context& context) {
    tried_ = true;
    if (!address_fault().empty() || !name_is_valid()) {
      focus = {address_fault().empty() ? "name" : "address"};
      return;
    }
    const auto link = parse_whole_link(address_.text());
    const auto player = text::parse_name(name_.text());
    if (player) context.settings().name = player->shown;
    context.save_settings();
    context.go_to_title();
    context.top().focus = {};
    context.reconnect_if_asked();
    if (link) return follow(context, *link, player);
    context.server.select(std::nullopt, player);
    choose_offline(context);
  }

  static void follow(Context& context, LaunchOptions link, const std::optional<text::Name>& player) {
    // A host's name is kept under the server's address on this computer, and not under the guests'.
    if (context.hosted_game && std::ranges::count(context.hosted_game->status.addresses, *link.connect) > 0)
      link.connect = context.services.hosting->own_address();
    if (player) link.name = player;
    if (!link.room.empty() && !link.name && !link.code) link.spectate = true;
    if (link.code || link.has_destination()) return open_first_screens(context, link);
    context.server.select(link.connect, link.name);
    when_free_to_play(context, {});
  }

  TextEdit address_{800};
  TextEdit name_{text::kMaxNameLength, TextKind::Name};
  bool filled_ = false;
  bool tried_ = false;
  ScrollList list_;
};

}  // namespace

ScreenPtr connect_screen() {
  return std::make_unique<ConnectScreen>();
}

bool pastes_link(const Gesture& gesture) {
  return gesture.kind == Gesture::Kind::Paste && gesture.text.find("://") != std::string::npos;
}

ScreenPtr pasted_link_screen(const std::string& link) {
  return std::make_unique<ConnectScreen>(link);
}

}  // namespace tenwide::ui
