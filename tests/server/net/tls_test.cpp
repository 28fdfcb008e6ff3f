#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "server/net/certificate.hpp"
#include "server/net/tls.hpp"
#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string served_fingerprint(std::uint16_t port) {
  return RawSocket(port, {.tls = true}).fingerprint();
}

/// Writes NAME.crt and NAME.key afresh, and returns the fingerprint.
std::string make_pair_of_files(const TempFolder& folder, const std::string& name) {
  const TempFolder scratch;
  net::ensure_self_signed(scratch / "both.pem");
  const std::string pem = contents_of(scratch / "both.pem");
  const std::size_t key = pem.find("-----BEGIN PRIVATE KEY");
  return net::TlsIdentity(folder.write(name + ".crt", pem.substr(0, key)),
                          folder.write(name + ".key", pem.substr(key)))
      .fingerprint();
}

TEST(Tls, TheFirstStartMakesAPrivateCertificateThatIsPrintedAndKept) {
  const TempFolder data;
  std::string first;
  {
    ServerProcess server(data.path());
    first = served_fingerprint(server.port());
    EXPECT_EQ(server.read_line(), "certificate fingerprint (SHA-256): " + first);
    EXPECT_EQ(fs::status(data / "certificate.pem").permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_EQ(served_fingerprint(ServerProcess(data.path()).port()), first);
  EXPECT_NE(served_fingerprint(ConfiguredServer().port()), first);
}

TEST(Tls, AGameIsPlayedWhereUnencryptedOnesAreRefused) {
  ConfiguredServer server("access.unencrypted = 'nowhere'");
  RawClient plain(server.port());
  plain.send(hello_message("Plain"));
  EXPECT_EQ(plain.await_close().code(), pb::Refusal::TLS_REQUIRED);
  RawClient player(server.port(), {.tls = true});
  player.hello("Sealed");
  player.play();
  EXPECT_EQ(player.top_out().state(), pb::Saving::SAVED);
  EXPECT_THAT(http_get(server.port(), "/api/top", {.tls = true}).body, HasSubstr("Sealed"));
}

TEST(Tls, AFailedHandshakeEndsWithAnAlertAndHarmsNoOtherSession) {
  ConfiguredServer server;
  RawClient other(server.port(), {.tls = true});
  other.hello();
  RawSocket broken(server.port());
  broken.write(std::string("\x16\x03\x01\x00\x08", 5) + "nonsense");
  EXPECT_THAT(broken.read_to_end(), testing::StartsWith("\x15\x03"));
  EXPECT_TRUE(other.ping());
}

TEST(Tls, SighupReloadsTheOperatorsCertificateButKeepsItIfTheNewOneIsBad) {
  const TempFolder folder;
  const std::string first = make_pair_of_files(folder, "site");
  ServerProcess server(folder / "data", {"--certificate", folder / "site.crt", "--key", folder / "site.key"});
  RawClient earlier(server.port(), {.tls = true});
  earlier.hello();
  EXPECT_EQ(earlier.socket().fingerprint(), first);
  EXPECT_FALSE(fs::exists(folder / "data/certificate.pem"));

  const std::string second = make_pair_of_files(folder, "site");
  server.signal(SIGHUP);
  EXPECT_TRUE(eventually([&] { return served_fingerprint(server.port()) == second; }));
  EXPECT_TRUE(earlier.ping());

  folder.write("site.key", "half written");
  server.signal(SIGHUP);
  EXPECT_TRUE(
      eventually([&] { return server.errors().find("keeping the certificate") != std::string::npos; }));
  EXPECT_EQ(served_fingerprint(server.port()), second);
  EXPECT_EQ(server.stop(), 0) << server.errors();
}

TEST(Tls, ABadCertificateOrKeyIsNamed) {
  const TempFolder folder;
  const std::string fingerprint = make_pair_of_files(folder, "a");
  make_pair_of_files(folder, "b");
  const auto fault = [&](const char* chain, const char* key) -> std::string {
    try {
      return net::TlsIdentity(folder / chain, folder / key).fingerprint();
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  };
  EXPECT_THAT(fault("a.crt", "b.key"), HasSubstr("b.key is not the certificate's key"));
  EXPECT_THAT(fault("a.key", "a.key"), HasSubstr("a.key holds no usable PEM certificate"));
  EXPECT_THAT(fault("a.crt", "a.crt"), HasSubstr("a.crt holds no PEM private key"));
  EXPECT_THAT(fault("a.crt", "gone.key"), HasSubstr("gone.key: No such file"));
  const std::string own = contents_of(folder / "a.crt");
  folder.write("cut.crt", own + contents_of(folder / "b.crt").substr(0, 200));
  EXPECT_THAT(fault("cut.crt", "a.key"), HasSubstr("cut.crt holds a damaged chain"));

  std::string from_windows = "\xEF\xBB\xBF";
  for (const char byte : own + contents_of(folder / "b.crt"))
    from_windows += byte == '\n' ? "\r\n" : std::string{byte};
  folder.write("chain.crt", from_windows);
  EXPECT_EQ(fault("chain.crt", "a.key"), fingerprint);
}

}  // namespace
}  // namespace tenwide::test
