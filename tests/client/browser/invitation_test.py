"""A private server, from the first link on a phone to the page and the name's recovery."""

import subprocess

from game_rig import BIN, PHONE, GameTest


class InvitationTest(GameTest):
    def operate(self, *command):
        return subprocess.run([BIN / "tenwide-server", "--data", self.folder / "data", *command],
                              capture_output=True, text=True, check=True).stdout.split("\n")[0]

    def fill(self, field, text):
        self.script("arguments[0].focus(); arguments[0].select()", self.element(field))
        self.cdp("Input.insertText", text=text)

    def await_page_text(self, words):
        self.wait(lambda: self.script("return document.body.innerText"), lambda text: words in text)

    def test_a_stranger_is_invited_plays_reads_the_page_and_is_recovered(self):
        self.expected_errors = ["401"]
        config = self.folder / "tenwide.toml"
        config.write_text('name = "Chess club"\n[access]\nprivate = true\n')
        self.server.terminate()
        self.server.wait()
        self.start_server("--config", config)
        self.emulate(PHONE, touch=True)
        self.page.get(self.url("/"))
        self.await_page_text("Enter an invitation")
        self.script("document.querySelector('#refused a').click()")
        self.await_text("Only people who were invited")

        self.open("code=" + self.operate("invite", "--uses", "1"))
        self.await_text("You are invited to Chess club")
        self.wait(lambda: "code=" in self.fragment())
        self.page.refresh()
        self.fill("ask_name.name", "Straße")
        self.press("ask_name.go")
        self.press("first_run.continue")
        self.element("solo.menu")
        self.wait(lambda: "code=" not in self.fragment())

        self.page.get(self.url("/"))
        self.await_page_text("Straße")
        old = self.script("return localStorage['tenwide:/:secret.strasse']")
        self.open("code=" + self.operate("recover", "Straße"))
        self.await_text("This device can now play as Straße")
        self.assertNotIn(self.script("return localStorage['tenwide:/:secret.strasse']"), [old, None])
        self.open("watch=Bob")
        self.await_text("Waiting for")
