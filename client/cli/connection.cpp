#include "client/cli/connection.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/cli/command.hpp"

namespace tenwide::cli {
namespace {

constexpr Millis kForEver = Millis{1} << 60;
constexpr Millis kAnswerLimit = 60'000;
/// How long to stay for a word on saving that is late, or may never come.
constexpr Millis kSavingLimit = 5000;

std::string saving_text(const pb::Saving& saving) {
  if (saving.state() == pb::Saving::NOT_KEPT) return "not kept";
  if (saving.state() == pb::Saving::NOT_YET) {
    return fmt::format("not saved yet; the server will write it when it can, as game {}", saving.game_id());
  }
  std::string text = fmt::format("saved as game {}", saving.game_id());
  if (saving.rank() > 0) text += fmt::format(", rank {}", saving.rank());
  if (saving.has_rating()) text += fmt::format(", rating {} ({:+})", saving.rating(), saving.rating_change());
  return text;
}

std::string failure_text(const client::Failure& failure) {
  if (failure.code != pb::Refusal::NAME_TAKEN) return failure.text;
  return failure.text + "\nIf it is yours on another machine, see 'tenwide-cli identity --help'.";
}

}  // namespace

Connection::Connection(const client::Destination& destination, client::SessionOptions options)
    : session_(std::move(options), client::make_transport(destination), client::steady_now()) {
  until([this] { return model().welcome.has_value(); });
}

void Connection::update() {
  session_.update(client::steady_now());
  const client::LinkStatus& link = model().link;
  if (link.state == client::LinkState::Failed) throw std::runtime_error(failure_text(*link.failure));
  if (!link.warning.empty() && !std::exchange(warned_, true)) {
    note(fmt::format("{}; a new name or certificate will be forgotten after this run", link.warning));
  }
  const bool reconnecting = link.state == client::LinkState::Reconnecting;
  if (std::exchange(reconnecting_, reconnecting) != reconnecting) {
    note(reconnecting ? link.failure->text + "; reconnecting" : "connected again");
  }
  while (const auto refusal = session_.take_refusal()) {
    if (refusal->code() == pb::Refusal::NOTHING_TO_RESUME) fail_for_missed_game(refusal->text());
    if (refusal->code() != pb::Refusal::GAME_TOO_LONG) throw std::runtime_error(refusal->text());
    note(refusal->text());
  }
}

void Connection::fail_for_missed_game(const std::string& refusal) {
  const Millis deadline = client::steady_now() + kSavingLimit;
  while (!model().missed_saving && client::steady_now() < deadline) {
    session_.wait(deadline - client::steady_now());
    session_.update(client::steady_now());
  }
  if (!model().missed_saving) throw std::runtime_error(refusal);
  throw std::runtime_error("the game ended while the link was down: " + saving_text(*model().missed_saving));
}

void Connection::until(const std::function<bool()>& done, int descriptor) {
  until_within(kForEver, done, descriptor);
}

bool Connection::until_within(Millis limit, const std::function<bool()>& done, int descriptor) {
  const Millis deadline = client::steady_now() + limit;
  for (update(); !done(); update()) {
    const Millis left = deadline - client::steady_now();
    if (left <= 0) return false;
    session_.wait(left, descriptor);
  }
  return true;
}

void Connection::await_answer(const std::function<bool()>& done) {
  if (!until_within(kAnswerLimit, done)) throw std::runtime_error("the server did not answer in a minute");
}

void Connection::report_saving() {
  const auto& table = model().table;
  until([&] { return !table || table->saving; });
  until_within(kSavingLimit,
               [&] { return !table || !table->saving || table->saving->state() != pb::Saving::NOT_YET; });
  if (!table || !table->saving || !table->result || !table->own_seat) return;
  const pb::Standing& standing = table->result->standings(static_cast<int>(*table->own_seat));
  note(fmt::format("game over, lines {}, score {}: {}", standing.lines(), standing.score(),
                   saving_text(*table->saving)));
}

}  // namespace tenwide::cli
