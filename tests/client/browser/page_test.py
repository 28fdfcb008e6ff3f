"""The game as a web page: its history, its text fields, its storage and its canvas."""

import subprocess

from game_rig import BIN, CTRL, PHONE, GameTest


class PageTest(GameTest):
    def test_back_goes_back_in_the_game_and_leaves_from_the_title(self):
        self.open_title()
        self.element("title.settings").click()
        self.element("settings.back")
        self.page.back()
        self.element("title.about").click()
        self.element("about.back").click()
        self.wait(lambda: self.script("return history.state") == "outer")
        self.page.back()
        self.wait(lambda: self.page.current_url == "about:blank")

    def test_back_pauses_a_game_and_then_goes_on_with_it(self):
        self.start_game()
        for paused in [True, False]:
            self.wait(lambda: self.script("return history.state") == "inner")
            self.page.back()
            self.await_paused(paused)

    def test_an_invitation_has_the_servers_public_name_and_only_then_is_the_qr_library_fetched(self):
        identity = self.folder / "public.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=games.test",
                        "-addext", "subjectAltName=DNS:games.test", "-keyout", identity, "-out", identity],
                       check=True, capture_output=True)
        self.server.terminate()
        self.server.wait()
        self.start_server("--certificate", identity)
        bot = self.enterContext(subprocess.Popen(
            [BIN / "tenwide-cli", "bot", "--name", "Robo", "--room", "Den", "--connect", self.url("/")],
            env={"HOME": str(self.folder)}, stderr=subprocess.DEVNULL))
        self.addCleanup(bot.kill)
        self.wait(lambda: self.api("rooms"))
        self.open("room=Den&watch=")
        self.element("Invite")
        self.assertEqual(self.script("return typeof qrcode"), "undefined")
        self.press("Invite")
        self.await_text("A QR code of the link")
        self.assertIn(f"https://games.test:{self.port}/play#room=Den", self.labels().values())

    def test_a_code_leaves_the_address_and_a_new_fragment_is_followed(self):
        self.open("lang=zh-Hant&code=ABCDE-FGHJK")
        self.wait(self.labels)
        self.assertNotIn("ABCDE", self.page.current_url)
        self.assertEqual(self.script("return document.documentElement.lang"), "zh-Hant")
        self.script("location.hash = 'lang=en&watch=Grace'")
        self.await_text("Grace")
        self.assertIn("watch=Grace", self.fragment())
        self.wait(lambda: self.script("return document.documentElement.lang") == "en")

    def test_chinese_is_composed_in_a_real_input(self):
        self.emulate(PHONE, touch=True)
        self.open()
        self.tap("ask_name.name")
        field = self.element("ask_name.name")
        self.wait(lambda: self.page.switch_to.active_element == field)
        self.assertEqual((field.tag_name, field.accessible_name), ("input", "Your name"))
        self.assertGreaterEqual(float(field.value_of_css_property("font-size").removesuffix("px")), 16)
        # The unfinished text is longer than a name may be.
        for unfinished in ["xiao", "xiao ming xiao ming xiao ming"]:
            self.cdp("Input.imeSetComposition", text=unfinished, selectionStart=4, selectionEnd=4)
            self.assertEqual(field.get_property("value"), unfinished)
        self.cdp("Input.insertText", text="小明")
        self.assertEqual(field.get_property("value"), "小明")
        self.key("Enter")
        self.tap("first_run.continue")
        self.assertEqual(self.wait(lambda: self.api("games"))[0]["name"], "小明")

    def test_the_focus_follows_the_keys_and_the_game_follows_the_focus(self):
        self.open_title()

        def focused():
            return self.script("return document.activeElement.dataset.id")
        self.wait(lambda: focused() == "title.play")
        self.key("Tab")
        self.wait(lambda: focused() == "title.modes")
        self.script("arguments[0].focus()", self.element("title.about"))
        self.key("Enter")
        self.element("about.back")

    def test_music_is_queued_without_seams_and_stops_while_the_page_is_hidden(self):
        self.before_each_page("""window.parts = [];
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (when) {
              if (when) parts.push([Math.round(when * this.context.sampleRate), this.buffer.length]);
              start.call(this, when);
            };""")

        def parts():
            return self.script("return parts")

        def hide(hidden):
            return self.script("""Object.defineProperty(document, 'hidden',
                                                       {value: arguments[0], configurable: true});
                document.dispatchEvent(new Event('visibilitychange'));
                return parts.length""", hidden)
        self.open_title()
        self.key("Tab")
        self.wait(parts, lambda seen: sum(a[0] + a[1] == b[0] for a, b in zip(seen, seen[1:])) > 12)
        before = hide(True)
        self.press("title.about")
        self.element("about.back")
        self.assertEqual(hide(True), before)
        hide(False)
        self.key("Tab")
        self.wait(lambda: len(parts()) > before)

    def flip_switch(self, label):
        self.press("title.settings")
        before = self.element(label).get_attribute("aria-checked")
        self.press(label)
        self.press("settings.back")
        return before

    def test_two_tabs_keep_each_others_settings(self):
        self.open_title()
        first_tab = self.page.current_window_handle
        self.page.switch_to.new_window("tab")
        try:
            self.open_title()
            self.assertEqual(self.flip_switch("Ghost piece"), "true")
        finally:
            self.page.close()
            self.page.switch_to.window(first_tab)
        self.assertEqual(self.flip_switch("Reduced motion"), "false")
        self.open_title()
        self.assertEqual(self.flip_switch("Ghost piece"), "false")
        self.assertEqual(self.flip_switch("Reduced motion"), "true")

    def test_refused_storage_gives_a_warning_and_a_game(self):
        self.before_each_page("Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})")
        self.open("name=Ada&mode=classic")
        announcer = self.page.find_element("id", "announcer")
        self.wait(lambda: announcer.get_property("textContent"), lambda text: "will not store" in text)
        self.wait(lambda: self.api("games"))

    def test_the_canvas_has_the_screens_pixels_and_rests_when_nothing_changes(self):
        self.open_title()
        self.press("title.about")
        for size, ratio, pixels in [((360, 640), 1.5, [540, 960]), ((640, 360), 1, [640, 360])]:
            self.emulate(size, ratio=ratio)
            self.wait(lambda: self.script("return [canvas.width, canvas.height]") == pixels)
        count_draws = """const done = arguments[0];
            let [frames, draws] = [0, 0];
            canvas.getContext('webgl').drawArrays = () => ++draws;
            const count = () => ++frames < 20 ? requestAnimationFrame(count) : done(draws);
            count();"""
        self.wait(lambda: self.page.execute_async_script(count_draws), lambda draws: draws == 0)

    def test_a_frame_tells_its_parent_what_it_shows_and_adds_no_history(self):
        self.page.get(self.url("/"))
        entries = self.script("""window.links = [];
            addEventListener('message', (event) => links.push(event.data.link));
            const frame = Object.assign(document.createElement('iframe'), {src: 'play#watch=Ada&embed=1'});
            document.body.prepend(frame);
            return history.length""")
        self.wait(lambda: self.script("return links.some((link) => link.includes('watch=Ada'))"))
        self.script("frames[0].location.replace('play#watch=Grace&embed=1')")
        self.wait(lambda: self.script("return links.some((link) => link.includes('watch=Grace'))"))
        self.assertEqual(self.script("return history.length"), entries)

    def test_full_screen_follows_its_switch_and_the_switch_follows_the_browser(self):
        self.open_title()
        self.press("title.settings")
        switch = self.element("settings.full_screen")
        switch.click()
        self.wait(lambda: self.script("return document.fullscreenElement !== null"))
        self.assertEqual(switch.get_attribute("aria-checked"), "true")
        self.script("document.exitFullscreen()")
        self.wait(lambda: switch.get_attribute("aria-checked") == "false")

    def test_an_address_that_the_browser_refuses_for_now_is_set_later(self):
        self.open_title()
        self.script("""history.pushState = () => {
                         delete history.pushState;
                         throw new DOMException('too often', 'SecurityError');
                       }""")
        self.press("title.about")
        self.wait(lambda: self.script("return history.state") == "inner")
        self.assertEqual(self.script("return document.body.className"), "running")

    def test_a_rooms_code_is_copied_without_the_clipboard_api_and_pasted_into_the_chat(self):
        self.before_each_page("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
        self.open_title()
        for name in ["title.rooms", "lobby.create", "create_room.by_code", "create_room.create",
                     "first_run.continue"]:
            self.press(name)
        self.element("room.code").click()
        code = self.labels()["room.code"].split()[-1]
        self.key("KeyT")
        field = self.element("room.message")
        self.wait(lambda: self.page.switch_to.active_element == field)
        self.cdp("Input.dispatchKeyEvent", type="keyDown", key="v", code="KeyV", modifiers=CTRL,
                 commands=["paste"])
        self.assertIn(code, field.get_property("value"))
