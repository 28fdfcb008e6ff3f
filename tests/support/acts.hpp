#pragma once

#include <cstdint>
#include <string>

#include "proto/protocol.pb.h"

namespace tenwide::test {

inline pb::Moderate act_of(pb::Moderate::Act kind, const std::string& subject = "",
                           const std::string& text = "", std::uint64_t for_ms = 0) {
  pb::Moderate act;
  act.set_act(kind);
  act.set_subject(subject);
  act.set_text(text);
  act.set_for_ms(for_ms);
  return act;
}

}  // namespace tenwide::test
