#include "client/ui/screens/last_server.hpp"

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// Any other failure is about the player's name or the server's certificate, and has a dialog to settle it.
bool means_unreachable(const client::Failure& failure) {
  using enum client::Failure::Cause;
  return failure.cause == HostNotFound || failure.cause == NothingListening || failure.cause == Unreachable ||
         failure.cause == TimedOut || failure.cause == TlsFailed || failure.cause == Dropped;
}

class ReturningScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "returning"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    constexpr Millis kPatience = 2000;
    const client::LinkStatus& link = context.model().link;
    if (link.state == client::LinkState::Online) {
      context.pop();
      return when_free_to_play(context, {});
    }
    if (link.failure && !means_unreachable(*link.failure)) return waiting_since_.reset();
    if (!waiting_since_) waiting_since_ = context.now;
    if (!link.failure && context.now < *waiting_since_ + kPatience) return;
    // It stays the last server, since it may be back next time.
    context.toast(
        tr("{} cannot be reached, so you are playing offline.", context.server.address()->to_string()));
    context.server.select(std::nullopt, context.usual_name(false));
    context.pop();
  }

  void draw(DrawContext& context, Gui& gui) override {
    if (draw_connecting(context, gui, waiting_since_.value_or(context.now()), tr("Play offline")))
      context.queue(choose_offline);
  }

 private:
  std::optional<Millis> waiting_since_;
};

}  // namespace

void remember_current_server(Context& context) {
  const CurrentServer& server = context.server;
  // A hosted game does not outlast the window.
  if (context.in_browser() || !server.address() || server.hosted()) return;
  context.settings().remember_server(*server.address());
  context.save_settings();
  LastServer last{*server.address()};
  if (!server.name() || server.name() != text::parse_name(context.settings().name))
    last.name = server.name() ? server.name()->shown : "";
  context.services.remote_servers.set_last_server(last);
}

void choose_offline(Context& context) {
  context.go_to_title();
  context.server.select(std::nullopt,
                        context.server.name() ? context.server.name() : context.usual_name(false));
  context.services.remote_servers.set_last_server(std::nullopt);
}

void return_to_last_server(Context& context) {
  const auto stored = context.services.remote_servers.last_server();
  if (const auto* error = std::get_if<ServiceError>(&stored))
    return context.toast(tr("The last server is not known, so you are playing offline: {}", error->text));
  const std::optional<LastServer>& last = std::get<0>(stored);
  if (!last) return;
  context.server.select(last->address, last->name ? text::parse_name(*last->name) : context.usual_name(true));
  context.push(std::make_unique<ReturningScreen>());
}

}  // namespace tenwide::ui
