#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "server/web/backend.hpp"
#include "server/web/query.hpp"
#include "server/web/response.hpp"

namespace tenwide::web {

/// `cause` must need no escaping.
Response json_error(unsigned status, std::string_view cause);

/// The routes under /api/. A `path` is what follows that.
class Api {
 public:
  struct ApiCall {
    std::string rest;  ///< Of the path, after the route's own.
    Query query;
    Reply reply;
  };
  struct Route {
    std::string_view path;  ///< With a last slash, it takes whatever follows.
    void (Api::*serve)(ApiCall&);
  };

  Api(Backend& backend, bool browser_game) : backend_(backend), browser_game_(browser_game) {}

  static std::span<const Route> routes();

  /// Calls `reply` once, now or when the store has answered.
  void serve(std::string_view path, Query query, Reply reply);
  /// The same, if the request proves a name.
  void serve_member(std::string_view path, Query query, const RequestHeaders& headers, Reply reply);

  /// Returns false if the event answers no question of its own.
  bool store_answered(const store::StoreResponse& response);

 private:
  using Answer = std::function<void(const store::StoreResponse&, const Reply&)>;
  struct Question {
    Answer answer;
    Reply reply;
  };

  void serve_modes(ApiCall& call);
  void serve_server(ApiCall& call);
  void serve_games(ApiCall& call);
  void serve_rooms(ApiCall& call);
  void serve_seasons(ApiCall& call);
  void serve_top(ApiCall& call);
  void serve_player(ApiCall& call);
  void serve_game(ApiCall& call);
  void serve_replay(ApiCall& call);
  void serve_replay_part(const std::string& game_id, std::uint32_t offset, Reply reply);
  void ask(store::Request request, Answer answer, Reply reply);

  Backend& backend_;
  bool browser_game_;
  /// Far from the hall's, which count up from 1.
  store::RequestId last_request_id_ = store::RequestId{1} << 63;
  std::map<store::RequestId, Question> questions_;
};

}  // namespace tenwide::web
