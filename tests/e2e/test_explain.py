"""The Explain panel: one row, what matters, and what if."""

import re
import unittest

from driver import App
from support import (chart_text, describe_picture, export_chart, new_folder, read_csv,
                     three_models, write_csv)


def write_houses():
    """The price is 10 for each unit of area, plus 100 with a garden, plus a little noise."""
    path = new_folder() / "houses.csv"
    rows = [(40 + i * 37 % 61, "yes" if i % 3 == 0 else "no", i * 11 % 7) for i in range(150)]
    write_csv(path, ["area", "garden", "floor", "price"],
              [[*row, 10 * row[0] + 100 * (row[1] == "yes") + i * 13 % 5]
               for i, row in enumerate(rows)])
    return path


class ExplainTest(unittest.TestCase):
    def test_eight_steps_to_an_explained_row(self):
        folder = new_folder()
        with App() as app:
            app.click("Open Files…")
            app.open_path(write_houses())
            app.click("Train Models", "push button")
            app.find(role="label", contains="of the MSE of guessing the mean")
            app.wait(lambda: len(app.find_all(role="check box", contains="in the vote")) >= 3,
                     "three models")
            app.gone("Progress")
            app.click("Explain")
            app.find(role="label", contains="mostly because")
            export_chart(app, "Why a row gets its prediction", folder / "why.png")
            self.assertLessEqual(app.steps, 8)

            app.choose("Model", "Linear model")
            app.click("Row", "spin button", across=0.2)
            app.key("ctrl+a")
            app.type("1")
            app.key("Return")
            app.find(role="label", contains="mostly because area is 40 (−")
            self.assertIn("garden = yes", chart_text(app, "Why a row gets its prediction"))
            app.click("Export Every Row’s Contributions…", "push button")
            app.save_path(folder / "all.csv")

            app.click("What Matters")
            app.find(role="label", contains="Linear model relies most on area, then on garden")
            app.find("A linear model’s coefficients", "image")

            app.click("What If")
            app.click("area", "text")
            app.key("ctrl+a")
            app.type("90")
            finding = app.find(role="label", contains="With area = 90, Linear model predicts").name
            after = float(re.search(r"predicts ([\d,.]+)", finding)[1].replace(",", ""))
            self.assertAlmostEqual(after, 1002, delta=10)
            app.type("x")
            app.find(role="label", contains="takes a number")
            app.click("Reset the Values", "push button")
            app.find(role="label", contains="Change a value")

        _, inked, n_hues = describe_picture(folder / "why.png")
        self.assertTrue(0.02 < inked < 0.7, inked)
        self.assertGreaterEqual(n_hues, 1)
        header, *rows = read_csv(folder / "all.csv")
        self.assertEqual(len(rows), 150)
        self.assertEqual(header, ["row", "base", "area", "garden", "floor", "prediction"])

    def test_imported_predictions_have_no_model(self):
        folder, _ = three_models()
        with App(*sorted(folder.glob("*.csv"))) as app:
            app.click("Explain")
            app.find(role="label", contains="no model to ask")
            app.find("Model", "combo box")


if __name__ == "__main__":
    unittest.main()
