#pragma once

#include <unordered_map>

#include "common/text/code.hpp"
#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Makes the codes with which a player lets another device use their name.
class CodeMaker {
 public:
  explicit CodeMaker(Context& context) : context_(context) {}

  /// The peer is answered once the code is on disk. Throws Refused.
  void ask(Peer& peer, const pb::CodeRequest& request);
  void answered(const store::CodeMade& made);

 private:
  struct Entry {
    OpenRequest request;
    pb::NewCode code;
  };

  Context& context_;
  std::unordered_map<store::RequestId, Entry> unstored_;
};

}  // namespace tenwide::hall
