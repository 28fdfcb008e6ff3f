#include "client/ui/screens/connection_dialogs.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/browser_dialogs.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/first_screens.hpp"
#include "client/ui/screens/last_server.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

const client::Failure* failure_in_view(const DrawContext& context) {
  const client::LinkStatus& link = context.model().link;
  if (link.state != client::LinkState::Failed || !link.failure) return nullptr;
  return context.needs_server() || (context.on_title() && by_operator(link.failure->code)) ? &*link.failure
                                                                                           : nullptr;
}

/// Or the next connection would claim it again.
void forget_name_if_erased(Context& context) {
  const client::Model& model = DrawContext(context).model();
  if (!model.link.failure || model.link.failure->code != pb::Refusal::NAME_ERASED) return;
  const auto erased = model.welcome ? text::parse_name(model.welcome->name()) : context.server.name();
  const auto usual = text::parse_name(context.settings().name);
  if (erased && usual && erased->key == usual->key) context.settings().name.clear();
  context.save_settings();
  context.unclaimed_name.reset();
  context.disconnect_to_title(std::nullopt);
  remember_current_server(context);
  context.notify(tr("Not connected"), explain(pb::Refusal::NAME_ERASED, ""));
}

void retry_unless(Context& context, const std::optional<ServiceError>& error) {
  if (error) {
    context.fail(*error);
  } else {
    context.session().retry();
  }
}

std::string explain_with_certificate(const client::Failure& failure) {
  if (failure.fingerprint.empty()) return explain(failure);
  return explain(failure) + "\n" + explain(client::Certificate{failure.fingerprint, failure.problems}, 4);
}

void draw_recovered(DrawContext& context, Gui& gui, const client::Failure& failure) {
  const int answer = ask(gui, tr("Not connected"), explain(failure), {tr("Use a code"), tr("Title screen")});
  if (answer == 0) context.queue(opening(use_code_screen, Intent()));
  if (answer == 1) context.queue([](Context& next) { next.disconnect_to_title(next.server.name()); });
}

void draw_changed_certificate(DrawContext& context, Gui& gui, const client::Failure& failure) {
  const int answer =
      ask(gui, tr("Certificate changed"), explain_with_certificate(failure),
          {tr("Do not connect"), tr("Accept the new certificate"), tr("It is a different server")}, 0);
  if (answer == 0) context.queue(choose_offline);
  if (answer <= 0) return;
  context.queue([answer, fingerprint = failure.fingerprint](Context& next) {
    RemoteServers& servers = next.services.remote_servers;
    const wire::Address& address = *next.server.address();
    retry_unless(next,
                 answer == 1 ? servers.accept_certificate(address, fingerprint) : servers.forget(address));
  });
}

}  // namespace

bool by_operator(pb::Refusal::Code code) {
  return code == pb::Refusal::INVITATION_REQUIRED || code == pb::Refusal::BANNED ||
         code == pb::Refusal::KICKED || code == pb::Refusal::NAME_RECOVERED;
}

bool ConnectionDialogs::covering(const DrawContext& context) {
  return failure_in_view(context) != nullptr;
}

void ConnectionDialogs::refused(const pb::Refusal& refusal) {
  if (refusal.code() == pb::Refusal::ALREADY_PLAYING) playing_elsewhere_ = true;
}

void ConnectionDialogs::update(Context& context) {
  if (std::exchange(playing_elsewhere_, false)) {
    // Only a new connection is told what the name is playing, and so can offer to continue it.
    context.disconnect_to_title(context.server.name());
    when_free_to_play(context, {});
  }
  offer_recovery_when_due(context);
  if (auto certificate = context.server.take_first_certificate()) {
    first_ = {*context.server.address(), std::move(*certificate), context.now};
    context.redraw_in(0);
  }
  if (first_ &&
      (first_->address != context.server.address() || (first_->shown_on_title && !context.on_title()))) {
    first_.reset();
  }
  if (first_ && context.on_title()) first_->shown_on_title = true;

  forget_name_if_erased(context);
  const client::Failure* failure = failure_in_view(DrawContext(context));
  if (failure != nullptr && failure->code == pb::Refusal::INVITATION_REQUIRED && !context.embedded())
    return ask_for_invitation(context);
  if (failure == nullptr || failure->code != pb::Refusal::NAME_TAKEN) {
    other_servers_.reset();
    choosing_server_ = false;
  } else if (!other_servers_) {
    find_other_servers(context);
  }
}

void ConnectionDialogs::find_other_servers(Context& context) {
  const CurrentServer& server = context.server;
  if (!server.address() || !server.name()) return;
  auto found = context.services.remote_servers.other_servers(*server.address(), *server.name());
  if (const auto* error = std::get_if<ServiceError>(&found)) {
    context.fail(*error);
  } else {
    other_servers_ = std::get<0>(std::move(found));
  }
}

void ConnectionDialogs::draw(DrawContext& context, Gui& gui) {
  const client::Failure* failure = failure_in_view(context);
  if (failure == nullptr) return;
  if (failure->code == pb::Refusal::NAME_RECOVERED && !context.embedded()) {
    draw_recovered(context, gui, *failure);
  } else if (context.in_browser()) {
    draw_failure_in_browser(context, gui, *failure);
  } else if (failure->cause == client::Failure::Cause::CertificateChanged) {
    draw_changed_certificate(context, gui, *failure);
  } else if (choosing_server_) {
    draw_other_servers(context, gui);
  } else {
    draw_failure(context, gui, *failure);
  }
}

void ConnectionDialogs::draw_failure(DrawContext& context, Gui& gui, const client::Failure& failure) {
  const bool may_have_moved = other_servers_ && !other_servers_->empty();
  std::vector<std::string> answers{tr("Try again"), tr("Change server or name")};
  // Trying again is no help with a name that is refused.
  const bool needs_new_name = failure.code == pb::Refusal::NAME_TAKEN || failure.code == pb::Refusal::BANNED;
  if (needs_new_name) std::swap(answers[0], answers[1]);
  if (may_have_moved) answers.push_back(tr("It is the same server, moved…"));
  const bool may_be_own = failure.code == pb::Refusal::NAME_TAKEN && codes_available(context);
  if (may_be_own) answers.push_back(tr("Use a code"));
  answers.push_back(tr("Play offline"));
  const int answer =
      ask(gui, tr("Not connected"), server_text(context) + "\n" + explain_with_certificate(failure), answers);
  if (answer == (needs_new_name ? 1 : 0)) context.queue([](Context& next) { next.session().retry(); });
  if (answer == (needs_new_name ? 0 : 1)) {
    context.queue([](Context& next) { next.disconnect_to_title(next.server.name()); });
    context.queue(opening(connect_screen));
  }
  if (answer == 2 && may_have_moved) context.queue([this](Context&) { choosing_server_ = true; });
  if (answer + 2 == std::ssize(answers) && may_be_own) context.queue(opening(use_code_screen, Intent()));
  if (answer + 1 == std::ssize(answers)) context.queue(choose_offline);
}

void ConnectionDialogs::draw_other_servers(DrawContext& context, Gui& gui) {
  constexpr float kWidth = 296;
  constexpr float kRowHeight = 30;
  const std::string warning =
      tr("Choose the address that it had. This server is then given the secrets of your names there, and "
         "could pose as you with them.");
  const int count = static_cast<int>(other_servers_->size());
  const float words = gui.canvas.height_of(warning, kWidth - 32, 12) + 6;
  const float rows = static_cast<float>(std::min(count, 5)) * (kRowHeight + 4);
  Rect inside = dialog(gui, gui.canvas.area(), tr("Is it the same server?"),
                       words + rows + 2 * kGap + kButtonHeight, kWidth);
  gui.canvas.paragraph(inside.cut_top(words, kGap), warning, {12, theme::kMuted, Align::Centre});
  const Rect foot = inside.cut_bottom(kButtonHeight, kGap);
  for (const auto [index, rect] : list_.lay_out(gui, inside, count, kRowHeight)) {
    const OtherServer& server = (*other_servers_)[static_cast<std::size_t>(index)];
    if (row(gui, "server", rect)) {
      context.queue([this, server](Context& next) {
        choosing_server_ = false;
        retry_unless(next, server.share_secrets());
      });
    }
    gui.canvas.text(rect.inset(12, 0), server.label);
  }
  if (button(gui, "cancel", foot, tr("Cancel"), {.primary = true}) || gui.take(Gesture::Kind::Back)) {
    context.queue([this](Context&) { choosing_server_ = false; });
  }
}

void ConnectionDialogs::draw_first_certificate(DrawContext& context, Gui& gui, Rect& area) const {
  // It waits on the title screen. A wide window shows it at once too, in its margin.
  constexpr Millis kTimeInMargin = 12'000;
  Canvas& canvas = gui.canvas;
  if (!first_) return;
  const Millis left = first_->met_at + kTimeInMargin - context.now();
  if (!context.on_title() && (!canvas.wide() || left <= 0)) return;
  if (left > 0) context.redraw_in(left);

  const float width = canvas.wide() ? 150 : area.w;
  const std::string words = explain(first_->certificate, canvas.wide() ? 2 : 4);
  const float height = canvas.height_of(words, width - 16, 10) + 44;
  // At the top of a narrow title it would cover Play.
  const Rect box = (canvas.wide() ? area.cut_top(height, 4) : area.cut_bottom(height, 4)).cut_right(width);
  canvas.rounded(box, kRadius, theme::kRaised);
  canvas.outline(box, kRadius, 1, first_->certificate.trusted() ? theme::kGood : theme::kAccent);
  Rect inside = box.inset(8, 4);
  canvas.text(inside.cut_top(17), tr("First connection"), {12, theme::kText, Align::Centre, true});
  canvas.text(inside.cut_top(15, 2), first_->address.to_string(), {10, theme::kMuted, Align::Centre});
  canvas.paragraph(inside, words, {10, theme::kText, Align::Centre});
}

}  // namespace tenwide::ui
