#include <gmock/gmock.h>

#include <functional>
#include <vector>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

using testing::ElementsAre;

class RequestIds : public testing::Test {
 protected:
  /// The kinds of all messages, to anyone, that repeat the id of this request.
  std::vector<Kind::KindCase> answers(HallClient& client,
                                      const std::function<void(pb::ClientMessage&)>& fill) {
    client.send([&](pb::ClientMessage& message) {
      fill(message);
      message.set_id(++id_);
    });
    std::vector<Kind::KindCase> kinds;
    for (const HallClient* const anyone : {&ann_, &bo_}) {
      for (const pb::ServerMessage& message : anyone->inbox().messages) {
        if (message.request_id() == id_) kinds.push_back(message.kind_case());
      }
    }
    return kinds;
  }

  HallRig rig_;
  HallClient ann_{rig_, current_hello_from("Ann")};
  HallClient bo_{rig_, current_hello_from("Bo")};
  std::uint32_t id_ = 0;
};

TEST_F(RequestIds, EachRequestOfASoloGameHasOneAnswer) {
  EXPECT_THAT(ann_.last(Kind::kWelcome).welcome().features(), testing::Contains(pb::FEATURE_REQUEST_IDS));
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_watch()->set_name("Ann"); }), ElementsAre(Kind::kRefusal));
  bo_.watch("Ann", true);
  EXPECT_THAT(answers(ann_, [](auto& m) { m.mutable_play(); }), ElementsAre(Kind::kTable));
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_watch()->set_name("Ann"); }), ElementsAre(Kind::kTable));
  EXPECT_THAT(answers(ann_, [](auto& m) { m.mutable_pause()->set_paused(true); }), ElementsAre(Kind::kDone));
  EXPECT_THAT(answers(ann_, [](auto& m) { m.mutable_resume(); }), ElementsAre(Kind::kTable));
  EXPECT_THAT(answers(ann_, [](auto& m) { m.mutable_inputs(); }), ElementsAre());
  EXPECT_THAT(answers(ann_, [](auto& m) { m.mutable_leave(); }), ElementsAre(Kind::kLeft));
  EXPECT_THAT(answers(ann_, [](auto& m) { m.mutable_resume(); }), ElementsAre(Kind::kRefusal));
}

TEST_F(RequestIds, EachRequestOfARoomHasOneAnswer) {
  EXPECT_THAT(answers(ann_, [](auto& m) { m.mutable_quick_match(); }), ElementsAre(Kind::kWaiting));
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_quick_match(); }), ElementsAre(Kind::kJoined));
  rig_.wait(4000);
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_resume(); }), ElementsAre(Kind::kJoined));
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_say()->set_text("hi"); }), ElementsAre(Kind::kDone));
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_start_match(); }), ElementsAre(Kind::kRefusal));
}

TEST_F(RequestIds, AReadFromTheStoreIsAnsweredOnceAndItsUpdatesAnswerNothing) {
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_top()->set_follow(true); }), ElementsAre(Kind::kTop));
  ann_.play();
  ann_.clear_lines(1);
  ann_.resign();
  rig_.wait(1000);
  ASSERT_EQ(bo_.inbox().count(Kind::kTop), 2U);
  EXPECT_EQ(bo_.last(Kind::kTop).request_id(), 0U);
  EXPECT_THAT(answers(bo_, [&](auto& m) { m.mutable_replay()->set_game_id(ann_.result().game_id()); }),
              ElementsAre(Kind::kReplay));
  EXPECT_THAT(answers(bo_, [](auto& m) { m.mutable_replay()->set_game_id(std::string(24, 'a')); }),
              ElementsAre(Kind::kRefusal));
}

TEST_F(RequestIds, ARequestWithoutOneGetsNoDone) {
  ann_.play();
  ann_.pause(true);
  EXPECT_EQ(ann_.inbox().count(Kind::kDone), 0U);
}

}  // namespace
}  // namespace tenwide::test
