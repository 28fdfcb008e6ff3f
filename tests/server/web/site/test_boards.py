"""The game's own client, in the page's frames. What it shows is tested in tests/client/ui."""

from selenium.webdriver import Keys

from rig import PHONE, PHONE_ON_ITS_SIDE, PageTest

IN_FRAME = """const frame = document.querySelector('iframe');
    const nodes = frame ? [...frame.contentDocument.querySelectorAll('#mirror [data-id]')] : [];"""


class Boards(PageTest):
    def await_board(self, words):
        self.wait(lambda: self.page.execute_script(IN_FRAME + "return nodes.map((node) => node.textContent)"),
                  lambda texts: any(words in one for one in texts))

    def press_on_board(self, name):
        self.wait(lambda: self.page.execute_script(
            IN_FRAME + "return nodes.some((node) => node.dataset.id === arguments[0] && !node.click())",
            name))

    def test_the_links_of_release_1_0_show_a_player_and_a_finished_game(self):
        self.resize(PHONE_ON_ITS_SIDE)
        self.open("watch=Ada")
        self.await_board("Waiting for Ada to play")
        frame = self.find("iframe").rect
        self.assertLessEqual(frame["y"] + frame["height"], PHONE_ON_ITS_SIDE[1])
        ada = self.player("Ada").play("marathon")
        self.await_board("Marathon")
        ada.top_out()
        self.await_board("Watch the replay")
        self.page.execute_script("location.hash = 'mode=marathon'")
        self.await_count("#top .view", 1)
        self.await_count("iframe", 0)
        self.find("#top .view").click()
        self.assertRegex(self.fragment(), "^game=[0-9a-f]{24}")
        self.await_board("Game over")
        self.press_on_board("watch.replay")
        self.await_board("× 1")

    def test_the_chosen_field_is_in_the_address_and_the_frame_adds_no_history(self):
        self.resize(PHONE)
        players = [self.player(name).join("Den") for name in ["Ada", "Bo", "Cy"]]
        self.open()
        self.await_text("#rooms", "3/100")
        self.find("#rooms .watch").click()
        self.await_board("Ready: 0 of 3")
        for player in players:
            player.ready()
        self.press_on_board("watch.seat:2")
        self.wait(self.fragment, lambda link: link.startswith("room=Den&watch="))
        self.wait(lambda: self.page.execute_script("return fetch('api/games').then((got) => got.json())"))
        for player in players:
            player.leave()
        self.await_board("Watch the replay")
        self.page.back()
        self.await_count("[data-page=home]", 1)

    def test_escape_leaves_the_board_even_from_inside_it(self):
        self.resize(PHONE)
        self.open("room=Den")
        self.await_board("This room is not open")
        self.find("iframe").click()
        self.press(Keys.ESCAPE)
        self.await_count("[data-page=home]", 1)

    def test_the_home_pages_game_loads_only_in_view_and_takes_no_keys(self):
        self.resize(PHONE)
        self.player("Ada").play("marathon")
        self.open()
        self.await_text("#games", "Ada")
        self.assertEqual(self.texts("iframe"), [])
        self.page.execute_script("document.getElementById('featured').scrollIntoView()")
        self.await_board("Ada")
        self.await_text("#games", "1 watching")
        self.find("#featured .button").send_keys(Keys.TAB)
        self.assertEqual(len(self.texts("#games :focus")), 1)
        self.page.execute_script("scrollTo(0, 0)")
        self.wait(lambda: self.texts("#games"), lambda texts: "watching" not in texts[0])
