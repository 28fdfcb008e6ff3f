#include <gmock/gmock.h>

#include "common/replay/file.hpp"
#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::vector<int> statuses_for(std::uint16_t port, const std::string& requests) {
  RawSocket socket(port);
  socket.write(requests);
  socket.close_output();
  const std::string all = socket.read_to_end();
  std::vector<int> statuses;
  for (std::string_view rest = all; !rest.empty() && (statuses.empty() || statuses.back() != 0);) {
    statuses.push_back(take_http_answer(rest).status);
  }
  return statuses;
}

TEST(Http, ServesLiveGamesTheTopAndReplays) {
  ConfiguredServer server;
  EXPECT_EQ(http_get(server.port(), "/api/top").body, "[]\n");
  RawClient player(server.port());
  player.hello("<b>\"é\" x</b>");
  const std::string game_id = player.play().game_id();
  const std::string name_in_json = R"("name":"<b>\"é\" x</b>")";

  HttpAnswer games = http_get(server.port(), "/api/games");
  EXPECT_THAT(games.body, HasSubstr(name_in_json));
  EXPECT_EQ(games.headers["Content-Type"], "application/json");
  EXPECT_EQ(games.headers["X-Total-Count"], "1");
  EXPECT_EQ(http_get(server.port(), "/api/games?offset=1").body, "[]\n");

  player.top_out();
  for (const char* const query : {"", "?mode=&view=&player=", "?mode=CLASSIC&view=players&other",
                                  "?player=%3CB%3E%22%c3%89%22+X%3C%2Fb%3E"}) {
    EXPECT_THAT(http_get(server.port(), std::string("/api/top") + query).body, HasSubstr(name_in_json))
        << query;
  }
  for (const char* const query : {"?mode=sprint", "?view=bots", "?player=100%", "?player='+OR+1=1--"}) {
    EXPECT_EQ(http_get(server.port(), std::string("/api/top") + query).body, "[]\n") << query;
  }

  EXPECT_THAT(http_get(server.port(), "/api/top?limit=200").body, HasSubstr(name_in_json));
  EXPECT_EQ(http_get(server.port(), "/api/top?offset=1").body, "[]\n");
  const std::string profile = "/api/players/%3CB%3E%22%c3%89%22%20X%3C%2Fb%3E";
  EXPECT_THAT(http_get(server.port(), profile).body,
              testing::AllOf(HasSubstr(name_in_json), HasSubstr(R"("best":{"value":0,"game_id":")" + game_id),
                             HasSubstr(R"("games":[{"game_id":")" + game_id)));
  EXPECT_THAT(http_get(server.port(), profile + "?mode=sprint").body,
              HasSubstr(R"("games":[],"older":null)"));

  HttpAnswer download = http_get(server.port(), "/api/replays/" + game_id);
  EXPECT_EQ(replay::from_file(download.body).value().game_id(), game_id);
  EXPECT_THAT(download.headers["Content-Disposition"], HasSubstr(game_id + ".twreplay"));
  EXPECT_EQ(metric(server.port(), "tenwide_games_saved_total"), 1);
  EXPECT_EQ(server.stop(), 0) << server.errors();
}

TEST(Http, DescribesTheServerItsModesAndAGameFromStartToFinish) {
  ConfiguredServer server("name = 'Chess \"club\"'");
  EXPECT_THAT(http_get(server.port(), "/api/server").body,
              HasSubstr(R"({"name":"Chess \"club\"","version":")"));
  EXPECT_THAT(http_get(server.port(), "/api/modes").body,
              testing::AllOf(HasSubstr(R"("titles":{"zh-Hans":")"), HasSubstr(R"("columns":["time",)")));
  RawClient player(server.port());
  player.hello("Ann");
  const std::string game_id = player.play().game_id();
  const auto game = [&] { return http_get(server.port(), "/api/games/" + game_id).body; };
  EXPECT_THAT(game(),
              testing::StartsWith(R"({"game_id":")" + game_id +
                                  R"(","mode":"classic","revision":1,"state":"playing","room":null,)"
                                  R"("practice":false,"watchers":0,"finished_at":null,"replay":false,)"
                                  R"("players":[{"name":"Ann","bot":false,"place":null,"ending":null,)"));
  pb::ClientMessage pause;
  for (const bool paused : {true, false}) {
    pause.mutable_pause()->set_paused(paused);
    player.send(pause);
    player.ping();
    EXPECT_THAT(game(), HasSubstr(paused ? R"("state":"paused")" : R"("state":"playing")"));
  }

  player.top_out();
  const pb::Standing standing =
      replay::from_file(http_get(server.port(), "/api/replays/" + game_id).body).value().seats(0).standing();
  EXPECT_THAT(game(),
              testing::AllOf(HasSubstr(R"("mode":"classic","revision":1,"state":"finished")"),
                             HasSubstr(R"(Z","replay":true,)"),
                             HasSubstr(R"("place":1,"ending":"topped_out","lines":0,)"),
                             HasSubstr(R"("pieces":)" + std::to_string(standing.pieces()) + R"(,"time_ms":)" +
                                       std::to_string(standing.time_ms()) + "}]}")));
}

TEST(Http, ListsPublicRoomsAPageAtATimeAndNoOthers) {
  ConfiguredServer server;
  std::vector<RawClient> hosts;
  for (const std::string name : {"Attic", "Barn", "Secret"}) {
    hosts.emplace_back(server.port()).hello("Host of " + name);
    pb::ClientMessage message;
    pb::CreateRoom& room = *message.mutable_create_room();
    room.set_name(name);
    room.set_mode(pb::MODE_VERSUS);
    room.set_capacity(4);
    room.set_by_code(name == "Secret");
    hosts.back().send(message);
    hosts.back().await(pb::ServerMessage::kRoom);
  }
  HttpAnswer page = http_get(server.port(), "/api/rooms?offset=1&limit=5");
  EXPECT_EQ(page.body, R"([{"name":"Barn","mode":"versus","revision":1,"players":1,"capacity":4,)"
                       R"("phase":"waiting","quick":false}])"
                       "\n");
  EXPECT_EQ(page.headers["X-Total-Count"], "2");
  EXPECT_THAT(http_get(server.port(), "/api/rooms?limit=1").body,
              testing::AllOf(HasSubstr("Attic"), Not(HasSubstr("Barn"))));
}

TEST(Http, AMatchGivesAwayNothingOfARoomWithACode) {
  ConfiguredServer server;
  RawClient host(server.port());
  host.hello("Ann");
  pb::ClientMessage message;
  message.mutable_create_room()->set_name("Hideout");
  message.mutable_create_room()->set_mode(pb::MODE_VERSUS);
  message.mutable_create_room()->set_capacity(2);
  message.mutable_create_room()->set_by_code(true);
  host.send(message);
  const std::string code = host.await(pb::ServerMessage::kRoom).room().code();
  message.mutable_add_bot()->set_pieces_per_minute(10);
  host.send(message);
  message.mutable_start_match();
  host.send(message);
  const std::string path = "/api/games/" + host.await(pb::ServerMessage::kTable).table().game_id();
  const auto keeps_the_secret = testing::AllOf(Not(HasSubstr(code)), Not(HasSubstr("Hideout")));
  EXPECT_THAT(http_get(server.port(), path).body, keeps_the_secret);
  host.top_out();
  EXPECT_THAT(http_get(server.port(), path).body,
              testing::AllOf(keeps_the_secret, HasSubstr(R"("name":"Ann","bot":false,"place":2,)"),
                             HasSubstr(R"("bot":true,"place":1,"ending":"survived")")));
}

TEST(Http, ABadTargetGetsItsStatusAndItsCause) {
  ConfiguredServer server;
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"/api/top?mode=zen", 400, "mode must be"},
      {"/api/top?mode=dig@99", 400, "dig has no revision 99"},
      {"/api/top?view=all", 400, "view must be"},
      {"/api/top?player=%FF%00", 400, "1 to 20 characters"},
      {"/api/top?offset=-1", 400, "offset must be"},
      {"/api/top?limit=201", 400, "limit must be"},
      {"/api/players/Ada", 404, "no player"},
      {"/api/players/", 400, "1 to 20 characters"},
      {"/api/players/Ada?before=x", 400, "before must be"},
      {"/api/players/Ada?mode=zen", 400, "mode must be"},
      {"/api/games?offset=-1", 400, "offset must be"},
      {"/api/games?offset=99999999999999999999", 400, "offset must be"},
      {"/api/replays/" + std::string(24, 'a'), 404, "no replay"},
      {"/api/replays/../../tenwide.db", 404, "no replay"},
      {"/api/rooms?limit=0", 400, "limit must be a whole number from 1 to 200"},
      {"/api/games?limit=201", 400, "limit must be"},
      {"/api/games/" + std::string(24, 'a'), 404, "no game"},
      {"/api/games/'", 404, "no game"},
      {"/index.html.gz", 404, "no such page"},
      {"/api/other", 404, "no such route"},
      {"/../certificate.pem", 404, "no such page"},
      {"/ws", 426, "WebSocket"},
      {"?", 400, "must be a path"},
  };
  for (const auto& [target, status, cause] : cases) {
    const HttpAnswer answer = http_get(server.port(), target);
    EXPECT_EQ(answer.status, status) << target;
    EXPECT_THAT(answer.body, HasSubstr(cause)) << target;
  }
}

TEST(Http, EveryFileOfTheSiteIsBuiltInAndServedUnderAStrictPolicy) {
  ConfiguredServer server;
  const std::filesystem::path site = TENWIDE_SOURCE_DIR "/server/web/site";
  HttpAnswer page = http_get(server.port(), "/?from=chat");
  EXPECT_EQ(page.body, contents_of(site / "index.html"));
  EXPECT_EQ(page.headers["Content-Type"], "text/html; charset=utf-8");
  EXPECT_EQ(page.headers["X-Content-Type-Options"], "nosniff");
  EXPECT_THAT(page.headers["Content-Security-Policy"], HasSubstr("default-src 'none'"));
  EXPECT_THAT(page.headers["Content-Security-Policy"], Not(HasSubstr("unsafe")));
  for (const auto& entry : std::filesystem::directory_iterator(site)) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() != ".js" && file.extension() != ".css" && file.extension() != ".svg") continue;
    EXPECT_EQ(http_get(server.port(), "/" + file.filename().string()).body, contents_of(file)) << file;
  }
}

TEST(Http, PipelinedRequestsAreAnsweredInOrderEvenAfterThePeerHasStoppedSending) {
  ConfiguredServer server;
  EXPECT_EQ(statuses_for(server.port(),
                         "GET /api/top HTTP/1.1\r\nHost: a\r\n\r\nGET /none HTTP/1.1\r\nHost: a\r\n\r\nGET "
                         "/api/top HTTP/1.1\r\nHost: a\r\n\r\n"),
            (std::vector{200, 404, 200}));
  EXPECT_EQ(statuses_for(server.port(), "GET /healthz HTTP/1.0\r\n\r\nGET /healthz HTTP/1.0\r\n\r\n"),
            std::vector{200});
}

TEST(Http, HeadGivesTheLengthAndNoBody) {
  ConfiguredServer server;
  RawSocket socket(server.port());
  socket.write("HEAD /healthz HTTP/1.0\r\n\r\n");
  EXPECT_THAT(socket.read_to_end(),
              testing::AllOf(HasSubstr("Content-Length: 3\r\n"), testing::EndsWith("\r\n\r\n")));
}

TEST(Http, ARequestThatIsNotAPlainReadIsRefused) {
  ConfiguredServer server;
  const std::vector<std::pair<std::string, int>> cases{
      {"POST /api/top HTTP/1.1\r\nHost: a\r\nContent-Length: 99999999999\r\n\r\n", 405},
      {"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\nhello", 400},
      {"GET / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n", 400},
      {"GET / FTP/9\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost: a\r\nCookie: " + std::string(40'000, 'a') + "\r\n\r\n", 431},
  };
  for (const auto& [request, status] : cases) {
    EXPECT_EQ(statuses_for(server.port(), request), std::vector{status}) << request.substr(0, 60);
  }
}

TEST(Http, AStalledRequestAndAnIdleConnectionBothEnd) {
  ConfiguredServer server("limits.handshake_seconds = 2");
  RawSocket stalled(server.port());
  stalled.write("GET / HTTP/1.1\r\nHo");
  RawSocket idle(server.port());
  idle.write("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n");
  EXPECT_THAT(stalled.read_to_end(), testing::StartsWith("HTTP/1.1 408"));
  EXPECT_THAT(idle.read_to_end(), testing::EndsWith("\r\n\r\nok\n"));
}

TEST(Http, RequestsAreLimitedByAddress) {
  ConfiguredServer server("[limits]\nhttp_requests_per_second = 1\nexempt_loopback = false");
  std::string requests;
  for (int count = 0; count < 100; ++count) requests += "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n";
  const std::vector<int> statuses = statuses_for(server.port(), requests);
  EXPECT_GT(statuses.size(), 10U);
  EXPECT_EQ(statuses.back(), 429);
  EXPECT_EQ(http_get(server.port(), "/healthz", {.from = "127.0.0.2"}).status, 200);
}

TEST(Http, MetricsAreForLoopbackAndNotForWhatAProxyPassesOn) {
  ConfiguredServer server;
  EXPECT_THAT(http_get(server.port(), "/metrics").body, HasSubstr("# TYPE tenwide_inputs_total counter\n"));
  EXPECT_EQ(http_get(server.port(), "/metrics", {}, "x-forwarded-for: 192.0.2.1\r\n").status, 403);
  ConfiguredServer changed("[access]\nmetrics = 'anywhere'\nsite = 'nowhere'");
  EXPECT_EQ(http_get(changed.port(), "/metrics", {}, "Forwarded: for=192.0.2.1\r\n").status, 200);
  EXPECT_EQ(http_get(changed.port(), "/api/top").status, 403);
  EXPECT_EQ(http_get(changed.port(), "/healthz").body, "ok\n");
}

}  // namespace
}  // namespace tenwide::test
