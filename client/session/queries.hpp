#pragma once

#include <map>
#include <string>

#include "client/session/model.hpp"
#include "client/session/options.hpp"
#include "client/session/refusal_queue.hpp"
#include "client/session/server_connection.hpp"

namespace tenwide::client {

/// Keeps the model's lists and its download: `top`, `games`, `rooms`, `profile`, `best`, `listed` and
/// `download`. Only the latest request of each kind counts, and it is made again over each new link until it
/// is answered.
class Queries {
 public:
  Queries(const SessionOptions& options, ServerConnection& connection, Model& model, RefusalQueue& refusals)
      : options_(options), connection_(connection), model_(model), refusals_(refusals) {}

  /// A request for any of those.
  void ask(const pb::ClientMessage& request);
  void on_welcome();
  /// Ignores a message that is not about a query.
  void on_message(const pb::ServerMessage& message);

 private:
  struct Entry {
    pb::ClientMessage request;
    RequestId id = 0;
  };

  [[nodiscard]] bool is_open(const pb::ClientMessage& request) const;
  void clear_other_list(const pb::ClientMessage& request);
  void send(Entry& query);
  /// An older server would close the link on them.
  void drop_unknown_to_server();
  /// Ends the query with this id. Returns false if there is none, as when a later one has replaced it.
  bool finish(RequestId id);
  void on_top(const pb::Top& top, RequestId id);
  void on_replay_part(const pb::ReplayPart& part);

  const SessionOptions& options_;
  ServerConnection& connection_;
  Model& model_;
  RefusalQueue& refusals_;
  std::map<pb::ClientMessage::KindCase, Entry> open_;
  std::map<std::string, pb::Top> other_names_tops_;  // By the key of the name.
};

}  // namespace tenwide::client
