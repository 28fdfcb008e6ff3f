#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "proto/protocol.pb.h"

namespace tenwide::hall {

/// Thrown by the handler of a client's message, before it has changed anything. The hall sends it on.
class Refused : public std::runtime_error {
 public:
  enum class Then { GoOn, Close };

  Refused(pb::Refusal::Code code, const std::string& text, Then then = Then::GoOn)
      : std::runtime_error(text), code_(code), then_(then) {}

  [[nodiscard]] pb::Refusal::Code code() const { return code_; }
  [[nodiscard]] bool fatal() const { return then_ == Then::Close; }

 private:
  pb::Refusal::Code code_;
  Then then_;
};

[[noreturn]] inline void refuse_and_close(pb::Refusal::Code code, std::string_view text) {
  throw Refused(code, std::string(text), Refused::Then::Close);
}

}  // namespace tenwide::hall
