"""The lessons on the mean and on votes are edited, exported, and left without losing work."""

import unittest

from driver import App, xdotool
from support import new_folder


def says(app, words):
    app.find(role="label", contains=words)


def retype(app, field, text):
    app.click(field)
    app.key("ctrl+a")
    app.type(text)


class LessonsTest(unittest.TestCase):
    def test_mean(self):
        picture = new_folder() / "mean.png"
        with App(size=(1280, 720)) as app:
            app.click("Mean and R²", "push button")
            says(app, "R² = 1 − 2 / 10 = 0.8")
            # The first row's error of 2 goes, and with it 4 of the 20.
            retype(app, "Prediction for row 1", "4")
            says(app, "R² = 1 − 1.6 / 10 = 0.84")
            # An error of 1,004 adds 1,008,016 to the other 16.
            retype(app, "Prediction for row 1", "1,008")
            says(app, "R² = 1 − 100,803 / 10")

            # High over the first row, the prediction is the nearer mark.
            app.click("R² by Hand", "push button")
            says(app, "R² = 1 − 2 / 10 = 0.8")
            app.point_at(app.find("Errors as squares", "panel"), 0.55, 0.45)
            xdotool("mousedown", 1, *["mousemove_relative", "--", 0, -40] * 4, "mouseup", 1)
            says(app, "worse than guessing the mean")

            app.click("A Model That Learns Nothing", "push button")
            says(app, "10 + (15 − 10)² = 35")
            app.click("Train the Model", "push button")
            says(app, "ends at the mean, 10")
            app.key("ctrl+e")
            app.save_path(picture)
            self.assertTrue(picture.read_bytes().startswith(b"\x89PNG"))
            app.key("alt+Left")
            app.find("Open Files…", "push button")
            app.quit()

    def test_votes_beside_open_work(self):
        picture = new_folder() / "votes.svg"
        with App(size=(1024, 700)) as app:
            app.click("Four Models Vote", "label")
            app.find("Voting", "page tab")
            app.click("Main Menu", "push button")
            app.click("Lessons", "menu item")
            app.click("Votes", "menu item")
            app.click("A Weighted Vote", "push button")
            says(app, "by their accuracy picks “female”")
            # Male then has 0.68 + 0.05 against 0.22 + 0.45.
            retype(app, "Model C: Accuracy", "50%")
            app.key("Return")
            says(app, "All three votes pick “male”")
            retype(app, "Model C: Accuracy", "1.5")
            app.key("Return")
            says(app, "Type a number from 0 to 1")
            says(app, "All three votes pick “male”")
            app.key("Up", "Up", "Up")
            says(app, "by their accuracy picks “female”")
            app.key("ctrl+e")
            app.save_path(picture)
            self.assertIn("<svg", picture.read_text())

            app.click("Many Voters", "page tab")
            says(app, "It takes 9 independent voters")
            app.click("Back", "push button")
            app.find("Voting", "page tab")
            app.quit()


if __name__ == "__main__":
    unittest.main()
