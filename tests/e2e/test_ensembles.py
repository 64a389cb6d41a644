"""Playing AdaBoost's rounds and exporting its weights; following a row through a forest."""

import re
import unittest

from driver import TABLE_ROLES, App
from support import EXAMPLES, chart_text, new_folder, read_csv


def first_listed_row(app, title):
    app.scroll_to(app.find(title, "label").parent.parent.parent)
    table = app.wait(lambda: [node for node in app.find_all(title)
                              if node.getRoleName() in TABLE_ROLES], title)[0]
    return app.wait(lambda: [node for node in app.find_all(role="label", within=table)
                             if node.name.isdigit()], "a row")[0]


class EnsemblesTest(unittest.TestCase):
    def test_row_weights(self):
        path = new_folder() / "weights.csv"
        with App() as app:
            app.click("Penguin Species", "list item")
            app.find("Round 1 of 50")
            effect = app.find(role="label", contains="exp(α)").name

            app.choose("Up", "body_mass_g")
            app.wait(lambda: "body_mass_g" in chart_text(app, "The ensemble so far"), "the map")

            app.click("Export Table")
            app.click(role="menu item", contains="Weights")
            app.save_path(path)

            app.click("Play the Rounds", "push button")
            app.find("Round 50 of 50")

        _, *rows = read_csv(path)
        before, after = ([float(row[column]) for row in rows] for column in (2, 3))
        self.assertEqual(len(set(before)), 1)
        self.assertAlmostEqual(sum(after), 1)
        self.assertAlmostEqual(max(after) / min(after),
                               float(re.search(r"= ([\d.]+) times", effect)[1]), delta=0.05)

    def test_forest(self):
        with App() as app:
            app.click("Penguin Species", "list item")
            app.find("Round 1 of 50")
            app.click("Bagging")
            app.find(role="label", contains="out-of-bag accuracy")
            app.wait(lambda: "disagree on most" in chart_text(app, "The members on one row"),
                     "the most disputed row")

            row = first_listed_row(app, "Held-out rows the members disagree on most")
            name = row.name
            app.click(row)
            app.wait(lambda: "disagree on most" not in chart_text(app, "The members on one row"),
                     "the chosen row")
            self.assertIn(f"on Row {name} ", chart_text(app, "The members on one row"))

    def test_bias_and_variance_without_bagging(self):
        with App(EXAMPLES / "penguins.csv") as app:
            app.click("Bagging")
            app.find("No Bagged Model Yet")
            app.click("Bias and Variance", "page tab")
            app.click("Measure Bias and Variance", "push button")
            app.find(role="label", contains="variance from")
            app.click("Models to Measure")
            app.click("Linear model", "check box")
            app.wait(lambda: "Linear model" in chart_text(app, "Bias and variance"), "its bar")

    def test_study_that_the_report_measured(self):
        with App(EXAMPLES / "penguins.csv") as app:
            app.click("Bagging")
            app.find("No Bagged Model Yet")
            app.click("Baseline", "page tab")
            app.click("Train Models", "push button")
            app.find(role="check box", contains="LightGBM-style")
            app.gone("Progress")
            app.key("ctrl+p")
            app.click("Bagging", "check box")
            app.click("Export…", "push button")
            app.save_path(new_folder() / "report.pdf")
            app.click("Bagging")
            app.wait(lambda: "out of bag" in chart_text(app, "Error as members are added"),
                     "the forest's chart")


if __name__ == "__main__":
    unittest.main()
