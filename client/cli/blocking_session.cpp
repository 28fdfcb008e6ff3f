#include "client/cli/blocking_session.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/cli/command.hpp"
#include "client/native/settings.hpp"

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

std::string_view flag_text(pb::Flag flag) {
  switch (flag) {
    case pb::FLAG_SPEED: return "it had too many pieces a second";
    case pb::FLAG_INSTANT_KEYS: return "nearly every piece had all its keys at once";
    default: return "the time between its drops hardly varied";
  }
}

/// Lines of their own, since scripts read the one that `saving_text` ends.
void note_remarks(const pb::Saving& saving, bool match) {
  if (saving.flag() != pb::FLAG_NONE) {
    const char* const alone =
        saving.rank() > 0 ? "its rank is among the bots" : "it does not count as a person's";
    note(fmt::format("this game is flagged as a program's, because {}; {}", flag_text(saving.flag()),
                     match ? "the match is not rated" : alone));
  }
  if (saving.opponent_flagged())
    note("the match is not rated, because the opponent's play is flagged as a program's");
  if (saving.early_forfeit()) note("the match was given up so soon that the winner's rating gains nothing");
  if (saving.provisional()) note("the rating is provisional until it rests on more opponents");
}

std::string announcement_text(const pb::Notice& notice) {
  if (notice.kind() == pb::Notice::MOTD) return "message of the day: " + notice.text();
  if (notice.kind() == pb::Notice::DRAINING) {
    return fmt::format("the server starts nothing new, and stops within {} s", (notice.in_ms() + 999) / 1000);
  }
  return fmt::format("{} says: {}", notice.name().empty() ? "the operator" : "the moderator " + notice.name(),
                     notice.text());
}

/// The setting holds for every connection that uses TLS.
client::Destination with_settings(client::Destination destination) {
  if (destination.security != client::Security::Tls || destination.require_trusted) return destination;
  const client::SettingsFile settings;
  destination.require_trusted = settings.loaded().require_trusted_certificate;
  if (settings.problem()) {
    note(*settings.problem() + (destination.require_trusted ? "; its demand for trust still holds"
                                                            : "; going on without the settings"));
  }
  return destination;
}

}  // namespace

std::string BlockingSession::failure_text(const client::Failure& failure) const {
  if (failure.code == pb::Refusal::INVITATION_REQUIRED || failure.code == pb::Refusal::NAME_RECOVERED) {
    return failure.text +
           "\nWith a link from its operator, or from a device that has your name, run:\n"
           "  tenwide-cli identity use --code 'LINK'";
  }
  if (failure.code != pb::Refusal::NAME_TAKEN) return failure.text;
  if (with_code_) return failure.text + "\nThe invitation is unspent: choose another name.";
  std::string text = failure.text +
                     "\nIf it is yours on another device, get a code there and give it with --code; see "
                     "'tenwide-cli identity --help'.";
  const bool tls = destination_.security == client::Security::Tls;
  const std::string place =
      tls ? client::place_of(destination_.address) : client::plain_place_of(destination_.address);
  std::string commands;
  for (const auto& other : client::Identities(destination_.identities).other_servers(place, name_)) {
    if (handle_of(other).empty() || (client::in_the_clear(place) && !other.fingerprint.empty())) continue;
    commands += fmt::format("\n  tenwide-cli trust --connect {}{} --same-as {}",
                            client::shell_word(destination_.address.to_string()), tls ? "" : " --plain",
                            client::shell_word(handle_of(other)));
  }
  if (commands.empty()) return text;
  return text +
         "\nIf this is a server that you know, with a new address and certificate, its operator can confirm "
         "that.\nThen give it the secrets that you have there:" +
         commands;
}

BlockingSession::BlockingSession(const client::Destination& destination, client::SessionOptions options)
    : destination_(with_settings(destination)),
      name_(options.name),
      with_code_(options.code.has_value()),
      announces_(options.reconnect_for > 0),
      session_(std::move(options), client::make_transport(destination_), client::steady_now()) {
  until([this] { return model().welcome.has_value(); });
}

void BlockingSession::update() {
  session_.update(client::steady_now());
  const client::LinkStatus& link = model().link;
  if (link.first_certificate && !std::exchange(certificate_shown_, true)) {
    note(fmt::format("first connection to {}: its certificate is {}, and {}",
                     destination_.address.to_string(), link.first_certificate->fingerprint,
                     client::trust_text(link.first_certificate->problems)));
  }
  while (const auto notice = announces_ ? session_.take_notice() : std::nullopt)
    note(last_announcement_ = announcement_text(*notice));
  if (link.state == client::LinkState::Failed)
    throw LinkFailed(failure_text(*link.failure), link.failure->code);
  if (!link.warning.empty() && !std::exchange(warned_, true)) {
    note(fmt::format("{}; a new name or certificate will be forgotten after this run", link.warning));
  }
  const bool reconnecting = link.state == client::LinkState::Reconnecting;
  if (std::exchange(reconnecting_, reconnecting) != reconnecting) {
    note(reconnecting ? link.failure->text + "; reconnecting" : "connected again");
  }
  note_lost_pieces();
  while (const auto refusal = session_.take_refusal()) {
    if (handle_refusal_ && handle_refusal_(*refusal)) continue;
    if (refusal->code() == pb::Refusal::NOTHING_TO_RESUME) fail_for_missed_game(refusal->text());
    if (refusal->code() != pb::Refusal::GAME_TOO_LONG) throw std::runtime_error(refusal->text());
    note(refusal->text());
  }
}

void BlockingSession::note_lost_pieces() {
  const auto& table = model().table;
  if (!table || !table->own_seat) return;
  const auto& board = table->seats[*table->own_seat].board;
  if (!board) return;
  if (table->game_id == own_game_ && board->locks < own_locks_)
    note(fmt::format("the server has lost the last moves, and the game goes on from piece {}",
                     board->locks + 1));
  own_game_ = table->game_id;
  own_locks_ = board->locks;
}

void BlockingSession::fail_for_missed_game(const std::string& refusal) {
  const Millis deadline = client::steady_now() + kSavingLimit;
  while (!model().missed_saving && client::steady_now() < deadline) {
    client::wait_for(session_, deadline - client::steady_now());
    session_.update(client::steady_now());
  }
  if (!model().missed_saving) throw std::runtime_error(refusal);
  note_remarks(*model().missed_saving, false);
  throw std::runtime_error("the game ended while the link was down: " + saving_text(*model().missed_saving));
}

void BlockingSession::until(const std::function<bool()>& done, int descriptor) {
  until_within(kForEver, done, descriptor);
}

bool BlockingSession::until_within(Millis limit, const std::function<bool()>& done, int descriptor) {
  const Millis deadline = client::steady_now() + limit;
  for (update(); !done(); update()) {
    const Millis left = deadline - client::steady_now();
    if (left <= 0) return false;
    client::wait_for(session_, left, descriptor);
  }
  return true;
}

void BlockingSession::await_answer(const std::function<bool()>& done) {
  if (!until_within(kAnswerLimit, done)) throw std::runtime_error("the server did not answer in a minute");
}

void BlockingSession::report_saving() {
  const auto& table = model().table;
  const int lost_ends = table ? table->lost_ends : 0;
  while (
      !until_within(kAnswerLimit, [&] { return !table || table->saving || table->lost_ends > lost_ends; })) {
    // A newer server may have answered in a way that this client skips.
    if (table->result && model().link.state == client::LinkState::Online) return;
  }
  until_within(kSavingLimit,
               [&] { return !table || !table->saving || table->saving->state() != pb::Saving::NOT_YET; });
  if (!table || !table->saving || !table->result || !table->own_seat) return;
  const pb::Standing& standing = table->result->standings(static_cast<int>(*table->own_seat));
  note_remarks(*table->saving, table->seats.size() > 1);
  note(fmt::format("game over, lines {}, score {}: {}", standing.lines(), standing.score(),
                   saving_text(*table->saving)));
}

}  // namespace tenwide::cli
