"""The page shows whatever modes the server names, as their rulesets say."""

from selenium.webdriver.support.select import Select

from rig import DROP, PHONE, SITE, PageTest, server_frame

# A mode from a later release: 99 is a ranking, a rotation, a statistic or an ending that the page lacks.
LATER_MODE = """id {key: "zen" revision: 2} ranking: 99 mechanics {rotation: 99 previews: 30}
    title {english: "Zen" translations {language: "zh-Hans" text: "禅"}} summary {english: "No hurry."}
    lines_per_level: 10 ms_per_level: 30000 goal {lines: 500}
    statistics: [99, STATISTIC_LEVEL, STATISTIC_RATING, STATISTIC_LINES, STATISTIC_SPEED]
    columns: [STATISTIC_LEVEL, 99, STATISTIC_SPEED, STATISTIC_TIME]"""
OLD_REVISION = 'id {key: "zen" revision: 1} title {english: "Old zen"} columns: STATISTIC_SCORE'


class BuiltInModes(PageTest):
    def statistics(self):
        return dict(zip(self.texts(".stats dt"), self.texts(".stats dd")))

    def test_the_pages_code_names_no_mode(self):
        self.open()
        keys = [link.get_attribute("href").split("mode=")[1]
                for link in self.page.find_elements("css selector", ".modes a")]
        self.assertLessEqual({"classic", "marathon", "sprint", "ultra", "dig", "versus"}, set(keys))
        for file in SITE.iterdir():
            self.assertNotRegex(file.read_text(), f"(?i)['\"]({'|'.join(keys)})['\"]", file.name)

    def test_a_link_names_a_mode_by_its_key(self):
        for fragment, title in [("", "Classic"), ("mode=marathon&player=Ada", "Marathon"),
                                ("mode=sprint&view=players", "Sprint"), ("mode=Versus", "Versus"),
                                ("mode=dig@77", "Dig"), ("mode=unheard-of", "Classic")]:
            self.open(fragment)
            self.await_text(".modes [aria-current]", title)
            self.await_text("#top .empty", "Ada has no" if "Ada" in fragment else "yet")

    def test_a_mode_is_listed_watched_and_ranked_in_the_readers_language(self):
        self.resize(PHONE)
        ada = self.player("Ada").play("ultra").act(DROP)
        self.open("mode=ultra")
        self.await_text(".summary", "Two minutes to score all you can.")
        self.await_text("#games small", "Ultra")
        self.await_count(".stat-hold", 1)
        self.await_text(".stat-time_left dd", "1:")
        self.assertEqual(list(self.statistics()), ["Score", "Time left", "Lines", "Pieces/s"])
        self.assert_fits()
        Select(self.find("#language")).select_by_value("zh-Hant")
        self.await_text(".modes [aria-current]", "限時")
        self.await_text(".summary", "兩分鐘")
        Select(self.find("#language")).select_by_value("en")
        ada.top_out()
        self.await_text("#top td.name", "Ada")
        self.assertEqual(self.texts("#top th"), ["Rank", "Name", "Score", "Lines", "Date", "Replay"])

    def test_a_watcher_sees_what_is_left_of_the_goal(self):
        ada = self.player("Ada").play("dig")
        self.open("watch=Ada")
        self.await_text(".stat-rows_left dd", "10")
        ada.play("sprint")
        self.await_text(".stat-lines dd", "0/40")
        ada.top_out()
        self.await_text(".overlay", "Game over")
        self.assertRegex(self.statistics()["Time"], r"^0:\d\d\.\d{3}$")
        ada.play("classic")
        self.await_text(".title small", "Classic")
        self.await_count(".stat-hold", 0)


class LaterModes(PageTest):
    """The page's socket is replaced by one that the test speaks through, as a later server would."""

    def setUp(self):
        super().setUp()
        script = self.page.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": """
            window.WebSocket = class { constructor() { window.testSocket = this; } send() {} close() {} };
        """})
        self.addCleanup(self.page.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", script)

    def receive(self, *texts):
        self.page.execute_script("testSocket.onmessage({data: Uint8Array.from(arguments[0])})",
                                 list(b"".join(map(server_frame, texts))))

    def welcome(self, fragment, *modes):
        self.page.get(f"http://127.0.0.1:{self.port}/#{fragment}")
        self.receive("welcome {%s}" % " ".join("modes {%s}" % mode for mode in modes))

    def test_each_revision_has_its_own_top_8_with_the_columns_that_the_page_knows(self):
        def top(revision):
            return """top {mode_id {key: "zen" revision: %d}
                entries {name: "R%d" score: 1234 lines: 25 time_ms: 61000}}""" % (revision, revision)
        self.welcome("", OLD_REVISION, LATER_MODE)
        self.receive(top(2), top(1))
        self.assertEqual(self.texts(".modes a"), ["Zen"])
        self.assertEqual(self.texts("#top :is(.name, .figure, .detail)"),
                         ["Name", "Level", "Time", "R2", "5", "1:01"])
        self.page.find_element("link text", "Revision 1").click()
        self.await_text("#top .empty", "Loading")
        self.receive(top(1), top(2))
        self.assertEqual(self.texts("#top :is(.name, .figure, .detail)"), ["Name", "Score", "R1", "1,234"])
        for language, title in [("zh-Hans", "禅"), ("zh-Hant", "Zen")]:
            Select(self.find("#language")).select_by_value(language)
            self.assertEqual(self.texts(".modes a"), [title])

    def test_unknown_values_are_left_out_of_a_game_and_of_the_lists(self):
        self.welcome("watch=Ada", LATER_MODE)
        self.receive("left {}", 'table {game_id: "a" seats {name: "Ada"} ruleset {%s}}' % LATER_MODE,
                     "snapshot {lines: 480 locks: 30 time_ms: 20000 ending: 99}",
                     'rooms {entries {name: "Hut" phase: 99 mode_id {key: "zen" revision: 2}} total: 1}',
                     'games {entries {name: "Ada" mode_id {key: "unlisted"}} total: 1}')
        self.await_text(".overlay", "Game over")
        self.assertEqual(self.texts(".stats div"), ["Level15", "Lines480/500", "Pieces/s1.50"])
        self.assertEqual(self.texts(".rows .about small"), ["Game", "Zen"])

    def test_many_modes_take_even_rows_on_a_phone(self):
        self.resize(PHONE)
        titles = ["Classic", "Marathon", "Sprint", "Ultra", "Dig", "Versus", "Sprint 20"]
        for count, wanted in [(4, [4]), (6, [3, 3]), (7, [4, 3])]:
            self.welcome("", *[f'id {{key: "m{at}"}} title {{english: "{title}"}}'
                               for at, title in enumerate(titles[:count])])
            tops = [tab.rect["y"] for tab in self.page.find_elements("css selector", ".modes a")]
            self.assertEqual([tops.count(top) for top in sorted(set(tops))], wanted)
            self.assert_fits()
