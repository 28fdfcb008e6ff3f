#pragma once

#include "server/hall/cluster/router.hpp"

namespace tenwide::hall {

/// The host's end of relaying. A guest is a peer like any other, but for where its frames go.
class Guests {
 public:
  Guests(const HallParts& hall, Router& router) : hall_(hall), router_(router) {}

  void from_entry(LinkId link, const pb::ToHost& message);
  void lost(LinkId link);

 private:
  void open(const GuestHost::Channel& channel, const pb::ToHost::Open& client);
  void close(Peer& guest, bool leaves);

  const HallParts& hall_;
  Router& router_;
};

}  // namespace tenwide::hall
