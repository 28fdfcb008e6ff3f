#pragma once

#include <gtest/gtest.h>

#include "client/ui/screens/screens.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {

/// Two windows at their title screens, on one dedicated server.
class TwoPlayers : public testing::Test {
 protected:
  TwoPlayers() : ada(Player::on(server.address(), "Ada")), bo(Player::on(server.address(), "Bo")) {
    ada.companions = {&bo};
    bo.companions = {&ada};
    for (Player* player : {&ada, &bo}) player->click("continue");
  }

  /// Ada is the host, and neither is ready.
  void meet_in_a_room() {
    for (Player* player : {&ada, &bo}) {
      player->text();
      enter_room(player->app().context(),
                 [](client::Session& session) { session.join_room("Duel", false, rules::ModeId{"versus"}); });
      ASSERT_TRUE(player->until([&] { return player->phase() == "page"; }));
    }
    ASSERT_TRUE(ada.sees("Bo"));
  }

  test::TempFolder data;
  test::ServerProcess server{data.path()};
  Player ada;
  Player bo;
};

}  // namespace tenwide::ui
