#pragma once

#include <string_view>

#include "proto/protocol.pb.h"

namespace tenwide::wire {

/// A refusal after which the server closes the connection.
pb::ServerMessage fatal_refusal(pb::Refusal::Code code, std::string_view text);

/// A refusal of one request, after which the connection goes on.
pb::ServerMessage refusal_of(pb::ClientMessage::KindCase request, pb::Refusal::Code code,
                             std::string_view text);

}  // namespace tenwide::wire
