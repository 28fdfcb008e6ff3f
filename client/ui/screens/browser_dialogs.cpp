#include "client/ui/screens/browser_dialogs.hpp"

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/ask_name_screen.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/first_screens.hpp"
#include "client/ui/screens/shown_link.hpp"

namespace tenwide::ui {
namespace {

void connect_again(Context& context) {
  context.session().retry();
}

void back_with_name(Context& context) {
  context.disconnect_to_title(context.server.name());
}

void back_without_name(Context& context) {
  context.disconnect_to_title(std::nullopt);
}

/// The room that the visitor was on their way to, or else the list of games.
void watch_instead(Context& context) {
  const LaunchOptions watching{.room = shown_link(context).room, .spectate = true, .from_link = true};
  back_without_name(context);
  follow_link(context, watching);
}

void choose_another_name(Context& context) {
  context.go_to_title();
  ask_for_name(context, {});
}

}  // namespace

void draw_failure_in_browser(DrawContext& context, Gui& gui, const client::Failure& failure) {
  const std::string reason = explain_in_browser(failure);
  if (failure.code == pb::Refusal::TLS_REQUIRED || failure.code == pb::Refusal::FOREIGN_ORIGIN) {
    const int answer = ask(gui, tr("You can only watch here"), reason, {tr("Watch"), tr("Back")});
    if (answer >= 0) context.queue(answer == 0 ? watch_instead : back_without_name);
  } else if (name_refused(context.model().link)) {
    const int answer = ask(gui, tr("Your name was refused"), reason, {tr("Change name"), tr("Back")});
    if (answer >= 0) context.queue(answer == 0 ? choose_another_name : back_without_name);
  } else {
    const bool taken_over = failure.code == pb::Refusal::TAKEN_OVER;
    std::vector<std::string> answers{taken_over ? tr("Play here") : tr("Try again")};
    if (!context.embedded()) answers.push_back(tr("Title screen"));
    const int answer = ask(gui, !taken_over ? tr("Not connected") : tr("Playing elsewhere"), reason, answers);
    if (answer >= 0) context.queue(answer == 0 ? connect_again : back_with_name);
  }
}

}  // namespace tenwide::ui
