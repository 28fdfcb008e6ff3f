"""Files that one release writes and the other reads."""

import json
import tomllib

from rig import FLIPS, NEW, OLD, OLD_MODES, ROOT, CompatTest, Process, Server, User, stack_of, wait
from window import ORIGINAL_KEYS, Window

VIEWS = ["games", "players", "bots"]


class Replays(CompatTest):
    def test_old_release_plays_new_replays_that_need_nothing_new(self):
        server = Server(self, NEW)
        old, new = User(self, OLD, server), User(self, NEW, server)
        for mode in OLD_MODES:
            game = new.play("Nina", mode)
            game.send("cw left drop hold ccw right soft drop")
            last = game.top_out()
            replay = old.download(game.saved_game())
            self.assertEqual(old.check(replay).boards(), [last])
        Window(User(self, OLD), "--replay", replay).await_text("Nina")

    def test_old_release_plays_a_replay_that_tells_presses_from_repeats(self):
        server = Server(self, NEW)
        old, new = User(self, OLD, server), User(self, NEW, server)
        window = Window(new, "--name", "Nina", "--mode", "marathon")
        # The last of these moves is into the wall, and does nothing.
        rows = window.press_until(5 * ["Left"] + ["space"], lambda: server.top("marathon"))
        replay = old.download(rows[0]["game_id"])
        self.assertEqual(old.check(replay).boards(), new.check(replay).boards())
        stats = json.loads(new.start("replay", "stats", replay, "--json").finish().output())
        self.assertGreater(stats[0]["finesse_faults"], 0)

    def test_old_release_calls_the_others_newer(self):
        server = Server(self, NEW)
        old, new = User(self, OLD, server), User(self, NEW, server)
        for mode, words in [("marathon", FLIPS), ("versus", FLIPS), ("ultra", "drop"), ("dig", "drop")]:
            replay = old.download(new.play_and_save("Nina", mode, words))
            self.assertIn(f"verified: Nina, {mode}", new.check(replay).errors())
            message = old.check(replay, 1).errors()
            self.assertIn("newer", message)
            self.assertNotIn("damaged", message)
        self.assertIn("newer", old.check(ROOT / "tests/data/golden/teams.twreplay", 1).errors())


class ServerFiles(CompatTest):
    def server_command(self, release, *arguments):
        return Process(self, [release / "tenwide-server", *arguments], {"HOME": "/nonexistent"}).finish()

    def test_old_release_plays_a_match_with_an_erased_player(self):
        server = Server(self, NEW)
        old = User(self, OLD, server)
        old.connect("bot", "--name", "Tin", "--mode", "versus", "--room", "Duel", "--pieces", "2")
        game_id = old.run_bot("Robot", "versus", "--room", "Duel", "--matches", "1")
        self.server_command(NEW, "--data", server.data, "erase", "Tin")
        self.assertIn("(erased)", old.check(old.download(game_id)).errors())

    def test_database_identities_and_replays_survive_the_upgrade(self):
        server = Server(self, OLD)
        old = User(self, OLD, server)
        games = [old.play_and_save("Olive", mode) for mode in OLD_MODES]
        games += [old.run_bot("Robot", "sprint"), old.run_bot("Robot", "marathon", "--pieces", "30")]
        old.connect("bot", "--name", "Tin", "--mode", "versus", "--room", "Duel", "--pieces", "2")
        games.append(old.run_bot("Robot", "versus", "--room", "Duel", "--matches", "1"))
        tops = {(mode, view): server.top(mode, view) for mode in OLD_MODES for view in VIEWS}
        replays = {game_id: old.download(game_id) for game_id in games}
        under_way = old.play("Olive", "marathon")
        before = under_way.send("left left drop hold cw right right drop")
        game_id = server.games()["Olive"]["game_id"]
        under_way.stop()
        self.assertEqual(server.stop(), 0)

        server = Server(self, NEW, data=server.data, address=server.address)
        for (mode, view), top in tops.items():
            self.assert_same_rows(top, server.top(mode, view))
        self.assertRegex(self.server_command(NEW, "--data", server.data, "verify").output(),
                         rf"\b{len(games)}\b")
        new = User(self, NEW, server, old.home)
        for saved, replay in replays.items():
            self.assertEqual(server.get(f"/api/replays/{saved}"), replay.read_bytes())
            self.assertEqual(new.check(replay).boards(), old.check(replay).boards())

        stranger = User(self, NEW, server)
        self.assertIn("identity", stranger.connect("play", "--name", "Olive").finish(1).errors())
        resumed = new.connect("play", "--name", "Olive", "--resume").await_boards(1)
        self.assertNotIn("first connection", resumed.errors())
        after = resumed.boards()[0]
        # The falling piece may have sunk.
        self.assertEqual((stack_of(after), after[20:]), (stack_of(before), before[20:]))
        resumed.send(FLIPS + " flip drop")
        resumed.top_out()
        self.assertEqual(resumed.saved_game(), game_id)
        self.assert_has_flips(new.download(game_id))
        # The identity file is still one that 1.0 reads.
        User(self, OLD, server, old.home).play_and_save("Olive", "classic")

    def test_configuration_keeps_its_meaning(self):
        def flattened(table):
            for key, value in table.items():
                if isinstance(value, dict):
                    yield from ((f"{key}.{inner}", setting) for inner, setting in value.items())
                else:
                    yield key, value

        def settings(release, file):
            # The sample's certificate does not exist, which only the new release checks.
            command = [release / "tenwide-server", "--config", file, "show-config"]
            status = 1 if release == NEW and "/etc/ssl/chain.pem" in file.read_text() else 0
            printed = Process(self, command, {"HOME": "/nonexistent"}).finish(status).output()
            return dict(flattened(tomllib.loads(printed)))

        edited = ROOT / "tests/data/config/version-1.toml"
        printed = self.new_folder() / "printed.toml"
        printed.write_text(self.server_command(OLD, "--config", edited, "show-config").output())
        for file in [OLD.parent / "source/deploy/tenwide.toml", edited, printed]:
            old, new = settings(OLD, file), settings(NEW, file)
            # A default may change, but not what a file says.
            for key, _ in flattened(tomllib.loads(file.read_text())):
                self.assertEqual(old[key], new[key], key)


class Identities(CompatTest):
    def test_names_that_were_used_by_a_link_outlast_the_old_clients_rewriting(self):
        server = Server(self, NEW)
        old = User(self, OLD, server)
        new = User(self, NEW, server, old.home)
        link = f"https://{server.address}/play"
        old.play_and_save("Olive", "classic")
        for name in ["Olive", "Nina"]:
            new.start("play", "--name", name, "--connect", link).await_boards(1).top_out()
        old.play_and_save("Otto", "classic")
        new.start("play", "--name", "Nina", "--connect", link).await_boards(1).top_out()


class OfflineGames(CompatTest):
    def test_the_windows_own_leaderboard_and_name_survive_the_upgrade(self):
        old = User(self, OLD)
        for user, rank in [(old, "Rank 1"), (User(self, NEW, home=old.home), "Rank 2")]:
            window = Window(user, "--name", "Olive", "--mode", "classic", *ORIGINAL_KEYS)
            # Without a line, the games tie, and the earlier one ranks first.
            window.press_until(["Down"] * 15, lambda: "game over" in window.text())
            window.await_text(rank)
            self.assertEqual(window.stop(), 0)


class Settings(CompatTest):
    def setUp(self):
        self.server = Server(self, NEW)
        self.old = User(self, OLD, self.server)
        self.new = User(self, NEW, self.server, self.old.home)

    def saved(self):
        return tomllib.loads(self.old.settings.read_text()) if self.old.settings.exists() else {}

    def play_with_key(self, user, key):
        """Shows that the key drops: no other action ends a game in so few presses."""
        saved_games, inputs = self.server.metric("games_saved_total"), self.server.metric("inputs_total")
        window = Window(user, "--name", "Olive", "--mode", "marathon")
        window.press_until([key] * 3, lambda: self.server.metric("games_saved_total") > saved_games)
        self.assertLess(self.server.metric("inputs_total") - inputs, 30)
        self.assertEqual(window.stop(), 0)
        self.assertNotIn("settings", window.errors())

    def test_a_key_bound_in_the_old_window_is_kept_and_the_file_goes_back(self):
        window = Window(self.old, "--name", "Olive")
        window.skip_welcome()
        window.click("Settings")
        window.click("Controls")
        window.click("Space")
        # The question lasts only a few seconds, which is too short to read it on a busy machine.
        window.press("a")
        wait(window.text, lambda seen: "space" not in seen and "press a key" not in seen)
        window.press("Escape")
        wait(self.saved, lambda saved: saved["keyboard"]["drop"] == ["A"])
        window.stop()
        written = self.saved()

        self.play_with_key(self.new, "a")
        for game in self.server.top("marathon"):
            self.old.check(self.old.download(game["game_id"]))  # It has no flip in it.
        window = Window(self.new, "--name", "Olive")
        window.click("Settings")
        window.click("Ghost")
        window.press("Escape")
        written["display"]["ghost"] = False
        wait(self.saved, lambda saved: saved == written)
        window.stop()
        self.play_with_key(self.old, "a")

    def test_the_new_windows_first_settings_open_in_the_old_one(self):
        window = Window(self.new, "--name", "Olive")
        window.click("Original")
        window.skip_welcome()
        wait(self.saved, lambda saved: saved.get("controls_shown"))
        window.stop()
        self.play_with_key(self.old, "Down")
