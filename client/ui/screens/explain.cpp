#include "client/ui/screens/explain.hpp"

#include "client/ui/paint/words.hpp"
#include "common/text/format.hpp"

namespace tenwide::ui {
namespace {

std::string explain_certificate_problem(client::CertificateProblem problem) {
  using enum client::CertificateProblem;
  switch (problem) {
    case SelfSigned: return tr("It is self-signed.");
    case UnknownAuthority: return tr("Its issuer is unknown.");
    case WrongHost: return tr("It is for another host.");
    case Expired: return tr("It has expired.");
    case NotYetValid: return tr("It is not valid yet.");
    case Invalid: return tr("It is not valid.");
  }
  return {};
}

std::string rule_of(LaunchKey key) {
  switch (key) {
    case LaunchKey::Name:
    case LaunchKey::Room:
    case LaunchKey::Profile:
    case LaunchKey::Watch: return explain(pb::Refusal::BAD_NAME, "");
    case LaunchKey::Mode: return tr("A mode is written as sprint, or as sprint@1.");
    case LaunchKey::Game: return tr("A game's id has 24 hexadecimal digits.");
    case LaunchKey::Code: return tr("A code in a link has 10 letters and digits.");
    case LaunchKey::Language: return tr("A language is en, zh-Hant or zh-Hans.");
    case LaunchKey::Embed: return tr("It must be 0 or 1.");
  }
  return {};
}

/// The lines that follow the word of a ban, a kick or a mute.
std::string terms_of(const std::string& reason, std::int64_t until_ms) {
  std::string lines = reason.empty() ? "" : "\n" + tr("Reason: {}", isolated(reason));
  if (until_ms == 0) return lines;
  const std::string end = text::iso_time(until_ms + kMinute - 1);
  return lines + "\n" + tr("It ends at {} UTC.", end.substr(0, 10) + " " + end.substr(11, 5));
}

std::string explain_refusal_in_browser(const client::Failure& failure) {
  switch (failure.code) {
    case pb::Refusal::TLS_REQUIRED:
      return tr(
          "This server takes names only over an encrypted connection. Open this link with https://, or ask "
          "the "
          "operator to set unencrypted_browsers under [access] in the server's configuration.");
    case pb::Refusal::FOREIGN_ORIGIN:
      return tr(
          "The server does not recognise this page's address, so it takes no name from here. Its operator "
          "must "
          "make the proxy pass on the Host header.");
    case pb::Refusal::UNSUPPORTED_VERSION:
    case pb::Refusal::CLIENT_TOO_OLD: return tr("The server has another version now. Reload the page.");
    case pb::Refusal::TAKEN_OVER: return tr("Your game was continued in another tab or on another device.");
    default: return explain(failure);
  }
}

}  // namespace

std::string explain(pb::Refusal::Code code, const std::string& english) {
  using R = pb::Refusal;
  switch (code) {
    case R::NOT_TENWIDE: return tr("The server did not recognise this program.");
    case R::MALFORMED: return tr("The server could not read a message.");
    case R::FRAME_TOO_LARGE: return tr("A message was too large for the server.");
    case R::UNSUPPORTED_VERSION:
      return tr("The server does not speak this version. One of you needs an update.");
    case R::OUT_OF_TURN: return tr("The server did not expect that just now.");
    case R::TLS_REQUIRED: return tr("The server takes encrypted connections only.");
    case R::SERVER_FULL: return tr("The server is full. Try again later.");
    case R::TOO_MANY_CONNECTIONS: return tr("There are too many connections from your address.");
    case R::TIMED_OUT: return tr("The server stopped waiting for you.");
    case R::TOO_FAST: return tr("That was too fast. Wait a moment.");
    case R::TOO_SLOW: return tr("Your connection could not keep up with the server.");
    case R::SHUTTING_DOWN: return tr("The server is shutting down.");
    case R::BAD_NAME: return tr("A name is 1 to 20 characters, with no invisible ones.");
    case R::BAD_SECRET: return tr("The server did not accept the secret kept for your name.");
    case R::NAME_TAKEN: return tr("Someone else has that name on this server. Choose another.");
    case R::BANNED: return tr("This name, or your address, is banned from this server.");
    case R::NAME_RELEASED: return tr("The server's operator has released your name.");
    case R::TOO_MANY_NAMES: return tr("Too many new names have come from your address. Try again later.");
    case R::NAME_REQUIRED: return tr("You need a name for that. Set one in Settings.");
    case R::STORAGE_UNAVAILABLE: return tr("The server cannot do that just now. Try again in a few seconds.");
    case R::ALREADY_PLAYING: return tr("Your name is playing in another window.");
    case R::TAKEN_OVER: return tr("Your game was continued in another window.");
    case R::NOTHING_TO_RESUME: return tr("That game has ended.");
    case R::CANNOT_PAUSE: return tr("This game cannot be paused.");
    case R::GAME_TOO_LONG: return tr("The game has reached the server's limit on length.");
    case R::UNKNOWN_MODE: return tr("The server does not have that mode.");
    case R::NO_SUCH_GAME: return tr("That game is not under way.");
    case R::NO_SUCH_REPLAY: return tr("The server has no replay of that game.");
    case R::NO_SUCH_ROOM: return tr("There is no room with that name or code.");
    case R::ROOM_FULL: return tr("That room is full. You can still watch it.");
    case R::ROOM_NAME_TAKEN: return tr("There is already a room with that name.");
    case R::BAD_ROOM: return tr("A room needs a name of 1 to 20 characters, and 2 to 100 places.");
    case R::TOO_MANY_ROOMS: return tr("The server has as many rooms as it allows.");
    case R::NOT_IN_ROOM: return tr("You have no place in this room.");
    case R::NOT_HOST: return tr("Only the room's host can do that.");
    case R::NOT_ENOUGH_PLAYERS: return tr("A match needs another player who is ready.");
    case R::REMOVED_FROM_ROOM: return tr("The host has removed you from the room.");
    case R::TOO_MANY_BOTS: return tr("You, or the whole server, have as many bots as it allows.");
    case R::BAD_BOT: return tr("The server has no bot of that level or speed.");
    case R::BAD_CHAT: return tr("A message is 1 to 200 characters.");
    case R::MATCH_UNDER_WAY: return tr("That must wait until the match is over.");
    case R::CLIENT_TOO_OLD: return tr("That game needs a newer version of Tenwide.");
    case R::BAD_CODE: return tr("That code is wrong, has been used or replaced, or has expired.");
    case R::TOO_MANY_GUESSES: return tr("Too many wrong codes have been tried. Try again in a minute.");
    case R::SERVER_TOO_OLD: return tr("This server is too old for that.");
    case R::BAD_RULES: return tr("The server does not allow those rules.");
    case R::MEMBER_TOO_OLD:
      return tr("Someone in the room needs a newer version of Tenwide for those rules.");
    case R::NO_SUCH_MEMBER: return tr("That player has left, or is not connected.");
    case R::NO_SUCH_PLAYER: return tr("Nobody has played under that name here.");
    case R::FOREIGN_ORIGIN: return tr("A page of another site can only watch.");
    case R::INVITATION_REQUIRED: return tr("This server is private. You need an invitation.");
    case R::KICKED: return tr("A moderator has disconnected you.");
    case R::MUTED: return tr("A moderator has muted you.");
    case R::CHAT_OFF: return tr("Chat is turned off on this server.");
    case R::DRAINING: return tr("The server is about to stop, so nothing new can start.");
    case R::NOT_MODERATOR: return tr("Only a moderator can do that.");
    case R::BAD_ACT: return tr("That cannot be done: {}", english);
    case R::NAME_RECOVERED:
      return tr(
          "The server's operator has signed your name out of every device. Their recovery link or code "
          "brings it back.");
    case R::NAME_ERASED: return tr("The server's operator has erased your name and its games.");
    case R::NO_SUCH_SEASON: return tr("The server has no such season.");
    default: return tr("The server refused: {}", english);
  }
}

std::string explain(const pb::Refusal& refusal) {
  if (refusal.code() == pb::Refusal::STORAGE_UNAVAILABLE && refusal.request() == 0 && !refusal.fatal())
    return tr("The server could not reach its database, so you have left the room or the queue.");
  return explain(refusal.code(), refusal.text()) + terms_of(refusal.reason(), refusal.until_ms());
}

std::string explain(const client::Failure& failure) {
  using enum client::Failure::Cause;
  switch (failure.cause) {
    case HostNotFound: return tr("No computer has that name. Check the address.");
    case NothingListening: return tr("No server is listening there. Check the address and the port.");
    case Unreachable: return tr("That address cannot be reached. Check your network.");
    case TimedOut: return tr("The server did not answer in time.");
    case TlsFailed: return tr("An encrypted link could not be made. It may not be a Tenwide server.");
    case CertificateChanged:
      return tr(
          "The server's certificate has changed, so someone may be posing as it. Accept it only if the "
          "operator confirms the fingerprint.");
    case CertificateUntrusted: return tr("Your settings allow only servers with a trusted certificate.");
    case BadIdentityFile: return tr("Your file of names cannot be read: {}", failure.text);
    case Dropped: return tr("The connection was lost.");
    case BadMessage: return tr("The server sent something that makes no sense.");
    case Refused: return explain(failure.code, failure.text) + terms_of(failure.reason, failure.until_ms);
  }
  return failure.text;
}

std::string explain_in_browser(const client::Failure& failure) {
  using enum client::Failure::Cause;
  switch (failure.cause) {
    case Refused: return explain_refusal_in_browser(failure);
    case TimedOut:
    case Dropped:
    case BadMessage: return explain(failure);
    default: return tr("The server cannot be reached. Check your network, or try again later.");
  }
}

std::string explain(const LinkError& error) {
  const std::string_view key = spelling_of(error.key);
  switch (error.kind) {
    case LinkError::Kind::BadValue:
      return tr("This part of the link is not valid:") + "\n" +
             fmt::format("{}={}", key, error.value.empty() ? "…" : isolated(error.value)) + "\n" +
             rule_of(error.key);
    case LinkError::Kind::Repeated: return tr("The link gives two different values for “{}”.", key);
    case LinkError::Kind::Conflict:
      return tr("A link cannot have both “{}” and “{}”.", key, spelling_of(error.other));
    case LinkError::Kind::RecoveryCode:
      return tr("A recovery code must never be put in a link. Type it under “Use a code” instead.");
    case LinkError::Kind::NothingToEmbed: return tr("The link names no player, game or room to watch.");
  }
  return {};
}

std::string explain(const client::Certificate& certificate, std::size_t groups) {
  std::string words = certificate.trusted() ? tr("This system trusts the certificate.")
                                            : tr("This system does not trust the certificate.");
  for (const client::CertificateProblem problem : certificate.problems)
    words += "\n" + explain_certificate_problem(problem);
  return words + "\n" + fingerprint_text(certificate.fingerprint, groups);
}

std::string fingerprint_text(const std::string& fingerprint, std::size_t groups) {
  constexpr std::size_t kGroup = 8;
  std::string words = tr("SHA-256 fingerprint:");
  for (std::size_t at = 0; at < fingerprint.size(); at += kGroup) {
    words += (at % (groups * kGroup) == 0 ? "\n" : " ") + fingerprint.substr(at, kGroup);
  }
  return words;
}

std::string explain(replay::Fault fault) {
  using enum replay::Fault;
  switch (fault) {
    case NotAReplay: return tr("This is not a Tenwide replay.");
    case CutOff: return tr("The replay is cut off.");
    case Altered: return tr("The replay has been altered or damaged.");
    case NewerFormat: return tr("The replay is in a newer format. Update Tenwide to watch it.");
    case NewerRules: return tr("The replay was played under newer rules. Update Tenwide to watch it.");
    case TooLarge: return tr("The replay is too large.");
  }
  return {};
}

std::string explain(const std::optional<pb::Saving>& saving) {
  if (!saving) return tr("Saving…");
  switch (saving->state()) {
    case pb::Saving::SAVED: return tr("Saved");
    case pb::Saving::NOT_YET: return tr("Not saved yet. The server keeps trying.");
    default: return tr("Not saved");
  }
}

std::string explain(pb::Flag flag) {
  switch (flag) {
    case pb::FLAG_NONE: return {};
    case pb::FLAG_SPEED: return tr("Flagged as a program's play: the pieces came too fast for a person.");
    case pb::FLAG_INSTANT_KEYS: return tr("Flagged as a program's play: each piece's keys came all at once.");
    case pb::FLAG_STEADY_PACE: return tr("Flagged as a program's play: the pace was too even for a person.");
    default: return tr("Flagged as a program's play.");
  }
}

std::string outcome_if_ended(const rules::Board& board, bool practice) {
  if (board.lines == 0) return tr("With no line cleared, this game will not be saved.");
  if (practice) return tr("This game will be saved, but practice is not ranked.");
  switch (board.ruleset->ranking) {
    case rules::Ranking::HighestScore: return tr("This game will be counted as it stands.");
    case rules::Ranking::ShortestTime:
      return tr("This game will be saved, but only a finished one is ranked.");
    case rules::Ranking::Rating: return tr("This game will be saved, but only matches are ranked.");
  }
  return {};
}

std::string ending_text(const rules::Board& board) {
  if (board.ending != rules::Ending::Goal) return tr("Game over");
  const Millis time_limit = board.ruleset->goal.time;
  return time_limit > 0 && board.time == time_limit ? tr("Time is up!") : tr("Finished!");
}

std::string title_of(client::Command command) {
  using enum client::Command;
  switch (command) {
    case Left: return tr("Move left");
    case Right: return tr("Move right");
    case Clockwise: return tr("Turn clockwise");
    case Anticlockwise: return tr("Turn anticlockwise");
    case Soft: return tr("Soft drop");
    case Drop: return tr("Drop");
    case Hold: return tr("Hold");
    case Flip: return tr("Flip");
    case Pause: return tr("Pause");
    case Restart: return tr("Restart");
    case Hint: return tr("Hint");
  }
  return {};
}

std::string title_of(const client::Model& model, const pb::ModeId& mode) {
  return title_of(*model.modes.ruleset_of(mode));
}

}  // namespace tenwide::ui
