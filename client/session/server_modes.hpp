#pragma once

#include "common/modes/catalogue.hpp"
#include "proto/protocol.pb.h"

namespace tenwide::client {

/// The modes that a server has. A release 1.0 server names its four by number and has no flip; this hides
/// that from the rest of the client, which deals in ModeIds and Rulesets alone.
class ServerModes : public modes::Catalogue {
 public:
  /// None, as before the Welcome.
  ServerModes() = default;
  explicit ServerModes(const pb::Welcome& welcome);

  /// For a mode that the server did not list, a stand-in with the key as its title.
  [[nodiscard]] rules::SharedRuleset ruleset_of(const pb::ModeId& id) const;
  /// The mode that a room made these rules from. A replay may be of one that only this program has.
  [[nodiscard]] rules::SharedRuleset mode_behind(const rules::SharedRuleset& ruleset) const;
  [[nodiscard]] bool same_mode(const pb::ModeId& one, const pb::ModeId& other) const {
    return ruleset_of(one)->id == ruleset_of(other)->id;
  }

  /// Turns the ModeId of a request, which may lack its key or its revision, into what this server reads.
  void write_for_server(pb::ClientMessage& request) const;
  /// Gives every mode in a message its ModeId, and a Table its Ruleset.
  void complete(pb::ServerMessage& message) const;

 private:
  bool takes_rulesets_ = false;
};

}  // namespace tenwide::client
