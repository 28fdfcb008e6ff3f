"""The page of a private server, and what the operator announces."""

import subprocess

from rig import BIN, PHONE, SECRET, PageTest

MARKUP = "<b>x</b>"


class Private(PageTest):
    def restart(self, configuration):
        self.server.terminate()
        self.server.wait()
        (self.folder / "tenwide.toml").write_text(configuration)
        self.start_server("--config", self.folder / "tenwide.toml")

    def operate(self, *command):
        subprocess.run([BIN / "tenwide-server", "--data", self.folder / "data", *command], check=True,
                       capture_output=True)

    def keep(self, name, secret):
        self.page.execute_script("""localStorage['tenwide:/:setting.name'] = arguments[0];
            localStorage['tenwide:/:secret.' + arguments[0].toLowerCase()] = arguments[1]""", name, secret)

    def visible_text(self):
        return self.page.execute_script("return document.body.innerText")

    def test_a_stranger_sees_only_a_request_for_an_invitation_and_a_member_even_gets_replays(self):
        self.expected_errors = ["401"]
        self.player("小明 B.").play().top_out()
        self.open()
        self.await_text("#top", "小明 B.")
        self.restart('name = "Chess club"\nmotd = "Be kind"\n[access]\nprivate = true\n')
        self.keep("小明 B.", "a secret that is wrong")
        self.await_text("#refused", "Enter an invitation")
        self.assertNotRegex(self.visible_text(), "小明|Chess club|Be kind|Trying again")

        self.keep("小明 B.", SECRET.decode())
        self.wait(self.visible_text, lambda text: "小明" in text and "Be kind" in text)
        self.page.execute_cdp_cmd("Browser.setDownloadBehavior",
                                  {"behavior": "allow", "downloadPath": str(self.folder)})
        self.find("#top .download").click()
        [replay] = self.wait(lambda: list(self.folder.glob("*.twreplay")))
        subprocess.run([BIN / "tenwide-cli", "replay", "check", replay], check=True, capture_output=True)

    def test_a_name_is_sent_only_to_a_server_that_asks_for_it_and_may_have_it(self):
        self.open()
        self.keep("Ada", SECRET.decode())
        for status, takes_names, wanted in [(200, True, 0), (401, False, 0), (401, True, 1)]:
            sent = self.call("api.js", """async ({getServer}, status, takes_names) => {
                const [names, real] = [[], fetch];
                window.fetch = async (url, {headers}) => {
                  if (headers.Authorization) names.push(headers.Authorization);
                  return Response.json({takes_names}, {status});
                };
                await getServer();
                window.fetch = real;
                return names;
            }""", status, takes_names)
            self.assertEqual(sent, [f"Bearer {SECRET.hex()}.Ada"] * wanted)

    def test_announcements_are_shown_as_text_as_they_come_and_a_banned_address_is_told(self):
        self.expected_errors = ["403"]
        self.restart(f'motd = "{MARKUP} today"\n')
        self.resize(PHONE)
        self.open()
        self.await_text("#notices", MARKUP + " today")
        self.operate("say", MARKUP + "W" * 150)
        self.await_text("#notices", MARKUP + "WWW")
        self.assert_fits()
        self.operate("ban", "--address", "127.0.0.1", "--reason", "flooding")
        self.await_text("#refused", "Your address is banned")

    def test_a_drain_is_shown(self):
        self.answer(server={"name": "Tenwide", "browser_game": True, "draining": True})
        self.open()
        self.await_text("#notices", "about to stop")
