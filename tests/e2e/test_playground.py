"""Drawing in the playground, and stepping through bagging and boosting."""

import unittest

from driver import App, xdotool
from support import describe_picture, new_folder


def says(app, words):
    app.find(role="label", contains=words)


def stroke(app, canvas, down, button=1):
    """Across the first of the upper plots."""
    app.point_at(canvas, 0.06, down)
    xdotool("mousedown", button,
            *["mousemove_relative", "--", 14, 0, "sleep", 0.1] * 12, "mouseup", button)


class PlaygroundTest(unittest.TestCase):
    def test_draw_and_step(self):
        picture = new_folder() / "playground.png"
        with App(size=(1280, 720)) as app:
            app.click("Playground", "push button")
            says(app, "beats every single model")
            app.key("ctrl+e")
            app.save_path(picture)
            self.assertGreaterEqual(describe_picture(picture)[2], 3)

            app.click("Clear", "push button")
            says(app, "each of two classes")
            canvas = app.find("Three models and their votes", "image")
            stroke(app, canvas, 0.35)
            app.click("Class B")
            stroke(app, canvas, 0.52)
            says(app, "does not help here")
            stroke(app, canvas, 0.52, button=3)
            says(app, "each of two classes")
            app.key(*["Up"] * 3, *["Left", "Left", "Return"] * 8)
            says(app, "held-out error")

            app.click("Bagging and Boosting", "page tab")
            says(app, "Press Next to draw")
            self.assertEqual(app.find_all("Bias and variance"), [])
            app.click("Next", "push button")
            says(app, "Draw 1 of 5")
            # The controls go with a chart that fills the window, and come back.
            app.key("F11")
            app.find("Back to the Page", "push button")
            for _ in range(6):
                app.click("Next", "push button")
            says(app, "from 9.20 to 3.20")
            self.assertEqual(len(app.find_all(role="image", contains="Boosting: in turn")), 2)
            app.key("Escape")
            app.gone("Back to the Page")
            # With row 1 at 10, the values 10, 3, 8, 9 and 4 have a variance of 7.76.
            app.point_at(app.find(role="image", contains="Bagging: side by side"), 0.06, 0.7)
            xdotool("mousedown", 1, *["mousemove_relative", "--", 0, -30] * 4, "mouseup", 1)
            says(app, "from 7.76 to")
            for _ in range(2):
                app.click("Next", "push button")
            app.find("Bias and variance")
            app.key("F11")
            app.quit()


if __name__ == "__main__":
    unittest.main()
