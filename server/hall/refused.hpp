#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "server/store/requests.hpp"

namespace tenwide::hall {

/// Thrown by the handler of a client's message, before it has changed anything. The hall sends it on.
class Refused : public std::runtime_error {
 public:
  enum class Then { GoOn, Close, Move };

  Refused(pb::Refusal::Code code, const std::string& text, Then then = Then::GoOn, store::Sanction terms = {})
      : std::runtime_error(text), code_(code), then_(then), terms_(std::move(terms)) {}

  [[nodiscard]] pb::Refusal::Code code() const { return code_; }
  [[nodiscard]] bool fatal() const { return then_ != Then::GoOn; }
  [[nodiscard]] bool moving() const { return then_ == Then::Move; }
  [[nodiscard]] const store::Sanction& terms() const { return terms_; }

 private:
  pb::Refusal::Code code_;
  Then then_;
  store::Sanction terms_;
};

inline Refused fatal(pb::Refusal::Code code, std::string_view text) {
  return {code, std::string(text), Refused::Then::Close};
}

inline Refused room_name_taken() {
  return {pb::Refusal::ROOM_NAME_TAKEN, "there is a room of that name already"};
}

inline Refused game_taken_over() {
  return fatal(pb::Refusal::TAKEN_OVER, "another connection has taken over this name's game");
}

inline Refused shutting_down() {
  return fatal(pb::Refusal::SHUTTING_DOWN, "the server is shutting down");
}

/// Every client connects again after it, and so reaches another node.
inline Refused moved_on() {
  return {pb::Refusal::SHUTTING_DOWN, "this node is stopping", Refused::Then::Move};
}

/// The same. It may be dead, and its lease not yet over.
inline Refused node_unreachable() {
  return fatal(pb::Refusal::STORAGE_UNAVAILABLE,
               "a part of the server cannot be reached just now; try again soon");
}

[[noreturn]] inline void refuse_and_close(pb::Refusal::Code code, std::string_view text) {
  throw fatal(code, text);
}

}  // namespace tenwide::hall
