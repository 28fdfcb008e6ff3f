#pragma once

#include <optional>
#include <unordered_map>

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Reads profiles and personal bests for peers, and decides whose unlisted matches a peer may see.
class Profiles {
 public:
  explicit Profiles(Context& context) : context_(context) {}

  /// Both throw Refused.
  void ask(const Peer& peer, const pb::ProfileRequest& request);
  void ask(const Peer& peer, const pb::BestRequest& request);
  void answered(const store::ProfileFound& found);
  void answered(const store::BestFound& found);

 private:
  store::RequestId open_read();
  /// Nothing if there is no such read, or if it has failed and its peer has been told.
  std::optional<OpenRequest> close_read(store::RequestId id, bool failed);

  Context& context_;
  std::unordered_map<store::RequestId, OpenRequest> reads_;
};

}  // namespace tenwide::hall
