#include "tests/server/store/community_rig.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Admitting : public CommunityRig {
 protected:
  using enum Claimed::Status;

  [[nodiscard]] Claim with_code(std::string_view name, const std::string& secret) const {
    return {.name = named(name), .secret = secret, .may_be_new = false, .code = GivenCode{code, now}};
  }
  Claimed use(std::string_view name, const std::string& secret = "a new device") {
    return std::get<Claimed>(*store->serve(with_code(name, secret)));
  }
  Claimed look_up() { return std::get<Claimed>(*store->serve(FindCodeOwner{1, {code, now}})); }

  text::Code code = text::parse_code("7GK2M-X9QDA").value();
};

TEST_F(Admitting, AnInvitationIsSpentOnlyByNewNames) {
  invite(location, code, 2, kHour, now);
  by_operator(M::BAN, "Bob");
  EXPECT_TRUE(look_up().invited);
  EXPECT_EQ(look_up().shown, "");
  EXPECT_EQ(use("Ada").status, Taken);
  EXPECT_TRUE(use("Ada").invited);
  EXPECT_EQ(use("Bob").status, Banned);
  EXPECT_TRUE(use("Bob").invited);
  EXPECT_EQ(use("Cy").status, New);
  EXPECT_EQ(use("Cy").status, Known) << "it never heard the answer";
  EXPECT_EQ(invitations(location, now).at(0).used, 1);

  const std::vector<Request> race{with_code("Di", "one"), with_code("Ed", "another")};
  std::vector<Claimed::Status> outcomes;
  for (const StoreResponse& answer : store->serve_all(race)) {
    if (const auto* claimed = std::get_if<Claimed>(&answer)) outcomes.push_back(claimed->status);
  }
  EXPECT_THAT(outcomes, ElementsAre(New, NewRefused));
  EXPECT_EQ(look_up().status, Taken);
  EXPECT_THAT(invitations(location, now), IsEmpty());
}

TEST_F(Admitting, AnInvitationExpiresOrIsRevokedAndIsNeverStored) {
  auto invite_again = [&, made = char{0}]() mutable {
    code = text::code_from_random(std::string(text::kOneTimeCodeLength, ++made));
    return invite(location, code, 5, kHour, now);
  };
  invite_again();
  now += kHour - 1;
  EXPECT_EQ(use("Cy").status, New);
  ++now;
  EXPECT_EQ(use("Di").status, NewRefused);

  uninvite(location, std::to_string(invite_again()), now);
  EXPECT_EQ(use("Di").status, NewRefused);
  invite_again();
  EXPECT_EQ(uninvite(location, "https://example.org/play#code=" + code.text, now).id, 3);
  EXPECT_EQ(refusal_of([&] { uninvite(location, code.text, now); }).fault(), StoreFault::Missing);
  EXPECT_EQ(claim("Cy", "a new device"), Known);
  EXPECT_FALSE(holds_bytes(code.text));
}

TEST_F(Admitting, RecoverRevokesEverythingAndReturnsTheNameOnce) {
  record_all({solo_record(1, "Ada", 9), rated_record(2, "Ada", "Bob")});
  const text::Code old_code = text::parse_code("AAAAA-BBBBB-CCCCC-DDDDD-EEEEE").value();
  const Claim thief{.name = named("Ada"), .secret = "a thief", .code = GivenCode{old_code, now}};
  store->serve(MakeCode{1, named("Ada"), secret_of("Ada"), pb::CODE_RECOVERY, old_code});
  ASSERT_EQ(std::get<Claimed>(*store->serve(thief)).status, Known);

  EXPECT_EQ(recover(location, named("ADA"), code, now).name, "Ada");
  EXPECT_EQ(claim("Ada"), Taken);
  EXPECT_EQ(std::get<Claimed>(*store->serve(thief)).status, Taken);
  EXPECT_EQ(use("Bob").status, Taken);
  EXPECT_EQ(use("Cy").status, NewRefused);
  EXPECT_EQ(look_up().shown, "Ada");

  const std::vector<Request> owner{with_code("Ada", "the owner")};
  const std::vector<StoreResponse> answers = store->serve_all(owner);
  ASSERT_EQ(answers.size(), 3U);
  EXPECT_THAT(std::get<AdminChanges>(answers[1]).recovered_keys, ElementsAre("ada")) << "before the welcome";
  EXPECT_EQ(std::get<Claimed>(answers[2]).status, Known);
  EXPECT_EQ(use("Ada").status, Taken);
  EXPECT_EQ(claim("Ada", "the owner"), Known);
  EXPECT_THAT(rows(), ElementsAre("Ada 9"));
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1662", "Bob 1338"));
}

TEST_F(Admitting, TheCodeOfRecoverLastsAWeekAndTheNameStaysHeld) {
  recover(location, named("Ada"), code, now);
  now += kRecoverCodeMs - 1;
  EXPECT_EQ(look_up().status, Known);
  ++now;
  EXPECT_EQ(use("Ada").status, Taken);
  EXPECT_EQ(claim("Ada", "a stranger"), Taken);
  EXPECT_EQ(release(location, named("Ada")).retired_as, "Ada~1");
  EXPECT_EQ(refusal_of([&] { recover(location, named("Ada~1"), code, now); }).fault(), StoreFault::Missing);
}

}  // namespace
}  // namespace tenwide::store
