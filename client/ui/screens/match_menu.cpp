#include "client/ui/screens/match_menu.hpp"

#include <string>
#include <utility>
#include <vector>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

enum class MatchChoice { Continue, GiveUp, RoomPage, End, Leave };

}  // namespace

bool MatchMenu::draw(DrawContext& context, Gui& gui, const client::RoomView& room, bool taking_part) {
  if (state_ == State::AskingToEnd && ask_to_end_match(context, gui))
    context.queue([this](Context&) { state_ = State::Closed; });
  if (state_ != State::Open) return false;
  const client::Model& model = context.model();
  const bool live = model.table && !model.table->result;
  const bool alive = live && taking_part;
  const bool rated_set = room.in_rated_set();

  std::vector<MatchChoice> choices;
  std::vector<std::string> answers;
  const auto offer = [&](MatchChoice choice, std::string words) {
    choices.push_back(choice);
    answers.push_back(std::move(words));
  };
  offer(MatchChoice::Continue, tr("Continue"));
  if (alive) offer(MatchChoice::GiveUp, rated_set ? tr("Give up this match") : tr("Give up and watch"));
  // Nobody can step out of a rated set's next match.
  if (!alive && !(rated_set && taking_part)) offer(MatchChoice::RoomPage, tr("Room and chat"));
  if (live && room.hosting() && model.server_has(pb::FEATURE_ROOM_RULES))
    offer(MatchChoice::End, tr("End the match"));
  offer(MatchChoice::Leave, tr("Leave the room"));

  std::string message = alive ? tr("The match goes on. Leaving it is a loss.") : "";
  if (rated_set) message = tr("This set is rated. Leaving the room loses the whole set.");
  const int answer = ask(gui, tr("Menu"), message, answers, 0);
  if (answer < 0) return false;
  const MatchChoice chosen = choices[static_cast<std::size_t>(answer)];
  context.queue([this, chosen, taking_part](Context& next) {
    state_ = chosen == MatchChoice::End ? State::AskingToEnd : State::Closed;
    if (chosen == MatchChoice::GiveUp) next.session().resign();
    if (chosen == MatchChoice::RoomPage && taking_part) next.session().set_ready(false);
    if (chosen == MatchChoice::Leave) next.pop();
  });
  return chosen == MatchChoice::RoomPage;
}

bool ask_to_end_match(DrawContext& context, Gui& gui) {
  const int answer = ask(gui, tr("End the match?"), tr("It ends for everyone, and counts for nobody."),
                         {tr("Keep playing"), tr("End the match")}, 0);
  if (answer == 1) context.queue([](Context& next) { next.session().end_match(); });
  return answer >= 0;
}

bool ask_to_leave_rated_set(DrawContext& context, Gui& gui) {
  const int answer =
      ask(gui, tr("Leave the room"), tr("Leaving a rated set loses it."), {tr("Stay"), tr("Leave")}, 0);
  if (answer == 1) context.queue(&Context::pop);
  return answer == 0;
}

}  // namespace tenwide::ui
