"""A page that cannot run the game says why."""

import http.server
import mimetypes
import threading

from game_rig import GameTest


class FailureTest(GameTest):
    def setUp(self):
        super().setUp()
        self.expected_errors = [""]

    def await_failure(self, words):
        self.wait(lambda: self.page.find_element("id", "cover").text, lambda text: words in text)

    def open_with(self, changed):
        """Opens the game from a server on which some files are different, or missing if they are None."""
        fetch = self.fetch

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                body = changed[self.path] if self.path in changed else fetch(self.path)
                self.send_response(404 if body is None else 200)
                self.send_header("Content-Type", mimetypes.guess_type(self.path)[0] or "text/html")
                self.end_headers()
                self.wfile.write(body or b"")

            def log_message(self, *_):
                pass

        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(server.shutdown)
        self.page.get(f"http://127.0.0.1:{server.server_port}/play")

    def test_no_javascript(self):
        self.cdp("Emulation.setScriptExecutionDisabled", value=True)
        self.addCleanup(self.cdp, "Emulation.setScriptExecutionDisabled", value=False)
        self.open()
        self.await_failure("needs JavaScript")

    def test_no_webassembly_in_each_language(self):
        self.before_each_page("delete window.WebAssembly")
        for tag, words in [("en", "has no WebAssembly"), ("zh-TW", "不支援"), ("zh-Hans", "不支持")]:
            self.open(f"lang={tag}")
            self.await_failure(words)

    def test_no_webgl(self):
        self.before_each_page("HTMLCanvasElement.prototype.getContext = () => null")
        self.open()
        self.await_failure("has no WebGL")

    def test_files_that_the_browser_cannot_parse(self):
        for path in ["/play.js", "/play.wasm"]:
            with self.subTest(path):
                self.open_with({path: b"newer syntax"})
                self.await_failure("too old")

    def test_failed_downloads(self):
        for path in ["/play.js", "/play.css", "/play.wasm"]:
            with self.subTest(path):
                self.open_with({path: None})
                self.await_failure("could not be downloaded")

    def test_a_failed_download_of_the_visitors_language(self):
        self.before_each_page("Object.defineProperty(navigator, 'languages', {value: ['zh-CN']})")
        self.open_with({"/play-zh-Hans.mo": None})
        self.await_failure("play-zh-Hans.mo: HTTP 404")

    def test_an_error_during_a_game_leaves_it_paused_on_the_server(self):
        self.start_game()
        self.await_paused(False)
        self.script("canvas.getContext('webgl').drawArrays = () => { throw new WebAssembly.RuntimeError(); }")
        self.await_failure("has stopped")
        self.await_paused(True)
        self.page.find_element("id", "retry").click()
        self.wait(self.labels)
