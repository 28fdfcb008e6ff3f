#include "server/gateway/name_policy.hpp"

#include <gtest/gtest.h>

#include <tuple>
#include <vector>

namespace tenwide::gateway {
namespace {

/// For loopback, the LAN and elsewhere: Y if a name is allowed.
std::string who_may(const NamePolicy& policy, bool encrypted,
                    const std::optional<WebSocketOpening>& websocket) {
  std::string verdicts;
  for (const net::RemoteHost& remote : {net::RemoteHost{.loopback = true}, {.lan = true}, {}}) {
    verdicts += policy.refusal_for({remote, encrypted, websocket}) ? '-' : 'Y';
  }
  return verdicts;
}

TEST(NamePolicy, WithoutTlsEachProtocolGoesByItsOwnScopeAndAProxyIsNeverNear) {
  const std::vector<std::tuple<net::AccessScope, std::string, std::string>> cases{
      {net::AccessScope::Nowhere, "---", "---"},
      {net::AccessScope::Loopback, "Y--", "---"},
      {net::AccessScope::Lan, "YY-", "---"},
      {net::AccessScope::Anywhere, "YYY", "YYY"},
  };
  for (const auto& [scope, direct, forwarded] : cases) {
    const NamePolicy policy{.unencrypted_browsers = scope};
    EXPECT_EQ(who_may(policy, false, WebSocketOpening{}), direct);
    EXPECT_EQ(who_may(policy, false, WebSocketOpening{"a", "https://a"}), direct);
    EXPECT_EQ(who_may(policy, false, WebSocketOpening{.forwarded = true}), forwarded);
    EXPECT_EQ(who_may(policy, true, WebSocketOpening{.forwarded = true}), "YYY");
    EXPECT_EQ(who_may(policy, false, std::nullopt), "Y--");
    EXPECT_EQ(who_may(policy, true, std::nullopt), "YYY");
  }
}

TEST(NamePolicy, AnOriginMustBeTheHostThatWasAskedFor) {
  const NamePolicy policy{.unencrypted_browsers = net::AccessScope::Anywhere};
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  for (const auto& [host, origin] : Pairs{{"a.example:10020", "http://a.example:10020"},
                                          {"A.Example:10020", "HTTPS://a.EXAMPLE:10020"},
                                          {"a.example", "http://a.example"},
                                          {"a.example", "https://a.example"},
                                          {"a.example:80", "http://a.example"},
                                          {"a.example:443", "https://a.example"},
                                          {"[::1]:80", "http://[::1]"}}) {
    EXPECT_EQ(who_may(policy, false, WebSocketOpening{host, origin}), "YYY") << origin;
  }
  for (const auto& [host, origin] : Pairs{{"a.example", "null"},
                                          {"a.example", ""},
                                          {"a.example", "a.example"},
                                          {"", "http://"},
                                          {"a.example", "file://a.example"},
                                          {"a.example", "https://b.example"},
                                          {"a.example", "https://a.example.b.example"},
                                          {"a.example", "https://sub.a.example"},
                                          {"a.example", "https://a.example:8443"},
                                          {"a.example:10020", "http://a.example"},
                                          {"a.example:443", "http://a.example"},
                                          {"a.example", "https://a.example, https://a.example"}}) {
    for (const bool encrypted : {false, true}) {
      EXPECT_EQ(who_may(policy, encrypted, WebSocketOpening{host, origin}), "---") << origin;
    }
  }
  EXPECT_EQ(who_may(policy, true, WebSocketOpening{"a.example", "http://a.example"}), "---")
      << "port 80 is not 443";
}

}  // namespace
}  // namespace tenwide::gateway
