#include <gmock/gmock.h>

#include <set>
#include <vector>

#include "common/text/format.hpp"
#include "server/web/routes.hpp"
#include "tests/server/web/browser.hpp"
#include "tests/support/configured_server.hpp"

namespace tenwide::test {
namespace {

/// One of each kind that the protocol has, found by its field number, so that a new one is among them.
std::vector<pb::ClientMessage> every_request() {
  std::vector<pb::ClientMessage> requests;
  for (unsigned field = 1; field < 2048; ++field) {
    const unsigned tag = field << 3U | 2U;
    const std::string bytes{static_cast<char>(tag | 0x80U), static_cast<char>(tag >> 7U), 0};
    pb::ClientMessage request;
    if (request.ParseFromString(bytes) && request.kind_case() != pb::ClientMessage::KIND_NOT_SET)
      requests.push_back(request);
  }
  return requests;
}

std::string proof_of(const std::string& name,
                     const std::string& secret = hello_message("a").hello().secret()) {
  return "Authorization: Bearer " + text::to_hex(secret) + "." + name + "\r\n";
}

/// Zelda claimed her name and finished a game while it was public, and is playing another.
class PrivateServer : public testing::Test {
 protected:
  PrivateServer() {
    {
      ServerProcess open(folder.path() / "data");
      RawClient first(open.port());
      first.hello("Zelda");
      first.play();
      game_id = first.top_out().game_id();
      RawClient(open.port()).hello("Vandal");
      open.stop();
    }
    EXPECT_EQ(command({"ban", "Vandal"}).status, 0);
    const std::string toml = "name = 'Secret club'\nmotd = 'Secret word'\naccess.private = true\n";
    server.emplace(folder.path() / "data", Arguments{"--config", folder.write("tenwide.toml", toml)});
    zelda.emplace(port());
    zelda->hello("Zelda");
    zelda->play();
  }

  [[nodiscard]] std::uint16_t port() const { return server->port(); }
  Finished command(Arguments words) {
    words.insert(words.begin(), {program("tenwide-server"), "--data", folder.path() / "data"});
    return run(words);
  }

  /// All that comes back before the server closes the connection.
  [[nodiscard]] std::string answer_to(const std::string& frames, bool websocket) const {
    if (!websocket) {
      RawSocket socket(port());
      socket.write(std::string(wire::kMagic) + frames);
      return socket.read_to_end();
    }
    Browser browser(port());
    browser.send_bytes(frames);
    std::string answer;
    for (auto frame = browser.read_frame(); frame.first != kCloseOpcode; frame = browser.read_frame())
      answer += frame.second;
    return answer;
  }

  static pb::Refusal only_refusal_in(std::string_view answer) {
    wire::FrameDecoder decoder(wire::kMaxServerFrame);
    pb::ServerMessage message;
    EXPECT_TRUE(wire::parse(message, decoder.next(answer).value_or("")));
    EXPECT_TRUE(message.refusal().fatal());
    EXPECT_EQ(answer, "");
    return message.refusal();
  }

  [[nodiscard]] std::vector<std::string> api_targets() const {
    std::vector<std::string> targets;
    for (const web::Api::Route& route : web::Api::routes()) {
      const std::string operand = route.path == "players/" ? "Zelda" : game_id;
      targets.push_back("/api/" + std::string(route.path) + (route.path.ends_with('/') ? operand : ""));
    }
    return targets;
  }

  TempFolder folder;
  std::string game_id;
  std::optional<ServerProcess> server;
  std::optional<RawClient> zelda;
};

TEST_F(PrivateServer, GivesAStrangerNothingForAnyRequestOrRoute) {
  std::vector hellos{hello_message(), hello_message("Newcomer"), hello_message("Zelda"),
                     hello_message("Vandal")};
  for (auto& hello : hellos) hello.mutable_hello()->set_secret("some other secret");
  const std::vector<pb::ClientMessage> requests = every_request();
  ASSERT_GE(requests.size(), std::size_t{pb::ClientMessage::kModerate});
  std::set<std::string> answers;
  for (const bool websocket : {false, true}) {
    for (const pb::ClientMessage& request : requests) {
      SCOPED_TRACE(request.kind_case());
      only_refusal_in(answer_to(wire::frame_of(request), websocket));
      for (const pb::ClientMessage& hello : hellos)
        answers.insert(answer_to(wire::frame_of(hello) + wire::frame_of(request), websocket));
    }
  }
  ASSERT_EQ(answers.size(), 1U) << "the answer must not tell which names exist";
  EXPECT_EQ(only_refusal_in(*answers.begin()).code(), pb::Refusal::INVITATION_REQUIRED);

  std::set<std::string> bodies;
  for (const std::string& target : api_targets()) {
    for (const std::string& proof : {std::string(), proof_of("Newcomer"), proof_of("Vandal"),
                                     proof_of("Zelda", "some other secret"), proof_of("Zelda", "")}) {
      const HttpAnswer answer = http_get(port(), target, {}, proof);
      EXPECT_EQ(answer.status, 401) << target << " " << proof;
      bodies.insert(answer.body);
    }
  }
  EXPECT_THAT(bodies, testing::ElementsAre(testing::HasSubstr("invitation")));

  std::vector<std::string> open_paths;
  for (const auto& route : web::Routes::open_routes()) open_paths.emplace_back(route.path);
  EXPECT_THAT(open_paths, testing::UnorderedElementsAre("/healthz", "/readyz", "/metrics", "/ws", "/play/"))
      << "whatever tells of players belongs under /api, which is guarded";
  open_paths.insert(open_paths.end(), {"/", "/play", "/api", "//api/top", "/./api/top", "/%61pi/top"});
  for (const std::string& path : open_paths) {
    const std::string body = http_get(port(), path).body;
    for (const std::string& secret : {std::string("Zelda"), std::string("Secret "), game_id})
      EXPECT_THAT(body, testing::Not(testing::HasSubstr(secret))) << path;
  }
  for (const char* const path : {"/", "/bundle.js", "/healthz", "/readyz"})
    EXPECT_EQ(http_get(port(), path).status, 200) << path;
}

TEST_F(PrivateServer, ShowsEveryRouteToAMemberButToNoOtherSite) {
  for (const std::string& target : api_targets()) {
    const HttpAnswer answer = http_get(port(), target, {}, proof_of("%5Aelda"));
    EXPECT_EQ(answer.status, 200) << target;
    EXPECT_FALSE(answer.headers.contains("Access-Control-Allow-Origin"));
  }
  const HttpAnswer foreign =
      http_get(port(), "/api/top", {}, proof_of("Zelda") + "Origin: http://other.example\r\n");
  EXPECT_THAT(foreign.body, testing::HasSubstr(R"("takes_names":false)"));
}

TEST(PublicServer, LetsOtherSitesReadItsJsonAndNothingElse) {
  const ConfiguredServer server;
  for (const char* const path : {"/api/top", "/api/games", "/api/players/Nobody"})
    EXPECT_EQ(http_get(server.port(), path).headers["Access-Control-Allow-Origin"], "*") << path;
  EXPECT_FALSE(http_get(server.port(), "/metrics").headers.contains("Access-Control-Allow-Origin"));
}

}  // namespace
}  // namespace tenwide::test
