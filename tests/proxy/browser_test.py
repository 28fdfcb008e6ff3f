"""The page and the game in Chromium, over TLS and under a sub-path."""

import json

from game_rig import GameTest
from nginx_rig import Deployment


class SubPathInBrowser(GameTest):
    def start_server(self):
        self.site = self.enterContext(Deployment("sub-path.conf", 'unencrypted_browsers = "nowhere"'))
        self.site.start()

    def url(self, path):
        return self.site.link.rstrip("/") + path

    def fetch(self, path):
        return self.site.get(path.lstrip("/")).body

    def page_text(self):
        return self.script("return document.body.innerText")

    def test_a_visitor_finds_the_game_plays_it_and_is_on_the_page(self):
        self.cdp("Security.setIgnoreCertificateErrors", ignore=True)
        self.page.get(self.url("#view=players"))
        self.wait(lambda: f"tenwide --connect {self.site.link}" in self.page_text())
        self.assertEqual(self.page.current_url, self.url("/#view=players"))
        self.wait(lambda: self.script("return document.getElementById('play')")).click()
        self.element("ask_name.name").send_keys("Ada\n")
        self.element("first_run.continue").click()
        self.wait(lambda: self.api("games"))
        self.assertEqual([one["name"] for one in json.loads(self.site.operate("who", "--json"))], ["Ada"])
        row = self.play_to_the_end(lambda: self.key("Space"))
        self.assertEqual(row["name"], "Ada")

        self.page.get(self.url("/"))
        self.wait(lambda: "Ada" in self.page_text())
        targets = self.script("return [...document.links].map((link) => link.href)")
        self.assertIn(self.url("/api/replays/" + row["game_id"]), targets)
        self.assertEqual([target for target in targets if not target.startswith(self.site.link)], [])

        self.page.get(self.url("/play/"))
        self.element("recovery.make")  # Offered to a name that this browser keeps.
