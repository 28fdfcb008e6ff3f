#include "client/ui/screens/hosting.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/last_server.hpp"

namespace tenwide::ui {

std::optional<ServiceError> start_hosting(Context& context, const text::Name& name) {
  Hosting& hosting = *context.services.hosting;
  if (auto error = hosting.start(tr("{}'s game", name.shown))) return error;
  context.settings().name = name.shown;
  context.save_settings();
  context.services.remote_servers.set_last_server(std::nullopt);
  context.reconnect_if_asked();
  context.server.select(hosting.own_address(), name);
  // At once, so that the name is the host's before any guest can claim it.
  context.start_session();
  look_at_hosted_game(context);
  return std::nullopt;
}

void stop_hosting(Context& context) {
  if (context.server.hosted()) choose_offline(context);
  context.services.hosting->stop();
  context.hosted_game.reset();
  context.redraw_in(0);
}

void look_at_hosted_game(Context& context) {
  if (context.in_browser() || context.services.hosting == nullptr || !context.services.hosting->own_address())
    return;
  HostedGame game{.status = context.services.hosting->status(), .seen_at = context.now};
  if (game.status.fault) {
    stop_hosting(context);
    return context.notify(tr("Hosting has stopped"), *game.status.fault);
  }
  const client::Session* own = context.server.hosted() ? context.server.session() : nullptr;
  const bool connected = own != nullptr && own->model().link.state != client::LinkState::Failed;
  game.guests = std::max(game.status.peers - (connected ? 1 : 0), 0);
  const auto before = std::exchange(context.hosted_game, game);
  if (!before || before->guests != game.guests || before->status.addresses != game.status.addresses)
    context.redraw_in(0);
}

void follow_hosted_game(Context& context) {
  constexpr Millis kInterval = 500;
  // Looking waits for the server's thread, which no key press should do.
  if (context.hosted_game && context.now >= context.hosted_game->seen_at + kInterval &&
      !context.top().playing())
    look_at_hosted_game(context);
}

std::string guests_warning(int guests) {
  return tr_plural("{} guest is connected, and will be cut off. Matches under way count for nobody.",
                   "{} guests are connected, and will be cut off. Matches under way count for nobody.",
                   guests);
}

}  // namespace tenwide::ui
