"""The page as a visitor uses it."""

import signal
import subprocess

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from rig import BIN, DROP, PHONE, PageTest

MARKUP = "<b>x</b>"
LONG_NAME = "W" * 20


class Page(PageTest):
    def press(self, *keys):
        ActionChains(self.page).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(40):
            if self.page.execute_script("return document.activeElement.matches(arguments[0])", selector):
                return
            self.press(Keys.TAB)
        self.fail(f"Tab never reaches {selector}")

    def lit_cells(self):
        """The cells of the large field that hold a block, as (column, row from the floor)."""
        return {tuple(cell) for cell in self.page.execute_script("""
            const canvas = document.querySelector('.seat .well canvas');
            if (!canvas) return [];
            const side = canvas.width / 10;
            const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
            return [...Array(200).keys()].map((at) => [at % 10, Math.floor(at / 10)]).filter(([x, y]) => {
              const at = 4 * (Math.floor((19.5 - y) * side) * canvas.width + Math.floor((x + 0.5) * side));
              return Math.max(...pixels.slice(at, at + 3)) > 100;
            });""")}

    def fill_room(self, size):
        self.open("room=Arena")
        self.await_text("#stage", "This room is not open")
        players = [self.player(f"P{seat}", bot=seat == 1).join("Arena") for seat in range(size)]
        self.await_text(".members h2", f"{size}/100")
        self.await_text(".title small", "Versus · Waiting")
        for player in players:
            player.ready()
        return players

    def test_an_empty_server_says_so_and_how_to_connect(self):
        self.open()
        self.await_text("#top", "No games here yet")
        self.await_text("#games", "Nobody is playing")
        self.await_text("#rooms", "No rooms are open")
        self.await_text("#command", f"tenwide --connect 127.0.0.1:{self.port}")
        for fragment, region, text in [("watch=Ada", "#stage", "Ada is not playing"),
                                       ("game=nothing", "#stage", "not being played"),
                                       ("watch=%01", "#stage", "not a valid name"),
                                       ("player=%01", "#top", "not a valid name"),
                                       ("player=Ada&mode=%", "#top", "Ada has no ranked game"),
                                       ("mode=VERSUS", "#top", "No ratings yet")]:
            self.open(fragment)
            self.await_text(region, text)

    def test_a_bot_is_listed_labelled_drawn_live_and_ranked(self):
        self.open("view=bots")
        bot = self.start_bot("Tin", "--level", "expert", "--pps", "6")
        self.await_text("#games .who", "TinBot")
        self.await_text("#stage .who", "TinBot")
        first = self.wait(self.lit_cells)
        self.wait(self.lit_cells, lambda cells: cells and cells != first)
        self.wait(lambda: self.texts(".stat-lines dd"), lambda lines: lines and int(lines[0]) > 0)
        bot.terminate()
        self.await_text("#top .who", "TinBot")
        self.find(".views a").click()
        self.await_text("#top", "No games here yet")

    def test_a_finished_game_is_drawn_as_its_downloaded_replay_ends(self):
        self.page.execute_cdp_cmd("Browser.setDownloadBehavior",
                                  {"behavior": "allow", "downloadPath": str(self.folder)})
        ada = self.player("Ada").play()
        self.open("watch=ada")
        self.await_text("h1", "Ada")
        self.find(".permalink").click()
        self.await_count(".permalink", 0)
        self.await_count(".seat", 1)
        ada.act(1, 1, 1, DROP, 2, 2, 3, DROP).top_out()
        self.await_text(".overlay", "Game over")
        drawn = self.lit_cells()
        self.page.refresh()
        self.await_count(".get", 1)
        self.find(".get").click()
        [file] = self.wait(lambda: list(self.folder.glob("*.twreplay")))
        board = subprocess.check_output([BIN / "tenwide-cli", "replay", "check", file], text=True)
        rows = [row for row in board.splitlines() if len(row) == 10 and " " not in row][-20:]
        filled = {(x, 19 - y) for y, row in enumerate(rows) for x in range(10) if row[x] != "."}
        self.assertGreater(len(filled), 20)
        self.assertEqual(drawn, filled)

    def test_a_player_is_followed_from_game_to_game_and_hidden_while_paused(self):
        self.open("watch=Ada")
        self.await_text("#stage", "Ada is not playing")
        ada = self.player("Ada").play().act(DROP)
        self.wait(self.lit_cells)
        ada.pause()
        self.await_text(".overlay", "Paused")
        self.assertEqual(self.lit_cells(), set())
        ada.play("marathon")
        self.await_text(".title small", "Marathon")
        self.await_count(".overlay", 0)

    def test_a_name_shows_as_typed_and_the_top_8_updates_by_itself(self):
        self.open()
        self.player(MARKUP).play().top_out().play()
        self.player("a&b=c#d+%20").play().top_out()
        self.await_count("#top td.name", 2)
        self.assertCountEqual(self.texts("#top td.name"), [MARKUP, "a&b=c#d+%20"])
        self.await_text("#games bdi", MARKUP)
        self.page.find_element("link text", "a&b=c#d+%20").click()
        self.await_text("#top h3", "Best of a&b=c#d+%20")
        self.await_count("#top td.name", 1)
        self.find("#games a").click()
        self.await_text("h1", MARKUP)
        self.assertIn(MARKUP, self.page.title)
        self.assertEqual(self.texts("b"), [])

    def test_it_works_by_keyboard_and_keeps_the_focus_through_updates(self):
        players = [self.player(f"P{number}").play() for number in range(10)]
        self.open()
        self.tab_to(".modes a:nth-child(3)")
        self.press(Keys.ENTER)
        self.await_text(".modes [aria-current]", "Sprint")
        self.await_text(".pager", "1–8 of 10")
        self.tab_to("[data-turn='1']")
        self.press(Keys.SPACE)
        self.await_text(".pager", "9–10 of 10")
        self.tab_to("#games li:nth-child(2) a")
        name = self.texts(":focus bdi")[0]
        players[0].leave()
        self.await_text(".pager", "9–9 of 9")
        self.press(Keys.ENTER)
        self.await_text("h1", name)
        self.press(Keys.ESCAPE)
        self.await_count("[data-page=home]", 1)
        self.tab_to("#find-name")
        self.press("p3", Keys.ENTER)
        self.await_text("h1", "P3")

    def test_the_language_is_chosen_and_remembered(self):
        self.open()
        Select(self.find("#language")).select_by_value("zh-Hant")
        self.await_text("#rooms h2", "房間")
        Select(self.find("#language")).select_by_value("zh-Hans")
        self.page.refresh()
        self.await_text("#rooms p", "目前没有房间")
        self.assertEqual(self.find("html").get_attribute("lang"), "zh-Hans")

    def test_it_reconnects_and_goes_on_watching(self):
        self.open("watch=Ada")
        self.server.send_signal(signal.SIGTERM)
        self.server.wait()
        self.await_text("#status", "Reconnecting")
        self.assertTrue(self.find("#outage").is_displayed())
        self.start_server()
        self.player("Ada").play().act(DROP)
        self.wait(self.lit_cells)
        self.assertFalse(self.find("#outage").is_displayed())

    def test_a_room_of_100_is_watched_to_its_results(self):
        players = self.fill_room(100)
        self.await_count(".mini canvas", 100)
        self.await_text(".mini .who", "P1Bot")
        names = self.texts(".mini bdi")
        self.tab_to(".mini")
        self.press(Keys.RIGHT, Keys.RIGHT, Keys.ENTER)
        self.await_text("figcaption", names[2])
        self.resize(PHONE)
        self.assert_fits()
        for player in players[:40]:
            player.leave()
        self.await_text(".title small", "60 of 100 still in")
        for player in players[40:-1]:
            player.leave()
        self.await_count(".results tbody tr", 100)
        self.assertEqual(self.texts(".results td.name")[0], "P99")
        self.await_count(".get", 1)
        self.assert_fits()
        self.open()
        self.await_text("#rooms a", "Arena")

    def test_a_visit_takes_few_requests_and_a_second_fetches_no_file_again(self):
        def sizes():
            return self.page.execute_script(
                "return performance.getEntries().filter((entry) => 'transferSize' in entry)"
                ".map((entry) => entry.transferSize)")
        self.open()
        self.await_text("#top", "No games here yet")
        self.assertLessEqual(len(sizes()), 5)
        self.assertIn(sum(sizes()), range(10_000, 35_000))
        self.page.refresh()
        self.await_text("#top", "No games here yet")
        self.assertLess(sum(sizes()), 2000)

    def test_flagged_games_and_provisional_ratings_are_marked_and_explained(self):
        entry = {"rank": 1, "name": LONG_NAME, "bot": True, "score": 1500, "lines": 40, "time_ms": 9000,
                 "game_id": "a" * 24, "finished_at_ms": 0}
        self.resize((320, 568))
        for language, flagged, provisional in [("en", "Flagged", "Provisional"), ("zh-Hant", "已標記", "暫定"),
                                               ("zh-Hans", "已标记", "暂定")]:
            self.open()
            Select(self.find("#language")).select_by_value(language)
            self.await_count("#top .empty", 1)
            self.call("top.js", """(module, entries, language) => import('./language.js').then((texts) => {
                texts.chooseLanguage(language);
                const ruleset = {id: {}, summary: {translations: []}, columns: [1]};
                const modes = {current: () => [], revisionsOf: () => []};
                const board = Object.assign(new module.TopBoard(null, modes), {entries, ruleset});
                board.render(document.getElementById('top'));
            })""", [entry | {"flagged": True}, entry | {"bot": False, "provisional": True}], language)
            self.assertEqual(self.texts("#top td .tag"), [flagged, provisional])
            self.assertEqual(self.texts("#top .legend .tag"), [flagged, provisional])
            self.assert_fits()
            Select(self.find("#language")).select_by_value("en")

    def test_a_quick_room_is_named_for_what_it_is_and_says_when_it_lacks_an_opponent(self):
        self.open()
        self.player("Ada").quick_match()
        bo = self.player("Bo").quick_match()
        self.await_text("#games small", "Versus · Quick match")
        self.assertEqual(self.texts("#rooms bdi"), ["Quick match"])
        self.find("#rooms a").click()
        self.await_text("h1", "Quick match")
        bo.leave()
        self.await_text(".title small", "Waiting for an opponent")

    def test_it_fits_the_smallest_phone(self):
        self.resize((320, 568))
        self.fill_room(2)
        self.await_count(".seat", 2)
        self.assert_fits()
        self.player(LONG_NAME, bot=True).play("marathon").top_out().play("marathon")
        self.open("mode=marathon&view=bots")
        self.await_text("#top", LONG_NAME)
        self.await_text("#games", LONG_NAME)
        self.assert_fits()
        self.open("watch=" + LONG_NAME)
        self.await_text("h1", LONG_NAME)
        self.assert_fits()
