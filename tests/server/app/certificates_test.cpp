#include "server/app/certificates.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "server/net/certificate.hpp"
#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Makes a certificate, and returns the setting that names it.
std::string certificate_lasting(const std::filesystem::path& file, std::chrono::seconds lifetime) {
  net::ensure_self_signed(file, lifetime);
  return "tls.certificate = '" + file.string() + "'\n";
}

TEST(Certificates, TheWarningBeginsTwoWeeksBeforeTheEnd) {
  constexpr std::int64_t kEnd = 1'800'000'000'000;
  constexpr Millis kTwoWeeks = 14 * (24 * kHour);
  EXPECT_EQ(app::expiry_warning(kEnd, kEnd - kTwoWeeks - 1), std::nullopt);
  EXPECT_THAT(app::expiry_warning(kEnd, kEnd - kTwoWeeks).value_or(""),
              HasSubstr("expires soon, at 2027-01-15T08:00:00Z"));
  EXPECT_THAT(app::expiry_warning(kEnd, kEnd).value_or(""), HasSubstr("expired at 2027-01-15T08:00:00Z"));
}

TEST(Certificates, ExpiryIsLoggedAtTheStartAtAReloadAndWhenItComes) {
  const TempFolder folder;
  ConfiguredServer server(certificate_lasting(folder / "old.pem", -1h));
  EXPECT_TRUE(server.logs("error the certificate expired at"));

  const auto logged_since = [&](std::size_t start, std::string_view text) {
    return server.errors().find(text, start) != std::string::npos;
  };
  const std::size_t before_renewal = server.errors().size();
  server.reload(certificate_lasting(folder / "days.pem", 72h));
  EXPECT_TRUE(
      eventually([&] { return logged_since(before_renewal, "warning the certificate expires soon"); }));
  EXPECT_NEAR(metric(server.port(), "tenwide_certificate_expiry_timestamp_seconds"),
              static_cast<double>(std::time(nullptr)) + 72 * 3600.0, 300);

  server.reload(certificate_lasting(folder / "moment.pem", 2s));
  EXPECT_TRUE(eventually([&] { return logged_since(before_renewal, "error the certificate expired at"); }));
}

TEST(Certificates, ShowConfigFailsOnAFileThatWouldStopTheServer) {
  const TempFolder folder;
  const auto show = [&](const std::string& toml) {
    return run({program("tenwide-server"), "show-config", "--config", folder.write("t.toml", toml)}, "",
               home_in(folder.path()));
  };
  const std::string good = certificate_lasting(folder / "good.pem", 2400h);
  net::ensure_self_signed(folder / "other.pem");
  folder.write("damaged/certificate.pem", "half written");
  for (const auto& [toml, cause] : std::vector<std::pair<std::string, std::string>>{
           {"tls.certificate = 'gone.pem'", "gone.pem: No such file"},
           {"tls.certificate = 't.toml'", "t.toml holds no usable PEM certificate"},
           {good + "tls.key = 'gone.key'", "gone.key: No such file"},
           {good + "tls.key = 'other.pem'", "other.pem is not the certificate's key"},
           {"data = 'damaged'", "certificate.pem holds no usable"},
           {"data = 'good.pem'", "good.pem cannot hold the data"},
           {"data = 'good.pem/inside'", "inside cannot hold the data"}}) {
    const Finished shown = show(toml);
    EXPECT_EQ(shown.status, 1) << toml;
    EXPECT_THAT(shown.errors, HasSubstr(cause));
  }
  const Finished fine = show(good + "data = 'not/made/yet'");
  EXPECT_EQ(fine.status, 0);
  EXPECT_EQ(fine.errors, "");
  EXPECT_FALSE(std::filesystem::exists(folder / "not"));
  const Finished expired = show(certificate_lasting(folder / "old.pem", -1h));
  EXPECT_EQ(expired.status, 0);
  EXPECT_THAT(expired.errors, HasSubstr("the certificate expired at"));
}

TEST(Certificates, ABackupKeepsTheOneInUseForItsOwnerAlone) {
  ConfiguredServer server;
  const TempFolder folder;
  const std::filesystem::path copy = folder / "b.db.pem";
  const auto back_up = [&](const std::string& toml) {
    return run({program("tenwide-server"), "--data", server.data(), "--config", folder.write("t.toml", toml),
                "backup", "--with-certificate", folder / "b.db"})
        .status;
  };
  const auto kept = [&] { return net::TlsIdentity(copy, copy).fingerprint(); };
  folder.write(copy, "readable by anyone");
  EXPECT_EQ(back_up(""), 0);
  EXPECT_EQ(kept(), RawSocket(server.port(), {.tls = true}).fingerprint());
  EXPECT_EQ(std::filesystem::status(copy).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);

  net::ensure_self_signed(folder / "both.pem");
  const std::string pem = contents_of(folder / "both.pem");
  const std::size_t key = pem.find("\n-----BEGIN PRIVATE KEY");
  const std::string operators = net::TlsIdentity(folder.write("site.crt", pem.substr(0, key)),
                                                 folder.write("site.key", pem.substr(key)))
                                    .fingerprint();
  EXPECT_EQ(back_up("tls = {certificate = 'site.crt', key = 'site.key'}"), 0);
  EXPECT_EQ(kept(), operators);
  EXPECT_EQ(back_up("tls.certificate = 'site.crt'"), 1);
  EXPECT_EQ(kept(), operators);
}

TEST(Certificates, TheServersOwnNeedsNoWarning) {
  ConfiguredServer server;
  server.reload("");
  EXPECT_EQ(server.stop(), 0);
  EXPECT_THAT(server.errors(), testing::Not(HasSubstr("expire")));
}

}  // namespace
}  // namespace tenwide::test
