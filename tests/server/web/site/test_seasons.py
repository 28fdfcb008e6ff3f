"""The choice of a season over the top 8."""

from subprocess import PIPE

from selenium.webdriver.support.select import Select

from rig import PHONE, PageTest


class Seasons(PageTest):
    def start_season(self, name):
        command = self.start("tenwide-server", "--data", self.folder / "data", "season", name, stdout=PIPE)
        self.assertIn("started", command.communicate()[0])

    def chosen(self):
        return Select(self.find("#season")).first_selected_option.text

    def test_a_season_is_chosen_from_a_list_and_kept_in_the_address(self):
        self.resize(PHONE)
        self.open()
        self.await_text("#top .empty", "yet")
        self.assertEqual(self.texts("#season"), [])

        self.start_season("<b>Spring</b> & more")
        self.player("Ada").play().top_out()
        self.await_text("#top td.name", "Ada")
        self.start_season("Summer")
        self.player("Bob").play().top_out()
        self.await_count("#top td.name", 2)
        self.expected_errors = ["404"]
        self.open("season=SUMMER")
        self.wait(lambda: self.texts("#top td.name"), lambda names: names == ["Bob"])
        self.assertEqual(self.chosen(), "This season")

        Select(self.find("#season")).select_by_visible_text("<b>Spring</b> & more")
        self.await_text("#top td.name", "Ada")
        self.find(".views a:nth-child(3)").click()
        self.await_text("#top .empty", "That season has nothing")
        self.assertIn("view=bots&season=%3Cb%3ESpring", self.fragment())
        self.assert_fits()
        self.page.back()
        self.page.back()
        self.wait(self.chosen, lambda text: text == "This season")

        self.open("season=Winter")
        self.await_text("#top .empty", "no season called “Winter”")
        Select(self.find("#season")).select_by_visible_text("All time")
        self.await_count("#top td.name", 2)
