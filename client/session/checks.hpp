#pragma once

#include <cstddef>

#include "proto/protocol.pb.h"

namespace tenwide::client {

/// The size of the largest replay file.
inline constexpr std::size_t kLargestDownload = std::size_t{16} << 20;

/// Makes a message's text safe to show, and takes out what only a newer server could mean: an unknown value
/// becomes the default, a long top list is cut short, and a message that is then of no use is emptied.
///
/// Returns false if it breaks the protocol in a way that needs no context to see. A snapshot needs its table,
/// and is left to wire::read_snapshot.
[[nodiscard]] bool check_and_clean(pb::ServerMessage& message);

}  // namespace tenwide::client
