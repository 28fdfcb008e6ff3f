"""The clients of release 1.0 on the new server, where others are playing ultra and dig, and flipping."""

from rig import FLIPS, NEW, OLD, OLD_MODES, CompatTest, Server, User, column, stack_of, wait
from window import CLASSIC_FIELD, MODERN_FIELD, ORIGINAL_KEYS, Window


class OldClientsTest(CompatTest):
    def setUp(self):
        self.server = Server(self, NEW)
        self.old, self.new = User(self, OLD, self.server), User(self, NEW, self.server)
        # A dig that nobody steers would top out within a test.
        self.new.connect("bot", "--name", "Diego", "--mode", "dig", "--pps", "0.2")
        self.others = {name: self.new.play(name, mode) for name, mode in
                       [("Ursula", "ultra"), ("Martha", "marathon"), ("Vera", "versus")]}
        for game in self.others.values():
            game.send(FLIPS)
        wait(lambda: "Diego" in self.server.games())


class Terminal(OldClientsTest):
    def test_plays_each_of_its_modes_and_reads_the_top_8(self):
        self.others["Martha"].top_out()
        for mode in OLD_MODES:
            game = self.old.play("Olive", mode)
            self.assertTrue(stack_of(game.send("cw left drop")))
            self.assertEqual(self.server.games()["Olive"]["mode"], mode)
            game.top_out()
        for _ in range(8):
            self.old.play_and_save("Olive", "classic")
        self.old.run_bot("Robot", "sprint")

        for mode, view, names in [("classic", "games", ["Olive"] * 8), ("sprint", "bots", ["Robot"]),
                                  ("marathon", "players", ["Martha", "Olive"])]:
            top = self.old.query("top", "--mode", mode, "--view", view)
            self.assertEqual(column(top, "name"), names)
            self.assert_same_rows(top, self.server.top(mode, view))

    def test_lists_only_the_games_that_it_can_show(self):
        games = self.server.games()
        self.assertCountEqual(games, ["Diego", *self.others])
        listed = sorted(self.old.query("games"), key=lambda game: game["name"])
        self.assert_same_rows(listed, [games["Martha"], games["Vera"]])

    def test_watches_players_who_flip(self):
        for name in ["Martha", "Vera"]:
            watcher = self.old.connect("watch", name).await_boards(1)
            self.others[name].send(FLIPS)
            last = self.others[name].top_out()
            self.assertEqual(watcher.finish().boards()[-1], last)

    def test_can_neither_watch_nor_resume_a_new_mode(self):
        for name, mode in [("Ursula", "ultra"), ("Diego", "dig")]:
            refusal = f"{mode}, needs a newer version of Tenwide"
            self.assertIn(refusal, self.old.connect("watch", name).finish(1).errors())
            same_person = User(self, OLD, self.server, self.new.home)
            resuming = same_person.connect("play", "--name", name, "--resume")
            self.assertIn("has no game waiting", resuming.finish(1).errors())
            self.assertEqual(self.server.games()[name]["mode"], mode)

    def test_waits_through_new_modes_for_a_game_that_it_can_show(self):
        peers = self.server.metric("peers")
        watcher = self.old.connect("watch", "Ursula", "--wait")
        wait(lambda: self.server.metric("peers") > peers)
        self.others["Ursula"].top_out()
        self.new.play_and_save("Ursula", "dig")
        game = self.new.play("Ursula", "marathon")
        self.assertEqual(stack_of(watcher.await_boards(1).boards()[0]), [])
        game.send(FLIPS)
        last = game.top_out()
        self.assertEqual(watcher.finish().boards()[-1], last)

    def test_plays_a_match_against_a_window_that_flips(self):
        rival = Window(self.new, "--name", "Nina", "--room", "Duel", "--mode", "versus")
        wait(lambda: self.server.metric("rooms") == 1)
        bot = self.old.connect("bot", "--name", "Robot", "--room", "Duel", "--matches", "1")
        game_id = wait(lambda: self.server.games().get("Robot"))["game_id"]
        rival.press_until(["a", "space"], lambda: "Robot" not in self.server.games())
        self.assertEqual(bot.saved_game(), game_id)
        self.assert_has_flips(self.old.download(game_id))


class Desktop(OldClientsTest):
    def test_plays_a_game_to_its_end(self):
        window = Window(self.old, "--name", "Olive", "--mode", "classic", *ORIGINAL_KEYS)
        wait(lambda: "Olive" in self.server.games())
        link = window.sockets()
        window.press_until(["Down"] * 3, lambda: self.server.top("classic"))
        window.await_text("Game over", "Rank 1", "Saved")
        self.assertEqual(column(self.server.top("classic"), "name"), ["Olive"])
        self.assertEqual(window.sockets(), link)

    def test_lists_games_watches_one_and_follows_the_top_8(self):
        window = Window(self.old, "--name", "Olive")
        window.skip_welcome()
        window.click("Watch")
        window.await_text("Martha", "Vera", without=["Ursula", "Diego"])
        link = window.sockets()
        window.click("Martha")
        window.await_stack(MODERN_FIELD, stack_of(self.others["Martha"].send(FLIPS)))

        window.press("Escape", "Escape")
        window.click("Leaderboard")
        window.click("Marathon")
        window.await_text("Score", "Nothing here yet")
        for name in ["Ursula", "Martha"]:
            self.others[name].top_out()
        window.await_text("Martha", without=["Ursula", "Ultra", "Dig"])
        window.click("Martha")
        window.await_text("newer format")
        self.assertEqual(window.sockets(), link)

    def test_follows_a_player_across_new_modes(self):
        window = Window(self.old, "--watch", "Ursula")
        window.await_text("Waiting for Ursula")
        link = window.sockets()
        self.others["Ursula"].top_out()
        for mode, field in [("classic", CLASSIC_FIELD), ("marathon", MODERN_FIELD)]:
            game = self.new.play("Ursula", mode)
            window.await_stack(field, stack_of(game.send(FLIPS)))
            game.top_out()
            self.new.play_and_save("Ursula", "dig", FLIPS)
        self.assertEqual(window.sockets(), link)

    def test_plays_a_match_against_a_window_that_flips(self):
        window = Window(self.old, "--name", "Olive", "--room", "Duel", "--mode", "versus")
        wait(lambda: self.server.metric("rooms") == 1)
        link = window.sockets()
        rival = Window(self.new, "--name", "Nina", "--room", "Duel")
        game_id = wait(lambda: self.server.games().get("Olive"))["game_id"]
        window.press("space")
        rival.press_until(["a", "space"], lambda: "Olive" not in self.server.games())
        window.await_text("You win", "Olive", "Nina")
        self.assertEqual(window.sockets(), link)
        self.assert_has_flips(self.old.download(game_id))
