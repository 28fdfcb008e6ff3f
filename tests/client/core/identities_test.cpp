#include "client/core/identities.hpp"

#include <gmock/gmock.h>

#include "common/files/files.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::client {
namespace {

class IdentityFile : public testing::Test {
 protected:
  static wire::Address at(std::string_view address) { return wire::parse_address(address).value(); }
  static Encounter tls(std::string_view address, char certificate, bool vouched = false) {
    return {place_of(at(address)), std::string(64, certificate), vouched};
  }
  static Encounter plain(std::string_view address) { return {plain_place_of(at(address))}; }
  std::string secret(const Encounter& server, std::string_view name = "Ada") {
    return identities.recognise(server, text::parse_name(name)).secret;
  }

  test::TempFolder home;
  Identities identities{home / "identities"};
};

TEST_F(IdentityFile, EachNameOnEachServerHasItsOwnSecret) {
  const std::string ada = secret(tls("one", 'a'));
  EXPECT_EQ(ada.size(), 32U);
  EXPECT_EQ(secret(tls("one", 'a'), "ADA"), ada);
  EXPECT_NE(secret(tls("one", 'a'), "Bob"), ada);
  EXPECT_NE(secret(tls("two", 'b')), ada);
  EXPECT_NE(secret(tls("one:7000", 'c', true)), ada);
  EXPECT_NE(secret(plain("one")), ada);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(home / "identities").permissions(),
            perms::owner_read | perms::owner_write);
}

TEST_F(IdentityFile, AServerIsKnownByItsCertificateAtAnyAddress) {
  const std::string ada = secret(tls("localhost", 'a'));
  EXPECT_EQ(secret(tls("127.0.0.1:7000", 'a')), ada);
  EXPECT_EQ(secret(tls("example.org", 'a')), ada);
  EXPECT_EQ(secret(plain("[::1]")), ada);
}

TEST_F(IdentityFile, AChangedCertificateGetsNoSecretUntilItIsAccepted) {
  identities.recognise(tls("one", 'a'), std::nullopt);
  const Recognition changed = identities.recognise(tls("one", 'b'), text::parse_name("Ada"));
  EXPECT_TRUE(changed.certificate_changed);
  EXPECT_EQ(changed.secret, "");

  const std::string ada = secret(tls("one", 'a'));
  identities.accept_certificate(at("one"), std::string(64, 'b'));
  EXPECT_EQ(secret(tls("one", 'b')), ada);
  EXPECT_EQ(secret(tls("one", 'a')), "");
  EXPECT_EQ(secret(tls("one", 'c', true)), ada) << "a renewal that the system vouches for";
}

TEST_F(IdentityFile, AnotherServerAtAKnownAddressNeverGetsTheOldOnesSecret) {
  const std::string first = secret(tls("one", 'a'));
  const std::string second = secret(tls("two", 'b'));
  EXPECT_EQ(secret(tls("one", 'b')), "");
  identities.accept_certificate(at("one"), std::string(64, 'b'));
  EXPECT_EQ(secret(tls("one", 'b')), second);

  EXPECT_TRUE(identities.forget_address(at("one")).known);
  EXPECT_FALSE(identities.forget_address(at("one")).known);
  EXPECT_THAT(secret(tls("one", 'c')), testing::Not(testing::AnyOf("", first, second)));
  EXPECT_EQ(secret(tls("moved", 'a')), first);
}

TEST_F(IdentityFile, ANameIsCarriedToAnotherMachineAndWhatItReplacesIsKept) {
  const std::string ada = secret(tls("localhost", 'a'));
  secret(tls("localhost", 'a'), "Bob");
  const auto exported =
      home.write("exported", identities.export_text(text::parse_name("ada"), std::nullopt).value());
  EXPECT_FALSE(identities.export_text(std::nullopt, at("elsewhere")));

  identities = Identities(home / "laptop");
  const std::string local = secret(tls("localhost", 'b'));
  const std::string refused = secret(tls("desktop", 'a'));
  const Imported imported = identities.import_from(exported);
  EXPECT_EQ(imported.replaced, 1U);
  EXPECT_EQ(identities.list().size(), 2U);
  EXPECT_EQ(secret(tls("desktop", 'a')), ada);
  EXPECT_EQ(secret(tls("localhost", 'b')), local);

  identities.import_from(imported.backup);
  EXPECT_EQ(secret(tls("desktop", 'a')), refused);
}

TEST_F(IdentityFile, VersionOneStillReads) {
  home.write("identities", test::contents_of(test::data_file("client/identities-1")));
  EXPECT_EQ(secret(tls("example.org", 'a')), std::string(32, '\x11'));
  EXPECT_EQ(secret(tls("[2001:db8::1]:7000", 'b', true), "ZOË 小明"), std::string(32, '\x22'));
  EXPECT_EQ(secret(plain("example.org")), std::string(32, '\x33'));
  EXPECT_EQ(secret({std::string(kEmbeddedPlace)}), std::string(32, '\x44'));
}

TEST_F(IdentityFile, ADamagedOrNewerFileIsNamedAndLeftAlone) {
  for (const auto& [contents, message] :
       {std::pair("tenwide-identities 2\n", "line 1: a newer"), std::pair("hello\n", "line 1: this is not"),
        std::pair("tenwide-identities 1\nserver\nname 0011", "line 3: a secret is")}) {
    home.write("identities", contents);
    EXPECT_THAT([&] { secret(tls("one", 'a')); },
                testing::ThrowsMessage<files::FileError>(testing::HasSubstr(message)));
    EXPECT_EQ(test::contents_of(home / "identities"), contents);
  }
}

TEST_F(IdentityFile, WithNowhereToWriteASecretLastsForTheRun) {
  identities = Identities(home.write("not a folder", "") / "identities");
  const Recognition first = identities.recognise(tls("one", 'a'), text::parse_name("Ada"));
  EXPECT_THAT(first.warning, testing::HasSubstr("cannot write"));
  EXPECT_EQ(first.secret.size(), 32U);
  EXPECT_EQ(secret(tls("one", 'a')), first.secret);
  EXPECT_EQ(secret(tls("one", 'b')), "");
  EXPECT_EQ(identities.accept_certificate(at("one"), std::string(64, 'b')).warning, first.warning);
  EXPECT_EQ(secret(tls("one", 'b')), first.secret);
}

}  // namespace
}  // namespace tenwide::client
