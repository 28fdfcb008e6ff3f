#include <gmock/gmock.h>

#include "common/replay/playback.hpp"
#include "server/store/personal_data.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

/// The rig's clock is not the store's, so only what the hall does keeps a game from the name's next owner.
class ErasingLive : public testing::Test {
 protected:
  void erase_ann() {
    store::erase_player(rig.folder(), *text::parse_name("Ann"));
    rig.hear_of_commands();
    EXPECT_EQ(ann.refusal(), pb::Refusal::NAME_ERASED);
  }
  std::string first_name_in(const std::string& game_id) {
    const pb::Replay replay = bob.replay(game_id);
    EXPECT_TRUE(replay::verify(replay));
    return replay.seats(0).standing().name();
  }

  HallRig rig;
  HallClient ann{rig, current_hello_from("Ann")};
  HallClient bob{rig, current_hello_from("Bob")};
};

TEST_F(ErasingLive, DropsAGameUnderWayAndAResultThatWaits) {
  rig.storage_fails = true;
  ann.play();
  ann.top_out();
  ann.play();
  ann.clear_lines(1);
  erase_ann();
  const HallClient next(rig, current_hello_from("Ann"));
  EXPECT_FALSE(next.last(Kind::kWelcome).welcome().has_resumable());
  rig.storage_fails = false;
  rig.wait(2000);
  EXPECT_EQ(rig.hall().metrics().unsaved_results, 0U);
  EXPECT_EQ(bob.top().entries_size(), 0);
}

TEST_F(ErasingLive, LeavesTheNameOutOfAMatchThatEndsLater) {
  HallClient cy(rig, current_hello_from("Cy"));
  for (HallClient* const player : {&ann, &bob, &cy}) player->join_room("Den");
  rig.wait(8000);
  ASSERT_EQ(bob.table().seats_size(), 3);
  erase_ann();
  const HallClient next(rig, current_hello_from("Ann"));
  cy.resign();
  rig.wait(2000);
  EXPECT_EQ(first_name_in(bob.result().game_id()), "(erased)");
}

TEST_F(ErasingLive, LeavesTheNameOutOfTheMatchThatGivesUpItsSet) {
  ann.quick_match();
  bob.quick_match();
  rig.wait(4000);
  bob.resign();
  rig.wait(100);
  const std::string first = bob.result().game_id();
  erase_ann();
  ASSERT_NE(bob.result().game_id(), first);
  EXPECT_EQ(first_name_in(first), "(erased)");
  EXPECT_EQ(first_name_in(bob.result().game_id()), "(erased)");
}

}  // namespace
}  // namespace tenwide::test
