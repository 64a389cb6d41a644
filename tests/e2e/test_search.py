"""Finding the best ensemble, tuning a model, and the report on the result."""

import math
import random
import unittest

from driver import App
from support import chart_text, choose_from_menu, new_folder, write_csv


class Search(unittest.TestCase):
    def test_search_tune_and_report(self):
        folder = new_folder()
        write_csv(folder / "wave.csv", ["x", "target"],
                  [(n * 37 % 101 / 17, round(math.sin(n * 37 % 101 / 17) + n % 7 / 20, 3))
                   for n in range(80)])
        with App(folder / "wave.csv") as app:
            app.click("Find Best Ensemble", "push button")
            for name in ("Tuned linear model", "Smooth boosting", "Sharp boosting", "Deep network",
                         "Soft forest"):
                app.find(f"Include {name} in the vote")
            app.gone("Progress")

            choose_from_menu(app, "Options for Soft forest", "Tune This Model")
            app.wait(lambda: "The final model has" in chart_text(app, "Trials of tuning"),
                     "the trials")

            app.key("ctrl+p")
            for section in ("Whether combining helps", "How the columns move its predictions"):
                app.click(section, "check box")
            app.click("Export…", "push button")
            app.save_path(folder / "report.html")

        report = (folder / "report.html").read_text()
        self.assertIn("Soft forest, tuned", report)
        self.assertIn("<h3>What drives it</h3>", report)
        self.assertNotIn("Whether combining helps", report)

    def test_stopping_keeps_what_is_trained(self):
        folder, generator = new_folder(), random.Random(1)
        rows = [[round(generator.uniform(-2, 2), 3) for _ in range(6)] for _ in range(150_000)]
        write_csv(folder / "long.csv", [*"abcdef", "target"],
                  [[*row, round(math.sin(row[0] * row[1]) + row[2] + generator.gauss(0, 0.1), 3)]
                   for row in rows])
        with App(folder / "long.csv") as app:
            app.click("Find Best Ensemble", "push button")
            app.find(contains="Best MSE so far")
            app.find(contains=" left.")
            app.click("Cancel", "push button")
            app.gone("Progress")
            app.find("Include Tuned linear model in the vote")
            self.assertLess(len(app.find_all(role="check box", contains=" in the vote")), 5)


if __name__ == "__main__":
    unittest.main()
