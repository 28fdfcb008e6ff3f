#include "client/native/identities.hpp"

#include <gmock/gmock.h>

#include "common/files/files.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::client {
namespace {

class IdentitiesTest : public testing::Test {
 protected:
  static wire::Address at(std::string_view address) { return wire::parse_address(address).value(); }
  static ContactedServer tls(std::string_view address, char certificate, bool system_trusts = false) {
    return {place_of(at(address)), std::string(64, certificate), system_trusts};
  }
  static ContactedServer plain(std::string_view address) { return {plain_place_of(at(address))}; }
  std::string secret(const ContactedServer& server, std::string_view name = "Ada") {
    return identities.credentials_for(server, text::parse_name(name)).secret;
  }

  std::vector<std::string> all_secrets(const ContactedServer& server, std::string_view name = "Ada") {
    Credentials met = identities.credentials_for(server, text::parse_name(name));
    met.other_secrets.insert(met.other_secrets.begin(), met.secret);
    return met.other_secrets;
  }
  std::filesystem::path exported_now() {
    return home.write("exported", identities.export_text(std::nullopt, std::nullopt).value());
  }

  test::TempFolder home;
  Identities identities{home / "identities"};
};

TEST_F(IdentitiesTest, EachNameOnEachServerHasItsOwnSecret) {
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

TEST_F(IdentitiesTest, AServerIsKnownByItsCertificateAtAnyAddress) {
  const std::string ada = secret(tls("localhost", 'a'));
  EXPECT_EQ(secret(tls("127.0.0.1:7000", 'a')), ada);
  EXPECT_EQ(secret(tls("example.org", 'a')), ada);
  EXPECT_EQ(secret(plain("[::1]")), ada);
}

TEST_F(IdentitiesTest, AChangedCertificateGetsNoSecretUntilItIsAccepted) {
  identities.credentials_for(tls("one", 'a'), std::nullopt);
  const Credentials changed = identities.credentials_for(tls("one", 'b'), text::parse_name("Ada"));
  EXPECT_TRUE(changed.certificate_changed);
  EXPECT_EQ(changed.secret, "");

  const std::string ada = secret(tls("one", 'a'));
  identities.accept_certificate(at("one"), std::string(64, 'b'));
  EXPECT_EQ(secret(tls("one", 'b')), ada);
  EXPECT_EQ(secret(tls("one", 'a')), "");
  EXPECT_EQ(secret(tls("one", 'c', true)), ada) << "a renewal that the system vouches for";
}

TEST_F(IdentitiesTest, AnotherServerAtAKnownAddressGetsItsOwnSecret) {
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

TEST_F(IdentitiesTest, ANameIsCarriedToAnotherMachineAndWhatItReplacesIsKept) {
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

  EXPECT_THAT(all_secrets(tls("desktop", 'a')), testing::ElementsAre(ada, refused));
}

TEST_F(IdentitiesTest, ARenewalThatIsFirstSeenAtAnotherPortCostsNeitherPortItsName) {
  for (const bool system_trusts : {true, false}) {
    std::filesystem::remove(home / "identities");
    const std::string first = secret(tls("one:1", 'a', system_trusts));
    const std::string second = secret(tls("one:2", 'b', system_trusts));
    EXPECT_NE(second, first);
    if (!system_trusts) identities.accept_certificate(at("one:1"), std::string(64, 'b'));
    EXPECT_THAT(all_secrets(tls("one:1", 'b', system_trusts)), testing::UnorderedElementsAre(first, second));
    identities.prefer(tls("one:1", 'b'), *text::parse_name("Ada"), first);
    EXPECT_EQ(secret(tls("one:1", 'b')), first);
    EXPECT_EQ(secret(tls("one:2", 'b')), second);
    EXPECT_EQ(identities.other_servers(place_of(at("one:1")), std::nullopt).size(), 0U);
  }
}

TEST_F(IdentitiesTest, PortsThatAreRenewedOneAtATimeEachKeepTheirCertificate) {
  const std::string ada = secret(tls("one:1", 'a'));
  secret(tls("one:2", 'a'));
  identities.accept_certificate(at("one:1"), std::string(64, 'b'));
  identities.accept_certificate(at("one:2"), std::string(64, 'a'));
  EXPECT_EQ(secret(tls("one:1", 'b')), ada);
  EXPECT_EQ(secret(tls("one:2", 'a')), ada);
}

TEST_F(IdentitiesTest, AnOlderExportBringsBackNoCertificateAndNoForgottenAddress) {
  const std::string ada = secret(tls("one", 'a'));
  secret(tls("alias", 'a'));
  const auto exported = exported_now();
  identities.forget_address(at("alias"));
  identities.accept_certificate(at("one"), std::string(64, 'b'));
  EXPECT_THAT(identities.import_from(exported).kept_pins,
              testing::ElementsAre(KeptPin{"one:10020", std::string(64, 'b')}));
  EXPECT_EQ(secret(tls("one", 'b')), ada);
  EXPECT_EQ(secret(tls("one", 'a')), "");
  EXPECT_THAT(secret(tls("elsewhere", 'a')), testing::Not(testing::AnyOf("", ada)));
  EXPECT_THAT(secret(tls("alias", 'c', true)), testing::Not(testing::AnyOf("", ada)));
}

TEST_F(IdentitiesTest, NamesImportedUnderAnotherCertificateWaitForSomeonesWord) {
  const std::string ada = secret(tls("one", 'a'));
  const auto exported = exported_now();
  for (const bool system_trusts : {true, false}) {
    identities = Identities(home / (system_trusts ? "laptop" : "tablet"));
    const std::string refused = secret(tls("one", 'b'));
    EXPECT_TRUE(identities.import_from(exported).kept_pins.at(0).names_wait);
    EXPECT_FALSE(identities.expects(tls("one", 'b')));
    EXPECT_THAT(all_secrets(tls("one", 'b')), testing::ElementsAre(refused));
    if (!system_trusts) identities.accept_certificate(at("one"), std::string(64, 'b'));
    EXPECT_THAT(all_secrets(tls("one", 'b', system_trusts)), testing::UnorderedElementsAre(refused, ada));
    EXPECT_TRUE(identities.expects(tls("one", 'b')));
  }
}

TEST_F(IdentitiesTest, ASecretMadeWithoutTlsOutlivesTlsAndForgetting) {
  const std::string local = secret(plain("localhost"));
  secret(tls("localhost:7000", 'a'));
  EXPECT_EQ(secret(tls("localhost", 'a')), local);

  const std::string remote = secret(plain("far"));
  EXPECT_TRUE(identities.forget_address(at("far")).known);
  EXPECT_NE(secret(plain("far")), remote);
  for (const IdentitySummary& other : identities.other_servers(plain("far").place, std::nullopt)) {
    if (other.fingerprint.empty()) {
      identities.same_server_as(plain("far"), other);
    } else {
      EXPECT_THROW(identities.same_server_as(plain("far"), other), std::runtime_error);
    }
  }
  EXPECT_EQ(secret(plain("far")), remote);
  EXPECT_THAT(all_secrets(plain("far")), testing::Not(testing::Contains(local)));
}

TEST_F(IdentitiesTest, AFileWithHistoryReadsAndIsWrittenAsItWas) {
  const std::string sample = test::contents_of(test::data_file("client/identities-1-history"));
  home.write("identities", sample);
  EXPECT_THAT(all_secrets(tls("example.org", 'b')),
              testing::ElementsAre(std::string(32, '\x11'), std::string(32, '\x22')));
  EXPECT_EQ(identities.export_text(std::nullopt, std::nullopt), sample);
}

TEST_F(IdentitiesTest, VersionOneStillReads) {
  home.write("identities", test::contents_of(test::data_file("client/identities-1")));
  EXPECT_EQ(secret(tls("example.org", 'a')), std::string(32, '\x11'));
  EXPECT_EQ(secret(tls("[2001:db8::1]:7000", 'b', true), "ZOË 小明"), std::string(32, '\x22'));
  EXPECT_EQ(secret(plain("example.org")), std::string(32, '\x33'));
  EXPECT_EQ(secret({std::string(kEmbeddedPlace)}), std::string(32, '\x44'));
}

TEST_F(IdentitiesTest, ADamagedOrNewerFileIsNamedAndLeftAlone) {
  for (const auto& [contents, message] :
       {std::pair("tenwide-identities 2\n", "line 1: a newer"), std::pair("hello\n", "line 1: this is not"),
        std::pair("tenwide-identities 1\nserver\nname 0011", "line 3: a secret is")}) {
    home.write("identities", contents);
    EXPECT_THAT([&] { secret(tls("one", 'a')); },
                testing::ThrowsMessage<files::FileError>(testing::HasSubstr(message)));
    EXPECT_EQ(test::contents_of(home / "identities"), contents);
  }
}

TEST_F(IdentitiesTest, WithNowhereToWriteASecretLastsForTheRun) {
  identities = Identities(home.write("not a folder", "") / "identities");
  const Credentials first = identities.credentials_for(tls("one", 'a'), text::parse_name("Ada"));
  EXPECT_THAT(first.warning, testing::HasSubstr("cannot write"));
  EXPECT_EQ(first.secret.size(), 32U);
  EXPECT_EQ(secret(tls("one", 'a')), first.secret);
  EXPECT_EQ(secret(tls("one", 'b')), "");
  EXPECT_EQ(identities.accept_certificate(at("one"), std::string(64, 'b')).warning, first.warning);
  EXPECT_EQ(secret(tls("one", 'b')), first.secret);
}

}  // namespace
}  // namespace tenwide::client
