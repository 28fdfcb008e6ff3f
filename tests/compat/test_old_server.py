"""The new clients on the server of release 1.0."""

from rig import FLIPS, NEW, OLD, OLD_MODES, CompatTest, Server, User, column, stack_of, wait
from window import CLASSIC_FIELD, ORIGINAL_KEYS, Window


class OldServerTest(CompatTest):
    def setUp(self):
        self.server = Server(self, OLD)
        self.old, self.new = User(self, OLD, self.server), User(self, NEW, self.server)


class Terminal(OldServerTest):
    def test_lists_four_modes_without_the_flip(self):
        modes = self.new.query("modes")
        self.assertEqual(column(modes, "mode"), OLD_MODES)
        for actions in column(modes, "actions"):
            self.assertIn("drop", actions)
            self.assertNotIn("flip", actions)

    def test_refuses_the_new_modes_in_plain_words(self):
        for mode in ["ultra", "dig"]:
            for command in [["top"], ["play", "--name", "Nina"], ["bot", "--name", "Robot"]]:
                self.assertIn(f"this server has no mode {mode}; the modes are classic, marathon, sprint and",
                              self.new.connect(*command, "--mode", mode).finish(2).errors())
        self.assertEqual(self.server.metric("games_started_total"), 0)

    def test_says_that_it_is_too_old_for_codes_and_lets_no_code_claim_a_name(self):
        for command in [["play", "--name", "Olive", "--code", "7GK2M-X9QDA"],
                        ["identity", "pair", "--name", "Nina"]]:
            self.assertIn("too old for codes", self.new.connect(*command).finish(1).errors())
        self.old.play("Olive", "classic").top_out()
        self.assertEqual(self.server.metric("refusals_total"), 0)

    def test_says_that_it_is_too_old_for_history_and_longer_leaderboards(self):
        for command in [["history", "--player", "Olive"], ["top", "--limit", "9"]]:
            self.assertIn("too old for that", self.new.connect(*command).finish(1).errors())
        self.assertEqual(self.new.query("top", "--offset", "2", "--limit", "3"), [])
        self.assertEqual(self.server.metric("refusals_total"), 0)

    def test_plays_each_mode_without_sending_a_flip(self):
        for mode in OLD_MODES:
            game = self.new.play("Nina", mode)
            self.assertTrue(stack_of(game.send(FLIPS)))
            self.assertEqual(self.server.games()["Nina"]["mode"], mode)
            last = game.top_out()
            self.assertEqual(self.old.check(self.new.download(game.saved_game())).boards(), [last])
        self.assertEqual(self.server.metric("refusals_total"), 0)

    def test_lists_watches_and_reads_the_top_8(self):
        game = self.old.play("Olive", "marathon")
        self.assert_same_rows(list(self.server.games().values()), self.new.query("games"))
        watcher = self.new.connect("watch", "Olive").await_boards(1)
        last = game.top_out()
        self.assertEqual(watcher.finish().boards()[-1], last)
        self.new.run_bot("Robot", "sprint")
        for mode, view in [("marathon", "games"), ("sprint", "bots")]:
            top = self.new.query("top", "--mode", mode, "--view", view)
            self.assert_same_rows(self.server.top(mode, view), top)


class Desktop(OldServerTest):
    def test_plays_a_game_to_its_end_with_the_flip_key_pressed(self):
        window = Window(self.new, "--name", "Nina", "--mode", "marathon", *ORIGINAL_KEYS)
        wait(lambda: "Nina" in self.server.games())
        link = window.sockets()
        window.press_until(["w", "Down"], lambda: self.server.top("marathon"))
        window.await_text("Game over", "Saved")
        self.assertEqual(column(self.server.top("marathon"), "name"), ["Nina"])
        self.assertEqual(self.server.metric("refusals_total"), 0)
        self.assertEqual(window.sockets(), link)

    def test_offers_four_modes_lists_games_watches_one_and_reads_the_top_8(self):
        game = self.old.play("Olive", "classic")
        window = Window(self.new, "--name", "Nina")
        window.skip_welcome()
        window.click("Modes")
        window.await_text("Classic", "Marathon", "Sprint", without=["Ultra", "Dig"])
        link = window.sockets()

        window.press("Escape")
        window.click("Watch")
        window.click("Olive")
        window.await_stack(CLASSIC_FIELD, stack_of(game.send("left left drop right right drop")))
        game.top_out()

        window.press("Escape", "Escape")
        window.click("Leaderboard")
        window.await_text("Olive", "Versus", without=["Ultra", "Dig"])
        self.assertEqual(self.server.metric("refusals_total"), 0)
        self.assertEqual(window.sockets(), link)

    def test_refuses_a_new_mode_in_plain_words(self):
        Window(self.new, "--name", "Nina", "--mode", "ultra").await_text("does not have that mode")
        self.assertEqual(self.server.metric("games_started_total"), 0)
