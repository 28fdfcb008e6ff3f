#include <gmock/gmock.h>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class HallCodes : public testing::Test {
 protected:
  static constexpr auto kWelcomed = pb::Refusal::UNKNOWN;
  static constexpr const char* kWrong = "00000-00000";

  std::string make(pb::CodeKind kind = pb::CODE_PAIRING) {
    ada_.send([kind](auto& m) { m.mutable_code()->set_kind(kind); });
    return ada_.last(Kind::kNewCode).new_code().code();
  }
  static pb::ClientMessage hello_with(const std::string& code, const std::string& name,
                                      const std::string& device) {
    pb::ClientMessage message = current_hello_from("");
    message.mutable_hello()->set_secret("the secret of the device " + device);
    message.mutable_hello()->mutable_use_code()->set_code(code);
    message.mutable_hello()->mutable_use_code()->set_name(name);
    return message;
  }
  /// Each device has an address of its own.
  HallClient arrive(const std::string& code, const std::string& device, const std::string& name = "Ada") {
    HallClient client(rig_, hall::Origin{.address = device});
    client.send(hello_with(code, name, device));
    return client;
  }

  HallRig rig_{{.all_wrong_codes_per_minute = 30}};
  HallClient ada_{rig_, current_hello_from("Ada")};
};

TEST_F(HallCodes, PairingLeavesAGameUnderWayAlone) {
  HallClient playing(rig_, "Ada");
  playing.play();
  const HallClient phone = arrive(make(), "phone", "ADA");
  EXPECT_EQ(phone.last(Kind::kWelcome).welcome().name(), "Ada");
  playing.act(pb::ACTION_DROP);
  EXPECT_EQ(playing.refusal(), pb::Refusal::UNKNOWN);
  EXPECT_EQ(playing.board().locks, 1);
  EXPECT_EQ(std::ranges::count(playing.last(Kind::kWelcome).welcome().features(), pb::FEATURE_CODES), 0)
      << "it did not ask for codes";
}

TEST_F(HallCodes, APairingCodeSaysWhoseItIsUntilItIsSpentOrTenMinutesOld) {
  const std::string spent = make();
  const std::string late = make();
  rig_.wait(10 * kMinute - 1);
  const pb::Welcome welcome = arrive(spent, "phone", "").last(Kind::kWelcome).welcome();
  EXPECT_EQ(welcome.code_owner(), "Ada");
  EXPECT_EQ(welcome.name(), "");
  EXPECT_EQ(arrive(spent, "phone").refusal(), kWelcomed);
  EXPECT_EQ(arrive(spent, "tablet", "").refusal(), pb::Refusal::BAD_CODE);
  rig_.wait(1);
  EXPECT_EQ(arrive(late, "tablet").refusal(), pb::Refusal::BAD_CODE);
  EXPECT_EQ(arrive(late, "tablet", "").refusal(), pb::Refusal::BAD_CODE);
}

TEST_F(HallCodes, AskingWhoseACodeIsGivesNoRightToTheName) {
  HallClient asker = arrive(make(), "phone", "");
  asker.send([](auto& m) { m.mutable_code(); });
  EXPECT_EQ(asker.refusal(), pb::Refusal::NAME_REQUIRED);
}

TEST_F(HallCodes, ARecoveryCodeWorksAnywhereUntilItIsReplaced) {
  EXPECT_FALSE(ada_.last(Kind::kWelcome).welcome().has_recovery_code());
  const std::string first = make(pb::CODE_RECOVERY);
  EXPECT_TRUE(arrive(first, "phone").last(Kind::kWelcome).welcome().has_recovery_code());
  EXPECT_EQ(arrive(first, "tablet").refusal(), kWelcomed);
  const std::string second = make(pb::CODE_RECOVERY);
  rig_.wait(1000 * kHour);
  EXPECT_EQ(arrive(first, "laptop").refusal(), pb::Refusal::BAD_CODE);
  EXPECT_EQ(arrive(second, "laptop").refusal(), kWelcomed);
}

TEST_F(HallCodes, AnAddressHasTenWrongGuessesAndThenOneAMinute) {
  const std::string right = make();
  for (int guess = 0; guess < 10; ++guess)
    ASSERT_EQ(arrive(kWrong, "phone", guess % 2 == 0 ? "Ada" : "").refusal(), pb::Refusal::BAD_CODE);
  for (const std::string name : {"Ada", "Nobody", ""})
    EXPECT_EQ(arrive(right, "phone", name).refusal(), pb::Refusal::TOO_MANY_GUESSES) << name;
  EXPECT_EQ(arrive(make(), "tablet").refusal(), kWelcomed);
  rig_.wait(kMinute);
  EXPECT_EQ(arrive(right, "phone", "").refusal(), kWelcomed);
  EXPECT_EQ(arrive(right, "phone").refusal(), kWelcomed) << "a right code is no guess";
}

TEST_F(HallCodes, ManyGuessersHoldUpOnlyNewPairingsAndOnlyWhileTheyGuess) {
  const std::string used = make();
  arrive(used, "phone");
  const std::string right = make();
  for (int guess = 0; guess < 30; ++guess)
    ASSERT_EQ(arrive(kWrong, std::to_string(guess)).refusal(), pb::Refusal::BAD_CODE);
  for (int attempt = 0; attempt < 20; ++attempt)
    ASSERT_EQ(arrive(right, "tablet").refusal(), pb::Refusal::TOO_MANY_GUESSES);
  EXPECT_EQ(arrive(used, "phone").refusal(), kWelcomed);
  EXPECT_EQ(arrive(make(pb::CODE_RECOVERY), "laptop").refusal(), kWelcomed);
  rig_.wait(2 * kSecond);
  EXPECT_EQ(arrive(right, "tablet").refusal(), kWelcomed);
}

TEST_F(HallCodes, BadRequestsAreRefusedWithTheirCause) {
  EXPECT_EQ(arrive("not a code", "phone").refusal(), pb::Refusal::BAD_CODE);
  EXPECT_EQ(arrive(make(), "phone", "\x01").refusal(), pb::Refusal::BAD_NAME);
  pb::ClientMessage both = hello_with(make(), "", "phone");
  both.mutable_hello()->set_name("Bob");
  EXPECT_EQ(HallClient(rig_, both).refusal(), pb::Refusal::MALFORMED);
  make(static_cast<pb::CodeKind>(9));
  EXPECT_EQ(ada_.refusal(), pb::Refusal::BAD_CODE);
  for (int count = 0; count < 9; ++count) make();
  EXPECT_EQ(ada_.refusal(), pb::Refusal::TOO_FAST);
  EXPECT_EQ(ada_.inbox().count(Kind::kNewCode), 10U);
}

}  // namespace
}  // namespace tenwide::test
