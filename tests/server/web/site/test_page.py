"""The home page as a visitor uses it."""

import signal
import subprocess

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from rig import BIN, PHONE, PHONE_ON_ITS_SIDE, PageTest

MARKUP = "<b>x</b>"
LONG_NAME = "W" * 20


class Page(PageTest):
    def tab_to(self, selector):
        for _ in range(60):
            if self.page.execute_script("return document.activeElement.matches(arguments[0])", selector):
                return
            self.press(Keys.TAB)
        self.fail(f"Tab never reaches {selector}")

    def link_of(self, selector):
        return self.find(selector).get_dom_attribute("href")

    def test_it_says_what_tenwide_is_and_leads_with_play_in_the_readers_language(self):
        self.open()
        self.await_text("#hero", "Tenwide is a falling-block game")
        for language, rooms in [("en", "Rooms"), ("zh-Hant", "房間"), ("zh-Hans", "房间")]:
            Select(self.find("#language")).select_by_value(language)
            self.await_text("#rooms h2", rooms)
            self.assertEqual(self.link_of("#play"), "play#lang=" + language)
            for size in [PHONE, PHONE_ON_ITS_SIDE]:
                self.resize(size)
                play = self.find("#play").rect
                self.assertLess(play["y"] + play["height"], size[1])
                self.assert_fits()
        self.page.refresh()
        self.await_text("#rooms p", "目前没有房间")
        self.assertEqual(self.find("html").get_attribute("lang"), "zh-Hans")

    def test_an_empty_server_says_so_and_how_to_connect(self):
        self.expected_errors = ["400"]
        self.open()
        self.await_text("#top", "No games here yet")
        self.await_text("#games", "Nobody is playing")
        self.await_text("#rooms", "No rooms are open")
        self.await_text("#command", f"tenwide --connect 127.0.0.1:{self.port}")
        for fragment, text in [("player=%01", "not a valid name"), ("player=Ada", "Ada has no ranked game"),
                               ("mode=VERSUS", "No ratings yet")]:
            self.open(fragment)
            self.await_text("#top", text)

    def test_without_the_browser_game_it_says_so_and_still_offers_replays(self):
        self.without_the_game()
        self.page.execute_cdp_cmd("Browser.setDownloadBehavior",
                                  {"behavior": "allow", "downloadPath": str(self.folder)})
        self.player("Ada").play().top_out().join("Den")
        self.open()
        self.await_text("#rooms", "Den")
        self.await_count("#top .view", 1)
        for region in ["#hero", "#featured"]:
            self.await_text(region, "built without the browser game")
        self.find("#top .view").click()
        self.await_text("#watch", "built without the browser game")
        self.await_count(".get", 1)
        self.assertEqual(self.texts("iframe, [href^=play]"), [])
        self.find(".get").click()
        [file] = self.wait(lambda: list(self.folder.glob("*.twreplay")))
        checked = subprocess.run([BIN / "tenwide-cli", "replay", "check", file],
                                 capture_output=True, text=True)
        self.assertIn("verified: Ada", checked.stderr)

    def test_a_name_shows_as_typed_and_the_top_8_updates_by_itself(self):
        self.without_the_game()
        self.open()
        self.player(MARKUP).play().top_out().play()
        self.player("a&b=c#d+%20").play().top_out()
        self.await_count("#top td.name", 2)
        self.assertCountEqual(self.texts("#top td.name"), [MARKUP, "a&b=c#d+%20"])
        self.await_text("#games bdi", MARKUP)
        self.page.find_element("link text", "a&b=c#d+%20").click()
        self.await_count("#profile .bests li", 1)
        self.assertEqual(self.texts("#profile h1"), ["a&b=c#d+%20"])
        self.open(self.fragment().replace("profile", "player"))
        self.await_text("#top h3", "Best of a&b=c#d+%20")
        self.await_count("#top td.name", 1)
        self.assertEqual(self.texts("#top th.rank") + self.texts("#top [data-place]"), ["#"])
        self.find("#games .watch").click()
        self.await_text("#watch h1", MARKUP)
        self.assertIn(MARKUP, self.page.title)
        self.assertEqual(self.texts("b"), [])

    def test_it_works_by_keyboard_and_keeps_the_focus_through_updates(self):
        self.without_the_game()
        players = [self.player(f"P{number}").play() for number in range(10)]
        self.open()
        self.tab_to(".modes a:nth-child(3)")
        self.press(Keys.ENTER)
        self.await_text(".modes [aria-current]", "Sprint")
        self.await_text(".pager", "1–8 of 10")
        self.tab_to("[data-turn='1']")
        self.press(Keys.SPACE)
        self.await_text(".pager", "9–10 of 10")
        self.tab_to("#games li:nth-child(2) .watch")
        name = self.texts("li:focus-within bdi")[0]
        players[0].leave()
        self.await_text(".pager", "9–9 of 9")
        self.press(Keys.ENTER)
        self.await_text("#watch h1", name)
        self.press(Keys.ESCAPE)
        self.await_count("[data-page=home]", 1)
        self.tab_to("#find-name")
        self.press("p3", Keys.ENTER)
        self.await_text("#watch h1", "p3")

    def test_back_keeps_the_scroll_position_and_the_mode(self):
        def place():
            return self.page.execute_script("return scrollY"), self.texts(".modes [aria-current]")
        self.expected_errors = ["favicon.ico"]
        self.without_the_game()
        self.resize(PHONE)
        self.player("Ada").join("Den")
        self.open("mode=sprint")
        self.await_count("#rooms .watch", 1)
        self.page.execute_script("scrollTo(0, document.getElementById('rooms').offsetTop - 200)")
        before = place()
        self.assertGreater(before[0], 500)
        for go_back in [self.page.back, lambda: self.find(".back").click()]:
            self.find("#rooms .watch").click()
            self.await_count("[data-page=watch]", 1)
            go_back()
            self.wait(place, lambda now: now == before)
        self.page.get(f"http://127.0.0.1:{self.port}/logo.svg")
        self.page.back()
        self.wait(place, lambda now: now == before)

    def test_it_says_when_the_server_is_away_and_goes_on_when_it_is_back(self):
        self.expected_errors = ["ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "503"]
        self.open()
        self.server.send_signal(signal.SIGTERM)
        self.server.wait()
        self.await_text("#outage", "cannot be reached")
        self.start_server()
        self.player("Ada").join("Den")
        self.await_text("#rooms", "Den")
        self.assertFalse(self.find("#outage").is_displayed())

    def test_a_visit_loads_no_game_and_a_hidden_page_asks_for_nothing(self):
        def fetched():
            return self.page.execute_script(
                "return performance.getEntries().filter((entry) => 'transferSize' in entry)"
                ".map((entry) => entry.transferSize)")
        self.open()
        self.assertIn(sum(fetched()), range(10_000, 35_000))
        self.assertEqual(self.page.execute_script("""
            let requests = 0;
            window.fetch = () => new Promise(() => requests += 1);
            return [true, false].map((hidden) => {
              Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
              document.dispatchEvent(new Event('visibilitychange'));
              return requests;
            });"""), [0, 4])

    def test_rooms_can_be_watched_and_those_with_a_free_place_joined(self):
        self.without_the_game()
        self.open()
        self.player("Ada").quick_match()
        bo = self.player("Bo").quick_match()
        self.await_text("#games small", "Versus · Quick match")
        self.assertEqual(self.texts("#rooms bdi"), ["Quick match"])
        bo.leave()
        self.await_text("#rooms small", "Waiting for an opponent")
        self.answer(server={"name": "Tenwide", "browser_game": True})
        self.player("Cy").join("A & B")
        self.open()
        self.await_count("#rooms .watch", 2)
        self.assertEqual(len(self.texts("#rooms .join")), 1)
        self.assertEqual(self.link_of("#rooms .join"), "play#room=A+%26+B&lang=en")

    def test_long_names_are_whole_on_the_smallest_phone(self):
        self.without_the_game()
        self.resize((320, 568))
        self.player(LONG_NAME, bot=True).play("marathon").top_out().play("marathon")
        self.player("Ada").join(LONG_NAME)
        for fragment, regions in [("mode=marathon&view=bots", ["#top", "#games", "#rooms"]),
                                  ("watch=" + LONG_NAME, ["#watch h1"])]:
            self.open(fragment)
            for region in regions:
                self.await_text(region, LONG_NAME)
            self.assert_fits()
            self.assertEqual(self.page.execute_script(
                "return [...document.querySelectorAll('bdi')]"
                ".filter((name) => name.scrollWidth > name.clientWidth)"), [])
