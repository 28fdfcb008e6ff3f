"""Playing, and keeping a game through whatever happens to its page."""

from game_rig import CTRL, PHONE, GameTest


class PlayTest(GameTest):
    def test_a_game_by_keyboard_is_ranked_and_its_replay_downloads_and_opens(self):
        self.open()
        self.element("ask_name.name").send_keys("Ada\n")
        self.element("first_run.continue").click()
        self.wait(lambda: self.api("games"))
        row = self.play_to_the_end(lambda: self.key("Space"))
        self.assertEqual(row["name"], "Ada")

        self.cdp("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.element("Back").click()
        self.element("Leaderboard").click()
        self.element("leaderboard.entry").click()
        self.element("replay.save").click()
        file = self.folder / f"{row['game_id']}.twreplay"
        self.wait(file.exists)
        self.assertEqual(file.read_bytes(), self.fetch(f"/api/replays/{row['game_id']}"))

        self.open()
        self.element("Not now").click()  # The offer of a recovery code.
        self.element("title.replays").click()
        self.cdp("Page.setInterceptFileChooserDialog", enabled=True)
        self.addCleanup(self.cdp, "Page.setInterceptFileChooserDialog", enabled=False)
        self.element("replay_picker.pick").click()
        self.page.find_element("id", "picker").send_keys(str(file))
        self.element("replay.toggle")
        self.await_text("Ada")

    def test_a_game_by_touch_is_ranked_and_moves_nothing_else(self):
        self.emulate(PHONE, touch=True)
        self.open("name=Ada&mode=classic")
        self.tap("first_run.continue")
        self.wait(lambda: self.api("games"))
        # Without these flicks, the field would take longer to fill than the test waits.
        row = self.play_to_the_end(lambda: self.stroke((180, 60), (180, 140), (180, 260)))
        self.assertEqual(row["name"], "Ada")
        moved = self.script("return [scrollY, visualViewport.scale, String(getSelection())]")
        self.assertEqual(moved, [0, 1, ""])

    def test_a_reloaded_page_resumes_its_game(self):
        self.start_game()
        game = self.await_paused(False)
        self.page.refresh()
        self.await_paused(True)
        self.assertEqual(self.continue_game()["game_id"], game["game_id"])

    def test_a_hidden_tab_pauses_and_keeps_its_game(self):
        self.start_game()
        game = self.await_paused(False)
        own_tab = self.page.current_window_handle
        self.script("addEventListener('visibilitychange', () => window.wasHidden ||= document.hidden)")
        self.page.switch_to.new_window("tab")
        try:
            self.await_paused(True)
        finally:
            self.page.close()
            self.page.switch_to.window(own_tab)
        self.assertTrue(self.script("return window.wasHidden"))
        self.assertEqual(self.continue_game()["game_id"], game["game_id"])

    def test_a_page_that_was_left_and_gone_back_to_resumes_its_game(self):
        self.start_game()
        self.script("window.kept = true")
        self.page.get(self.url("/healthz"))
        self.await_paused(True)
        self.page.back()
        self.assertTrue(self.script("return window.kept"))
        self.expected_errors = ["favicon.ico", "Page entered Back-Forward Cache"]
        self.continue_game()

    def test_a_lost_graphics_context_pauses_and_is_drawn_again(self):
        self.start_game()
        self.await_paused(False)
        self.script("""window.loss = canvas.getContext('webgl').getExtension('WEBGL_lose_context');
                       loss.loseContext()""")
        self.await_paused(True)
        self.element("Continue")
        self.script("""const gl = canvas.getContext('webgl');
            gl.drawArrays = (...values) => {
              WebGLRenderingContext.prototype.drawArrays.apply(gl, values);
              const pixels = new Uint8Array(4 * canvas.width * canvas.height);
              gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
              window.colours = new Set(new Uint32Array(pixels.buffer)).size;
            };
            loss.restoreContext()""")
        self.wait(lambda: self.script("return window.colours > 50"))

    def test_the_browser_keeps_its_shortcuts(self):
        self.start_game()
        self.script("""window.taken = [];
                       addEventListener('keydown', (event) => taken.push(event.defaultPrevented))""")
        self.key("Space")
        # Ctrl and C are moves. R restarts, which is none.
        self.cdp("Input.dispatchKeyEvent", type="keyDown", code="ControlLeft", key="Control", modifiers=CTRL)
        self.key("KeyC", modifiers=CTRL)
        self.key("KeyR", modifiers=CTRL)
        self.assertEqual(self.script("return taken"), [True, True, True, False])

    def test_a_gamepad_works_the_menus(self):
        self.open_title()
        self.script("""window.pad = {mapping: 'standard', axes: [0, 0], buttons: [{pressed: true}]};
                       navigator.getGamepads = () => [null, pad];
                       dispatchEvent(new Event('gamepadconnected'))""")
        self.element("first_run.continue")

    def test_a_lock_is_heard_once_a_key_has_been_pressed(self):
        self.start_game()
        self.script("""AudioBufferSourceNode.prototype.start = function() {
                         window.loudest = Math.max(...this.buffer.getChannelData(0));
                       }""")
        loudest = self.wait(lambda: self.key("Space") or self.script("return window.loudest"))
        self.assertTrue(0.01 < loudest <= 1, loudest)

    def test_a_game_goes_on_after_its_link_has_dropped(self):
        self.start_game()
        game = self.await_paused(False)
        self.expected_errors = ["WebSocket connection to"]
        self.server.terminate()
        self.server.wait()
        self.start_server()
        self.script("dispatchEvent(new Event('online'))")
        self.assertEqual(self.continue_game()["game_id"], game["game_id"])
