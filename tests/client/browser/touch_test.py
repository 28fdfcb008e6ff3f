"""Steering a piece with emulated fingers. The server's replay shows where the pieces went."""

import subprocess
import time

from game_rig import BIN, PHONE, GameTest


class TouchTest(GameTest):
    def start_with(self, scheme):
        self.emulate(PHONE, touch=True)
        self.open("name=Ada&mode=classic")
        self.press(f"first_run.scheme/{scheme}")
        self.press("first_run.continue")
        self.element("solo.menu")
        self.wait(lambda: self.api("games"))

    def assert_stacked_in(self, column, row):
        file = self.folder / "game.twreplay"
        file.write_bytes(self.fetch(f"/api/replays/{row['game_id']}"))
        board = subprocess.run([BIN / "tenwide-cli", "replay", "check", file],
                               capture_output=True, text=True, check=True).stdout
        self.assertGreaterEqual(sum(line[column] != "." for line in board.splitlines()[:20]), 5, board)
        # Pieces that only fell would take minutes to fill the field.
        self.assertLess(row["time_ms"], 120_000)

    def test_one_stroke_drags_a_piece_to_the_wall_and_flicks_it_down(self):
        self.start_with(0)
        row = self.play_to_the_end(lambda: self.stroke((300, 300), (60, 300), (60, 360), seconds_apart=0.03))
        self.assert_stacked_in(0, row)

    def test_one_thumb_holds_a_button_while_the_other_drops(self):
        self.start_with(1)
        held, tapped = (dict(zip("xy", self.centre_of(label)), id=finger)
                        for finger, label in enumerate(["Move right", "Drop"]))
        self.cdp("Input.dispatchTouchEvent", type="touchStart", touchPoints=[held])

        def drop():
            time.sleep(0.3)  # The held button carries the new piece to the wall.
            self.cdp("Input.dispatchTouchEvent", type="touchStart", touchPoints=[held, tapped])
            self.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[tapped])

        row = self.play_to_the_end(drop)
        self.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.assert_stacked_in(9, row)
