"""The page shows the top 8 of whatever modes the server names, as their rulesets say."""

from selenium.webdriver.support.select import Select

from rig import PHONE, SITE, PageTest

ENTRY = {"rank": 1, "name": "W" * 20, "bot": False, "score": 1234, "lines": 25, "time_ms": 61000,
         "game_id": "a" * 24, "finished_at": "2026-01-31T00:00:00Z", "flagged": False, "provisional": False,
         "replay": True}


def mode(key, **others):
    return {"mode": key, "revision": 1, "current": True, "title": key, "summary": "", "titles": {},
            "summaries": {}, "ranked_by": "score", "columns": ["score"]} | others


class BuiltInModes(PageTest):
    def test_the_pages_code_names_no_mode(self):
        self.open()
        keys = [link.get_attribute("href").split("mode=")[1]
                for link in self.page.find_elements("css selector", ".modes a")]
        self.assertLessEqual({"classic", "marathon", "sprint", "ultra", "dig", "versus"}, set(keys))
        for file in SITE.iterdir():
            self.assertNotRegex(file.read_text(), f"(?i)['\"]({'|'.join(keys)})['\"]", file.name)

    def test_a_link_names_a_mode_by_its_key_or_is_told_that_there_is_none(self):
        for fragment, title in [("", "Classic"), ("mode=marathon&player=Ada", "Marathon"),
                                ("mode=sprint&view=players", "Sprint"), ("mode=Versus", "Versus"),
                                ("mode=dig@1", "Dig")]:
            self.open(fragment)
            self.await_text(".modes [aria-current]", title)
            self.await_text("#top .empty", "Ada has no" if "Ada" in fragment else "yet")
        for unknown in ["unheard-of", "dig@77"]:
            self.open("mode=" + unknown)
            self.await_text("#top .empty", f"no mode called “{unknown}”")
            self.assertEqual(self.texts(".modes [aria-current]"), [])

    def test_a_mode_is_listed_and_ranked_in_the_readers_language(self):
        self.without_the_game()
        ada = self.player("Ada").play("ultra")
        self.open("mode=ultra")
        self.await_text(".summary", "Two minutes to score all you can.")
        self.await_text("#games small", "Ultra")
        ada.top_out()
        self.await_text("#top td.name", "Ada")
        self.assertEqual(self.texts("#top th"), ["Rank", "Name", "Score", "Lines", "Date", "Replay"])
        Select(self.find("#language")).select_by_value("zh-Hant")
        self.await_text(".modes [aria-current]", "限時")
        self.await_text(".summary", "兩分鐘")


class OtherModes(PageTest):
    """The page is given the answers of a server with other modes and other games."""

    def test_each_revision_has_its_own_top_8_with_the_columns_that_the_page_knows(self):
        self.answer(top=[ENTRY], modes=[
            mode("zen", current=False),
            mode("zen", revision=2, ranked_by="time", columns=["unknown", "time"])])
        self.open()
        self.assertEqual(self.texts(".modes a"), ["zen"])
        self.assertEqual(self.texts("#top :is(.figure, .detail)"), ["Time", "1:01.000"])
        self.page.find_element("link text", "Revision 1").click()
        self.wait(lambda: self.texts("#top :is(.figure, .detail)"), lambda seen: seen == ["Score", "1,234"])
        self.assertEqual(self.fragment(), "mode=zen@1")

    def test_flagged_games_and_provisional_ratings_are_marked_and_explained(self):
        self.resize((320, 568))
        self.answer(top=[ENTRY | {"bot": True, "flagged": True}, ENTRY | {"provisional": True}])
        self.open()
        for language, marks in [("en", ["Flagged", "Provisional"]), ("zh-Hant", ["已標記", "暫定"]),
                                ("zh-Hans", ["已标记", "暂定"])]:
            Select(self.find("#language")).select_by_value(language)
            self.assertEqual(self.texts("#top td .tag"), marks)
            self.assertEqual(self.texts("#top .legend .tag"), marks)
            self.assert_fits()

    def test_many_modes_take_even_rows_on_a_phone(self):
        self.resize(PHONE)
        titles = ["Classic", "Marathon", "Sprint", "Ultra", "Dig", "Versus", "Sprint 20"]
        for count, wanted in [(4, [4]), (6, [3, 3]), (7, [4, 3])]:
            self.answer(top=[ENTRY], modes=[mode(title) for title in titles[:count]])
            self.open()
            tops = [tab.rect["y"] for tab in self.page.find_elements("css selector", ".modes a")]
            self.assertEqual([tops.count(top) for top in sorted(set(tops))], wanted)
            self.assert_fits()
