#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <list>
#include <tuple>

#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

/// Writes a key and a certificate for `subject`, such as "IP:127.0.0.1", that is its own authority.
void write_certificate(const std::filesystem::path& file, const char* subject, long seconds_left = 3600) {
  EVP_PKEY* const key = EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519");
  X509* const certificate = X509_new();
  X509_set_version(certificate, X509_VERSION_3);
  X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
  X509_gmtime_adj(X509_getm_notAfter(certificate), seconds_left);
  X509_NAME* const name = X509_get_subject_name(certificate);
  X509_NAME_add_entry_by_txt(name, "O", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("Test"), -1, -1,
                             0);
  X509_set_issuer_name(certificate, name);
  X509_set_pubkey(certificate, key);
  X509_EXTENSION* const names = X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, subject);
  X509_add_ext(certificate, names, -1);
  X509_sign(certificate, key, nullptr);
  BIO* const out = BIO_new_file(file.c_str(), "w");
  PEM_write_bio_X509(out, certificate);
  PEM_write_bio_PrivateKey(out, key, nullptr, nullptr, 0, nullptr, nullptr);
  BIO_free(out);
  X509_EXTENSION_free(names);
  X509_free(certificate);
  EVP_PKEY_free(key);
}

class Trust : public WithServer {
 protected:
  [[nodiscard]] Finished play_as_ada(const Terminal& terminal) const {
    return terminal.run(online({"play", "--name", "Ada"}));
  }

  std::string printed_fingerprint() {
    const std::string line = server->read_line().value();
    return line.substr(line.rfind(' ') + 1);
  }
};

TEST_F(Trust, AChangedCertificateIsRefusedUntilItIsAccepted) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  std::filesystem::remove(data / "certificate.pem");
  restart_server();
  const std::string fingerprint = printed_fingerprint();
  EXPECT_THAT(play_as_ada(user),
              Exits(1, "tenwide-cli trust --connect " + server->address() + " " + fingerprint));
  EXPECT_THAT(user.run(online({"top"})), Exits(1, "has changed"));
  ASSERT_THAT(user.run(online({"trust", fingerprint})), Exits(0, "trusted"));
  EXPECT_THAT(play_as_ada(user), Exits(0, ""));
}

TEST_F(Trust, AServerThatIsMetAfreshIsNotGivenTheOldSecret) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  std::filesystem::remove(data / "certificate.pem");
  restart_server();
  ASSERT_THAT(user.run(online({"forget"})), Exits(0, "afresh"));
  EXPECT_THAT(play_as_ada(user), Exits(1, "belongs to someone else"));
}

TEST_F(Trust, ARenewalNeedsNoWordIfTheSystemTrustsItForThatHost) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  user.environment["SSL_CERT_FILE"] = data / "renewed.pem";
  for (const auto& [subject, status] : {std::pair("DNS:example.org", 1), std::pair("IP:127.0.0.1", 0)}) {
    write_certificate(data / "renewed.pem", subject);
    restart_server({"--certificate", data / "renewed.pem"});
    EXPECT_THAT(play_as_ada(user), Exits(status, "")) << subject;
  }
}

TEST_F(Trust, AFirstConnectionShowsTheCertificateAndWhatTheSystemMakesOfIt) {
  const Finished first = play_as_ada(user);
  EXPECT_THAT(first,
              Exits(0, printed_fingerprint() + ", and this system does not trust it: it is self-signed"));
  EXPECT_THAT(play_as_ada(user).errors, testing::Not(testing::HasSubstr("certificate")));

  for (const auto& [subject, seconds_left, verdict] :
       {std::tuple("IP:127.0.0.1", 3600, "this system trusts it\n"),
        std::tuple("DNS:example.org", 3600, "not trust it: it is for another host\n"),
        std::tuple("IP:127.0.0.1", -60, "not trust it: it has expired\n"),
        std::tuple("DNS:example.org", -60, "it is for another host and it has expired\n")}) {
    write_certificate(data / "signed.pem", subject, seconds_left);
    restart_server({"--certificate", data / "signed.pem"});
    Terminal newcomer;
    newcomer.environment["SSL_CERT_FILE"] = data / "signed.pem";
    const bool trusted = std::string_view(verdict).starts_with("this");
    EXPECT_THAT(newcomer.run(online({"top", "--require-trusted"})), Exits(trusted ? 0 : 1, verdict));
    EXPECT_THAT(newcomer.run(online({"top"})), Exits(0, trusted ? "" : verdict));
  }
}

TEST_F(Trust, TheSettingDemandsTrustEvenOfAPinnedCertificate) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  const TempFolder config;
  user.environment["XDG_CONFIG_HOME"] = config.path();
  ASSERT_THAT(user.run(online({"top"})), Exits(0, "first connection"));
  config.write("tenwide/settings.toml", "require_trusted_certificate = true\n");
  EXPECT_THAT(user.run(online({"top"})), Exits(1, "a trusted certificate is required"));
  EXPECT_THAT(user.run(online({"top", "--plain", "--require-trusted"})), Exits(2, "excludes"));
}

TEST_F(Trust, AServerWithANewAddressAndCertificateNeedsThePlayersWord) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  const std::string old = "localhost:" + std::to_string(server->port());
  server->stop();
  std::filesystem::remove(data / "certificate.pem");
  server.emplace(data.path());
  EXPECT_THAT(user.run(online({"trust", "--same-as", old})), Exits(1, "no certificate yet"));
  EXPECT_THAT(play_as_ada(user), Exits(1, "trust --connect " + server->address() + " --same-as " + old));
  EXPECT_THAT(user.run(online({"trust", "--same-as", "localhost:1"})), Exits(1, "no name on localhost:1"));
  ASSERT_THAT(user.run(online({"trust", "--same-as", old})), Exits(0, "same server"));
  EXPECT_THAT(play_as_ada(user), Exits(0, ""));
}

TEST_F(Trust, TwoPortsKeepTheirNamesThroughARenewalThatIsSeenFirstAtTheSecond) {
  user.environment["SSL_CERT_FILE"] = data / "shared.pem";
  const Arguments shared{"--certificate", data / "shared.pem"};
  write_certificate(data / "shared.pem", "IP:127.0.0.1");
  restart_server(shared);
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  write_certificate(data / "shared.pem", "IP:127.0.0.1");
  restart_server(shared);
  const TempFolder other_data;
  const ServerProcess other(other_data.path(), shared);
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(user.run({"play", "--name", "Ada", "--connect", other.address()}), Exits(0, ""));
    EXPECT_THAT(play_as_ada(user), Exits(0, ""));
  }
}

TEST_F(Trust, AWrongSecretThatWasImportedGivesWayToTheRightOne) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  const Terminal laptop;
  ASSERT_THAT(play_as_ada(laptop), Exits(1, "belongs to someone else"));
  const std::string wrong = laptop.run({"identity", "export"}).output;
  ASSERT_THAT(user.run({"identity", "import", "-"}, wrong), Exits(0, "replaced: 1"));
  const auto wrong_comes_first = [&] {
    const std::string all = user.run({"identity", "export"}).output;
    return all.find(wrong.substr(wrong.rfind("\nname "))) == all.find("\nname ");
  };
  EXPECT_TRUE(wrong_comes_first());
  EXPECT_THAT(play_as_ada(user), Exits(0, ""));
  EXPECT_FALSE(wrong_comes_first());
}

TEST_F(Trust, ANameIsKeptUnderAnotherHostNameOrPortAndWithoutTls) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  server->stop();
  server.emplace(data.path());
  const std::string localhost = "localhost:" + std::to_string(server->port());
  EXPECT_THAT(user.run({"play", "--name", "Ada", "--connect", localhost}), Exits(0, ""));
  EXPECT_THAT(user.run(online({"play", "--name", "Ada", "--plain"})), Exits(0, ""));
}

TEST_F(Trust, Ipv6Works) {
  server->stop();
  Process six({program("tenwide-server"), "--data", data.path(), "--listen", "[::1]:0"});
  const auto line = six.read_line();
  if (!line) GTEST_SKIP() << "this machine has no IPv6 loopback: " << six.errors();
  EXPECT_THAT(user.run({"play", "--name", "Ada", "--connect", line->substr(line->find('['))}), Exits(0, ""));
}

TEST_F(Trust, ANameIsExportedToAnotherMachine) {
  ASSERT_THAT(play_as_ada(user), Exits(0, ""));
  const Terminal laptop;
  EXPECT_THAT(play_as_ada(laptop), Exits(1, "tenwide-cli identity"));
  ASSERT_THAT(user.run({"identity", "export", laptop.home / "names.txt"}), Exits(0, "private"));
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(laptop.home / "names.txt").permissions(),
            perms::owner_read | perms::owner_write);
  ASSERT_THAT(laptop.run({"identity", "import", laptop.home / "names.txt"}), Exits(0, "replaced: 1"));
  EXPECT_THAT(play_as_ada(laptop), Exits(0, ""));
  EXPECT_THAT(laptop.run({"identity", "list"}).output, testing::HasSubstr(printed_fingerprint()));
}

TEST_F(Trust, NamesClaimedAtOnceAreAllKept) {
  std::list<std::unique_ptr<Process>> games;
  for (int player = 0; player < 12; ++player)
    games.push_back(user.start(online({"play", "--name", "P" + std::to_string(player)})));
  for (const auto& game : games) read_board(*game);
  EXPECT_EQ(lines_in(user.run({"identity", "list"}).output), 1 + 12);
}

TEST_F(Trust, AHomeThatCannotBeWrittenDoesNotStopPlay) {
  user.environment["XDG_CONFIG_HOME"] = user.home.write("not a folder", "");
  const auto game = user.start(online({"play", "--name", "Ada"}));
  read_board(*game);
  EXPECT_THAT(game->errors(), testing::HasSubstr("will be forgotten"));
  restart_server();
  EXPECT_EQ(locked_cells(board_after(*game, "drop")), 4);
}

}  // namespace
}  // namespace tenwide::test
