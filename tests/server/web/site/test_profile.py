"""Profiles, and the leaderboard below the top 8."""

from rig import PHONE, PageTest


class Profile(PageTest):
    def test_a_profile_has_a_chart_and_every_game_and_leads_to_its_rank(self):
        self.without_the_game()
        self.resize(PHONE)
        first = self.player("Ada")
        for _ in range(9):
            first.play().top_out()
        self.open()
        self.await_count("#top .pages", 1)
        dots = self.player("..")
        for _ in range(22):
            dots.play().top_out()
        self.open("from=25")
        self.await_count("#top td.name", 7)
        self.find("#top .person").click()
        self.await_count("#profile tbody tr", 20)
        self.assertIn("the latest 22", self.find(".chart").get_dom_attribute("aria-label"))
        self.find("#older").click()
        self.await_count("#profile tbody tr", 22)
        self.assert_fits()

        self.find("#profile td .view").click()
        self.await_count("[data-page=watch]", 1)
        self.find("#watch .back").click()
        self.await_count("[data-page=profile]", 1)
        self.assertEqual(self.texts(".place"), ["Rank 10"])
        self.find(".place").click()
        self.wait(lambda: self.texts("#top .medal"), lambda ranks: ranks[:2] == ["9", "10"])
        self.find("[data-key=higher]").click()
        self.await_text("#top h2", "Top 8")

    def test_an_unknown_name_is_said_to_be(self):
        self.expected_errors = ["404"]
        self.open("profile=Nobody")
        self.await_text("#profile", "Nobody has played under that name")
