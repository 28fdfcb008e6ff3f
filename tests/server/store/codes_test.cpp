#include <SQLiteCpp/Database.h>
#include <fmt/format.h>

#include "server/store/admin.hpp"
#include "tests/server/store/rig.hpp"

namespace tenwide::store {
namespace {

class Codes : public StoreRig {
 protected:
  using enum Claimed::Status;
  static constexpr std::int64_t kExpiry = 5000;
  static constexpr std::string_view kRecovery = "AAAAA-BBBBB-CCCCC-DDDDD-EEEEE";
  static constexpr std::string_view kPairing = "7GK2M-X9QDA";

  Codes() { claim("Ada"); }

  CodeMade::State make(std::string_view code, const std::string& secret = secret_of("Ada")) {
    MakeCode request{.name = named("Ada"), .secret = secret, .code = text::parse_code(code).value()};
    request.kind = request.code.one_time() ? pb::CODE_PAIRING : pb::CODE_RECOVERY;
    if (request.code.one_time()) request.expires_at = kExpiry;
    return std::get<CodeMade>(*store->serve(request)).status;
  }
  static Claim with_code(std::string_view code, const std::string& secret, std::string_view name = "Ada") {
    return {.name = named(name), .secret = secret, .code = GivenCode{text::parse_code(code).value()}};
  }
  Claimed::Status use(std::string_view code, const std::string& secret, std::string_view name = "Ada") {
    return std::get<Claimed>(*store->serve(with_code(code, secret, name))).status;
  }
};

TEST_F(Codes, OfTwoDevicesInOneTransactionOnlyTheFirstGetsInAndItMayAskAgain) {
  make(kPairing);
  const std::vector<Request> race{with_code(kPairing, "phone"), with_code(kPairing, "tablet"),
                                  with_code(kPairing, "phone")};
  std::vector<Claimed::Status> outcomes;
  for (const StoreResponse& answer : store->serve_all(race))
    outcomes.push_back(std::get<Claimed>(answer).status);
  EXPECT_THAT(outcomes, testing::ElementsAre(Known, Taken, Known));
  reopen();
  EXPECT_EQ(claim("Ada"), Known);
  EXPECT_EQ(claim("Ada", "phone"), Known);
  EXPECT_EQ(claim("Ada", "tablet"), Taken);
}

TEST_F(Codes, OneForAnotherNameClaimsNothingAndIsNotSpent) {
  make(kPairing);
  claim("Bob");
  EXPECT_EQ(use(kPairing, "phone", "Bob"), Taken);
  EXPECT_EQ(use(kPairing, "phone", "Cy"), NewRefused);
  EXPECT_EQ(claim("Cy"), New);
  EXPECT_EQ(use(kPairing, "phone"), Known);
  EXPECT_EQ(claim("Bob", "phone"), Taken);
}

TEST_F(Codes, OnlyTheLatestFivePairingCodesAreOpenBesideTheRecoveryCode) {
  make(kRecovery);
  for (int number = 0; number < 6; ++number) make(fmt::format("{:010}", number));
  EXPECT_EQ(use("0000000000", "first"), Taken);
  EXPECT_EQ(use("0000000001", "second"), Known);
  EXPECT_EQ(use(kRecovery, "third"), Known);
}

TEST_F(Codes, ARecoveryCodeOutlastsTheLimitOnDevicesAndSoDoesTheFirstDevice) {
  make(kRecovery);
  std::vector<Request> devices;
  for (int number = 0; number <= 100; ++number)
    devices.emplace_back(with_code(kRecovery, std::to_string(number)));
  store->serve_all(devices);
  EXPECT_EQ(claim("Ada", "0"), Taken);
  for (const std::string secret : {"", "1", "100"}) EXPECT_EQ(claim("Ada", secret), Known) << secret;
}

TEST_F(Codes, ABanShutsOutEveryDeviceAndSpendsNoCode) {
  make(kRecovery);
  make(kPairing);
  use(kRecovery, "phone");
  ban(location, named("Ada"));
  EXPECT_EQ(claim("Ada", "phone"), Banned);
  EXPECT_EQ(use(kPairing, "tablet"), Banned);
  EXPECT_EQ(make(kRecovery), CodeMade::State::NotHolder);
  unban(location, named("Ada"));
  EXPECT_EQ(claim("Ada", "phone"), Known);
  EXPECT_EQ(use(kPairing, "tablet"), Known);
}

TEST_F(Codes, AReleaseLeavesTheOldOwnerNoWayBack) {
  make(kRecovery);
  use(kRecovery, "phone");
  release(location, named("Ada"));
  ASSERT_EQ(claim("Ada", "new owner"), New);
  for (const std::string_view name : {"Ada", "Ada~1"}) {
    EXPECT_EQ(claim(name, "phone"), Taken) << name;
    EXPECT_EQ(use(kRecovery, "tablet", name), Taken) << name;
  }
  EXPECT_EQ(make(kPairing, "phone"), CodeMade::State::NotHolder);
  EXPECT_EQ(sql("SELECT (SELECT count(*) FROM codes) + (SELECT count(*) FROM devices)"), "0");
}

TEST_F(Codes, ALockedDatabaseSpendsAndReplacesNothingAndStillKnowsEveryDevice) {
  ONLY_ON_SQLITE();
  reopen({.lock_wait_ms = 1});
  make(kRecovery);
  make(kPairing);
  use(kRecovery, "phone");
  SQLite::Database other(file().c_str(), SQLite::OPEN_READWRITE, 10'000);
  other.exec("BEGIN EXCLUSIVE");
  EXPECT_EQ(claim("Ada", "phone"), Known);
  EXPECT_EQ(use(kPairing, "tablet"), Unavailable);
  EXPECT_EQ(make("11111-22222-33333-44444-55555"), CodeMade::State::Unavailable);
  other.exec("ROLLBACK");
  EXPECT_EQ(use(kPairing, "tablet"), Known);
  EXPECT_EQ(use(kRecovery, "laptop"), Known);
}

TEST_F(Codes, ABackupHasThemOnlyAsHashesAndRestoresThem) {
  ONLY_ON_SQLITE();
  make(kRecovery);
  make(kPairing);
  use(kRecovery, "the phone's secret");
  const test::TempFolder elsewhere;
  back_up(folder.path(), elsewhere / "copy.db");
  for (const std::string_view part : {"BBBBB", "X9QDA", "phone's"})
    EXPECT_EQ(test::contents_of(elsewhere / "copy.db").find(part), std::string::npos) << part;
  release(location, named("Ada"));
  store.reset();
  restore(folder.path(), elsewhere / "copy.db");
  reopen();
  EXPECT_EQ(claim("Ada", "the phone's secret"), Known);
  EXPECT_EQ(use(kPairing, "tablet"), Known);
}

TEST_F(Codes, ANameFromRelease1CanBePaired) {
  use_golden("schema-1.db");
  reopen();
  EXPECT_EQ(make(kPairing), CodeMade::State::Made);
  EXPECT_EQ(use(kPairing, "phone"), Known);
  EXPECT_EQ(claim("Ada"), Known);
}

TEST_F(Codes, TheGoldenFourthSchemaKeepsItsDevicesAndCodes) {
  ONLY_ON_SQLITE();
  use_golden("schema-4.db");
  reopen();
  EXPECT_EQ(claim("Ada"), Known);
  EXPECT_EQ(claim("Ada", "phone"), Known);
  EXPECT_EQ(use(kRecovery, "laptop"), Known);
  Claim late = with_code(kPairing, "tablet");
  late.code->given_at = kExpiry;
  EXPECT_EQ(std::get<Claimed>(*store->serve(late)).status, Taken);
  EXPECT_EQ(use(kPairing, "tablet"), Known);
  EXPECT_EQ(audit(location, {}).verified, 3);
}

}  // namespace
}  // namespace tenwide::store
