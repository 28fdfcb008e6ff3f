#include "client/native/web_places.hpp"

#include <gmock/gmock.h>

#include <set>

#include "client/session/server_url.hpp"
#include "common/files/files.hpp"
#include "common/wire/url.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::client {
namespace {

class LinkedServers : public testing::Test {
 protected:
  static wire::Address at(const char* typed) { return wire::parse_server_link(typed).value().address; }

  /// The certificate's fingerprint is one digit over and over.
  Credentials meet(const char* typed, char certificate = 'a', bool system_trusts = false) {
    const std::string place = place_of(at(typed));
    return identities_.credentials_for(
        {place, std::string(in_the_clear(place) ? 0 : 64, certificate), system_trusts},
        text::parse_name("Ada"));
  }

  test::TempFolder folder_;
  Identities identities_{folder_.path() / "identities"};
};

TEST_F(LinkedServers, BehindOneCertificateHaveASecretEach) {
  const std::vector links{"a.example:10020",         "https://a.example/",
                          "https://b.example/",      "https://a.example/one/",
                          "https://a.example/One/",  "https://a.example/play/play",
                          "https://a.example:8443/", "http://a.example/",
                          "http://a.example/one/",   "localhost:80",
                          "http://localhost/",       "https://[2001:db8::1]/one"};
  std::vector<std::string> secrets;
  for (const char* const link : links) {
    const Credentials first = meet(link);
    EXPECT_THAT(first.other_secrets, testing::IsEmpty()) << link;
    secrets.push_back(first.secret);
  }
  EXPECT_EQ(secrets[0], secrets[9]) << "without a link, a certificate is one server";
  EXPECT_EQ(std::set(secrets.begin(), secrets.end()).size(), links.size() - 1);
  for (std::size_t index = 0; index < links.size(); ++index)
    EXPECT_EQ(meet(links[index]).secret, secrets[index]) << links[index];
}

TEST_F(LinkedServers, KeepTheirNamesThroughARenewalAndAChangeThatThePlayerAccepts) {
  const char* const link = "https://a.example/one/";
  const std::string secret = meet(link).secret;
  EXPECT_EQ(meet(link, 'b', true).secret, secret);
  EXPECT_TRUE(meet(link, 'c').certificate_changed);
  identities_.accept_certificate(at(link), std::string(64, 'c'));
  EXPECT_EQ(meet(link, 'c').secret, secret);
  EXPECT_EQ(identities_.list().at(0).shown_fingerprint(), std::string(64, 'c'));
}

TEST_F(LinkedServers, AtTheServersOwnPortAreTheServerThatIsKnownThere) {
  const std::string secret = meet("a.example").secret;
  const char* const link = "https://a.example:10020/play";
  EXPECT_TRUE(meet(link, 'b').certificate_changed);
  identities_.accept_certificate(at(link), std::string(64, 'b'));
  EXPECT_EQ(meet(link, 'b').secret, secret);

  const std::string by_link = meet("https://b.example:7/", 'd').secret;
  EXPECT_EQ(meet("b.example:7", 'd').secret, by_link);
  identities_.forget_address(at("b.example:7"));
  const Credentials afresh = meet("https://b.example:7/", 'e');
  EXPECT_TRUE(afresh.first_certificate);
  EXPECT_THAT(afresh.secret, testing::AllOf(testing::SizeIs(32), testing::Ne(by_link)));
}

TEST_F(LinkedServers, GetAnothersSecretsOnlyOnThePlayersWordAndNeverWithoutTls) {
  const std::string secret = meet("a.example").secret;
  const IdentitySummary old = identities_.list().at(0);
  EXPECT_NE(meet("https://a.example/one/", 'b').secret, secret);
  identities_.same_server_as({place_of(at("https://a.example/one/"))}, old);
  EXPECT_EQ(meet("https://a.example/one/", 'b').secret, secret);
  EXPECT_THROW(identities_.same_server_as({place_of(at("http://a.example/one/"))}, old), std::runtime_error);
}

TEST_F(LinkedServers, AreSharedAsTheServerSaysUnlessItTookATunnelForItsOwnMachine) {
  EXPECT_EQ(home_url_of(at("https://a.example/one")), "https://a.example/one/");
  for (const char* const home : {"https://games.example.org/", "http://192.168.1.9/tenwide/"})
    EXPECT_EQ(offered_home_url(at("a.example"), home), home);
  EXPECT_EQ(offered_home_url(at("a.example"), "http://192.168.1.9:10020/"), "");
  EXPECT_EQ(offered_home_url(at("localhost"), "http://192.168.1.9:10020/"), "http://192.168.1.9:10020/");
  EXPECT_EQ(offered_home_url(at("localhost"), "javascript:a/"), "");
}

TEST_F(LinkedServers, AreStoredAsAddressesThatTheFirstReleaseCanRead) {
  meet("https://a.example/One/");
  EXPECT_THAT(files::read_text(folder_.path() / "identities", 4096),
              testing::HasSubstr("\naddress https%3a%2f%2fa.example%2f%4fne%2f:443\n"));
}

}  // namespace
}  // namespace tenwide::client
