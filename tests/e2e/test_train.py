"""From launch to an exported chart of trained models against the baseline."""

import unittest

from driver import App
from support import EXAMPLES, accept_guessed_target, describe_picture, export_chart, new_folder


class TrainTest(unittest.TestCase):
    def test_seven_steps_to_a_chart(self):
        picture = new_folder() / "errors.png"
        with App() as app:
            app.click("Open Files…")
            app.open_path(EXAMPLES / "cars.csv")
            accept_guessed_target(app)
            app.click("Train Models", "push button")
            app.find(role="label", contains="of the MSE of guessing the mean")
            app.wait(lambda: len(app.find_all(role="check box", contains="in the vote")) >= 3,
                     "three models")
            app.gone("Progress")
            export_chart(app, "MSE left by each model", picture)
            self.assertLessEqual(app.steps, 7)

        _, inked, n_hues = describe_picture(picture)
        self.assertTrue(0.02 < inked < 0.7, inked)
        self.assertGreaterEqual(n_hues, 3)


if __name__ == "__main__":
    unittest.main()
