#pragma once

#include "proto/protocol.pb.h"
#include "server/net/rejection.hpp"

namespace tenwide::gateway {

inline pb::Refusal::Code refusal_code(net::RejectReason reason) {
  switch (reason) {
    case net::RejectReason::ServerFull: return pb::Refusal::SERVER_FULL;
    case net::RejectReason::TooManyConnections: return pb::Refusal::TOO_MANY_CONNECTIONS;
    case net::RejectReason::TooFast: return pb::Refusal::TOO_FAST;
    case net::RejectReason::TimedOut: return pb::Refusal::TIMED_OUT;
    case net::RejectReason::Malformed: return pb::Refusal::MALFORMED;
    case net::RejectReason::ShuttingDown: return pb::Refusal::SHUTTING_DOWN;
  }
  return pb::Refusal::UNKNOWN;
}

}  // namespace tenwide::gateway
