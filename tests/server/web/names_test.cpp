#include <gmock/gmock.h>

#include "tests/server/web/browser.hpp"
#include "tests/support/configured_server.hpp"

/// Which WebSockets may give a name.
namespace tenwide::test {
namespace {

using testing::HasSubstr;

const std::string kOwnPage = "Host: games.example:10020\r\nOrigin: http://games.example:10020\r\n";
const std::string kOtherSite = "Host: games.example:10020\r\nOrigin: https://other.example\r\n";

pb::Refusal refusal_of_name(const ConfiguredServer& server, const std::string& headers, bool tls = false) {
  Browser browser(server.port(), {.tls = tls}, headers);
  browser.send(hello_message("Ann"));
  pb::Refusal refusal = browser.await(pb::ServerMessage::kRefusal).refusal();
  EXPECT_TRUE(refusal.fatal());
  EXPECT_EQ(browser.read_frame().first, kCloseOpcode);
  return refusal;
}

TEST(BrowserNames, AnotherSiteCanWatchButNeitherPlayNorClaim) {
  ConfiguredServer server;
  for (const bool tls : {false, true}) {
    for (const std::string& headers :
         {kOtherSite, kOwnPage + "origin: null\r\n", std::string("Host: a\r\nOrigin:\r\n")}) {
      EXPECT_EQ(refusal_of_name(server, headers, tls).code(), pb::Refusal::FOREIGN_ORIGIN) << headers;
    }
  }
  Browser player(server.port(), {}, kOwnPage);
  EXPECT_EQ(player.hello("ANN").name(), "ANN") << "so Ann was never claimed";
  const std::string game_id = player.play().game_id();

  Browser watcher(server.port(), {}, kOtherSite);
  watcher.hello();
  pb::ClientMessage watch;
  watch.mutable_watch()->set_name("Ann");
  watcher.send(watch);
  EXPECT_EQ(watcher.await(pb::ServerMessage::kTable).table().game_id(), game_id);
}

TEST(BrowserNames, NeedTlsOutsideTheirScopeAndTheRefusalNamesTheKey) {
  ConfiguredServer server("access.unencrypted_browsers = 'nowhere'");
  const pb::Refusal refusal = refusal_of_name(server, kOwnPage);
  EXPECT_EQ(refusal.code(), pb::Refusal::TLS_REQUIRED);
  EXPECT_THAT(refusal.text(), HasSubstr("unencrypted_browsers"));
  EXPECT_TRUE(server.logs("unencrypted_browsers"));
  EXPECT_EQ(Browser(server.port(), {}, kOwnPage).hello().server_name(), "Tenwide");
  EXPECT_EQ(Browser(server.port(), {.tls = true}, kOwnPage).hello("Ann").name(), "Ann");
  EXPECT_EQ(RawClient(server.port()).hello("Ann").name(), "Ann");
}

TEST(BrowserNames, AProxyOnThisMachineLendsNoneOfLoopbacksPrivileges) {
  ConfiguredServer server("limits.new_names_per_hour = 1");
  for (const char* const header : {"Forwarded", "x-forwarded-for", "X-Real-IP", "X-Forwarded-Proto", "Via"}) {
    const pb::Refusal refusal = refusal_of_name(server, kOwnPage + header + ": 127.0.0.1\r\n");
    EXPECT_EQ(refusal.code(), pb::Refusal::TLS_REQUIRED) << header;
    EXPECT_THAT(refusal.text(), HasSubstr("proxy"));
  }
  const std::string forwarded = kOwnPage + "X-Forwarded-For: 192.0.2.1\r\n";
  EXPECT_EQ(Browser(server.port(), {.tls = true}, forwarded).hello("Bob").name(), "Bob");
  EXPECT_EQ(refusal_of_name(server, forwarded, true).code(), pb::Refusal::TOO_MANY_NAMES);
  EXPECT_EQ(Browser(server.port(), {}, kOwnPage).hello("Ann").name(), "Ann");
}

TEST(BrowserNames, TheSubprotocolGivesTheVerdictBeforeASecretIsSent) {
  ConfiguredServer server("access.unencrypted = 'nowhere'");
  const std::string asking = kOwnPage + "Sec-WebSocket-Protocol: tenwide.named, tenwide.refused\r\n";
  Browser allowed(server.port(), {.tls = true}, asking);
  EXPECT_THAT(allowed.head, HasSubstr("Sec-WebSocket-Protocol: tenwide.named\r\n"));
  EXPECT_EQ(allowed.hello("Ann").name(), "Ann");

  Browser refused(server.port(), {}, asking);
  EXPECT_THAT(refused.head, HasSubstr("Sec-WebSocket-Protocol: tenwide.refused\r\n"));
  EXPECT_EQ(refused.await(pb::ServerMessage::kRefusal).refusal().code(), pb::Refusal::TLS_REQUIRED);
  EXPECT_EQ(refused.read_frame().first, kCloseOpcode);

  EXPECT_THAT(Browser(server.port()).head, testing::Not(HasSubstr("Sec-WebSocket-Protocol")));
}

}  // namespace
}  // namespace tenwide::test
