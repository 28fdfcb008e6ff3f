"""A language's catalogue is downloaded only when that language is used."""

from game_rig import GameTest

SETTINGS = {"en": "Settings", "zh-Hant": "設定", "zh-Hans": "设置"}


class LanguageTest(GameTest):
    def catalogues(self):
        names = self.script("return performance.getEntriesByType('resource').map((entry) => entry.name)")
        return [name.rsplit("/", 1)[1] for name in names if name.endswith(".mo")]

    def open_settings(self):
        self.open_title()
        self.press("title.settings")

    def test_a_link_starts_in_its_language(self):
        for tag in ["zh-Hant", "zh-Hans"]:
            with self.subTest(tag):
                self.open(f"name=Ada&lang={tag}")
                self.element("title.settings")
                self.assertEqual(self.labels()["title.settings"], SETTINGS[tag])
                self.assertEqual(self.catalogues(), [f"play-{tag}.mo"])

    def test_the_games_own_modes_have_it_until_the_server_has_sent_its_own(self):
        self.before_each_page("window.WebSocket = class extends EventTarget { close() {} }")
        self.open("lang=zh-Hant")
        self.press("ask_name.back")
        self.element("title.play")
        self.assertIn("經典", self.labels()["title.play"])

    def test_the_settings_change_it_and_the_next_visit_starts_in_it(self):
        self.open_settings()
        self.assertEqual(self.catalogues(), [])
        for choice, tag in [(2, "zh-Hant"), (1, "en"), (3, "zh-Hans")]:
            self.press(f"settings.language/{choice}")
            self.await_text(SETTINGS[tag])
        self.assertEqual(self.catalogues(), ["play-zh-Hant.mo", "play-zh-Hans.mo"])
        self.press("settings.back")
        self.element("title.settings")
        self.open_title()
        self.assertEqual(self.labels()["title.settings"], SETTINGS["zh-Hans"])
        self.assertEqual(self.catalogues(), ["play-zh-Hans.mo"])

    def test_a_failed_download_is_tried_again(self):
        self.before_each_page("""const realFetch = fetch;
            window.fetch = (name) => name.endsWith('.mo') && !window.refused
                ? Promise.reject(window.refused = new TypeError()) : realFetch(name)""")
        self.open_settings()
        self.press("settings.language/3")
        self.wait(lambda: self.script("return Boolean(window.refused)"))
        self.assertTrue(self.shows(SETTINGS["en"]))
        self.await_text(SETTINGS["zh-Hans"])
