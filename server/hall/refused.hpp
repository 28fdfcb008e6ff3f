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
  enum class Then { GoOn, Close };

  Refused(pb::Refusal::Code code, const std::string& text, Then then = Then::GoOn, store::Sanction terms = {})
      : std::runtime_error(text), code_(code), then_(then), terms_(std::move(terms)) {}

  [[nodiscard]] pb::Refusal::Code code() const { return code_; }
  [[nodiscard]] bool fatal() const { return then_ == Then::Close; }
  [[nodiscard]] const store::Sanction& terms() const { return terms_; }

 private:
  pb::Refusal::Code code_;
  Then then_;
  store::Sanction terms_;
};

inline Refused fatal(pb::Refusal::Code code, std::string_view text) {
  return {code, std::string(text), Refused::Then::Close};
}

[[noreturn]] inline void refuse_and_close(pb::Refusal::Code code, std::string_view text) {
  throw fatal(code, text);
}

}  // namespace tenwide::hall
