#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "client/native/network.hpp"
#include "client/session/session.hpp"

namespace tenwide::cli {

struct LinkFailed : std::runtime_error {
  LinkFailed(const std::string& text, pb::Refusal::Code refusal) : std::runtime_error(text), code(refusal) {}

  pb::Refusal::Code code;
};

/// A Session for a command that has nothing to do but wait for it. Its calls throw when the link fails for
/// good or a request is refused, and tell of lesser troubles on standard error. One that would reconnect
/// tells the server's announcements too.
class BlockingSession {
 public:
  /// Returns once the server has welcomed it.
  BlockingSession(const client::Destination& destination, client::SessionOptions options);
  /// For a command that only asks a question, and should fail rather than wait for a server to come back.
  explicit BlockingSession(const client::Destination& destination)
      : BlockingSession(destination, {.reconnect_for = 0}) {}

  client::Session& session() { return session_; }
  [[nodiscard]] const client::Model& model() const { return session_.model(); }

  [[nodiscard]] const std::string& last_announcement() const { return last_announcement_; }

  /// `handle` sees each refusal first. One for which it returns true is no failure.
  void on_refusal(std::function<bool(const pb::Refusal&)> handle) { handle_refusal_ = std::move(handle); }

  /// Handles what has arrived.
  void update();
  /// Keeps the session going until `done`, which is asked again whenever `descriptor` can be read, too.
  void until(const std::function<bool()>& done, int descriptor = -1);
  /// Returns false if `limit` passed first.
  bool until_within(Millis limit, const std::function<bool()>& done, int descriptor = -1);
  /// As `until`, for the answer to a request: throws if it takes a minute.
  void await_answer(const std::function<bool()>& done);

  /// Once the player's game is over or resigned: waits for the server's word on saving, and tells it.
  void report_saving();

 private:
  void note_lost_pieces();
  [[noreturn]] void fail_for_missed_game(const std::string& refusal);
  [[nodiscard]] std::string failure_text(const client::Failure& failure) const;

  client::Destination destination_;
  std::optional<text::Name> name_;
  bool with_code_;
  bool announces_;
  std::string last_announcement_;
  client::Session session_;
  std::function<bool(const pb::Refusal&)> handle_refusal_;
  bool certificate_shown_ = false;
  bool warned_ = false;
  bool reconnecting_ = false;
  std::string own_game_;
  int own_locks_ = 0;  ///< In that game, as the server last showed it.
};

}  // namespace tenwide::cli
