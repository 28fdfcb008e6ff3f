#include "client/native/own_names.hpp"

#include <gmock/gmock.h>

#include "tests/client/session/fake_network.hpp"

namespace tenwide::test {
namespace {

std::vector<std::string> others_of(const client::OwnNames& names, std::string_view name) {
  std::vector<std::string> shown;
  for (const text::Name& other : names.others_of(*text::parse_name(name))) shown.push_back(other.shown);
  return shown;
}

TEST(OwnNames, EveryChosenNameIsThePlayersButAGuestsIsNot) {
  using testing::UnorderedElementsAre;
  const TempFolder folder;
  const client::OwnNames names(folder / "names");
  EXPECT_THAT(others_of(names, "Ada"), UnorderedElementsAre("Player"));
  EXPECT_THAT(others_of(names, "player"), testing::IsEmpty());
  for (const char* name : {"Ada", "Bea", "ADA"}) names.add(*text::parse_name(name));
  EXPECT_THAT(others_of(names, "bea"), UnorderedElementsAre("Ada", "Player"));
  EXPECT_THAT(others_of(names, "Player"), UnorderedElementsAre("Ada", "Bea"));
  EXPECT_THAT(others_of(names, "Guest"), UnorderedElementsAre("Player"));

  folder.write("names", "\xEF\xBB\xBF Ada \r\n\r\nBea\r\n");
  EXPECT_THAT(others_of(names, "Ada"), UnorderedElementsAre("Bea", "Player"));
}

TEST(OwnNames, TheOwnTopHasTheirGamesInOneRanking) {
  FakeWorld world;
  const auto finish = [&](FakeClient& player, int lines) {
    player.session.play({"classic"});
    world.run_until([&] { return player.session.own_board() != nullptr; });
    world.run_until([&] {
      if (player.session.settled() && player.board().lines < lines) place_piece(player);
      return player.served_board().lines >= lines;
    });
    player.session.resign();
    world.run(500);
  };
  FakeClient& before = world.add("Player", {.delay = 1});
  finish(before, 10);
  finish(before, 1);
  finish(world.add("Guest", {.delay = 1}), 1);
  FakeClient& ada = world.add("Ada", {.delay = 1}, {.other_names = {*text::parse_name("Player")}});
  ada.session.request_top({"classic"}, pb::VIEW_GAMES, "Ada", true);
  world.run(500);
  EXPECT_EQ(ada.model().top.value().entries_size(), 2);

  finish(ada, 5);
  world.run(2000);
  std::string rows;
  for (const auto& entry : ada.model().top->entries()) rows += std::to_string(entry.rank()) + entry.name();
  EXPECT_EQ(rows, "1Player2Ada3Player");

  ada.session.request_top({"marathon"}, pb::VIEW_GAMES, "Ada");
  world.run(500);
  EXPECT_EQ(ada.model().top.value().entries_size(), 0);
}

}  // namespace
}  // namespace tenwide::test
