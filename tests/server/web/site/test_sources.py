"""The page's tables against what they mirror: the game's palette, and the three languages."""

import re

from rig import ROOT, SITE, PageTest


class Sources(PageTest):
    def setUp(self):
        super().setUp()
        self.open()

    def test_the_page_gets_the_translations_that_it_uses_and_no_others(self):
        sources = "".join(file.read_text() for file in SITE.glob("*.js")).replace("\\'", "\0")
        used = {text.replace("\0", "'") for text in re.findall(r"\btr\(\s*'(.*?)'", sources)}
        for language in ["zh-Hant", "zh-Hans"]:
            texts = self.call("catalogues.js", "(module, tag) => module.CATALOGUES[tag].texts", language)
            self.assertEqual(texts.keys(), used)
            for english, [chinese] in texts.items():
                self.assertRegex(chinese, "[\u4e00-\u9fff]", english)
                self.assertEqual(chinese.count("{"), english.count("{"), english)

    def test_a_value_is_never_taken_for_a_placeholder(self):
        self.assertEqual(self.call("language.js", "({tr}) => tr('{} and {}', '{}', 1000)"), "{} and 1,000")

    def test_the_browsers_language_is_matched(self):
        for tags, wanted in [(["zh-TW"], "zh-Hant"), (["zh-HK"], "zh-Hant"), (["fr", "zh"], "zh-Hans"),
                             (["zh-Hans-HK"], "zh-Hans"), (["en-GB", "zh"], "en"), (["de"], "en")]:
            chosen = self.call("language.js", "(module, tags) => module.closestLanguage(tags)", tags)
            self.assertEqual(chosen, wanted)

    def test_the_colours_are_the_games(self):
        theme = set(re.findall(r"rgb\(0x(\w{6})\)", (ROOT / "client/ui/theme.hpp").read_text().lower()))
        used = re.findall(r"--[\w-]+: #(\w{6});", (SITE / "page.css").read_text())
        self.assertGreater(len(used), 10)
        self.assertLessEqual(set(used), theme)
