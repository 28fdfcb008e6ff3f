#pragma once

#include <vector>

#include "client/session/request.hpp"

namespace tenwide::client {

/// Works out which request a message answers, for a release 1.0 server, which knows no ids. Such a server
/// answers in order, except for what it reads from its database, and says nothing where a later one says
/// Done.
class AnswerMatcher {
 public:
  void sent(RequestId id, pb::ClientMessage::KindCase kind);
  /// Sets the message's request_id. Returns the earlier requests that it shows to have ended without a word.
  std::vector<RequestId> match(pb::ServerMessage& message);

 private:
  struct Entry {
    RequestId id;
    pb::ClientMessage::KindCase kind;
  };

  RequestId match_database_read(const pb::ServerMessage& message);

  // Oldest first.
  std::vector<Entry> in_order_;
  std::vector<Entry> database_reads_;
};

}  // namespace tenwide::client
