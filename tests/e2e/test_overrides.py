"""Correcting what Tutti guessed about a file."""

import unittest

from driver import App
from support import choose_from_menu, new_folder, write_csv


class OverridesTest(unittest.TestCase):
    def test_decimal_mark(self):
        path = new_folder() / "loads.csv"
        path.write_text("item,load\na,1.250\nb,2.500\nc,3.750\nd,6.500\n")
        with App(path) as app:
            app.find(role="label", contains="“load” has a mean of 3.5")

            app.click("Import Options", "push button")
            app.choose("Decimal mark", "Comma (1,5)")
            app.find("1250", within=app.find("Preview", "tree table"))
            app.click("Import", "push button")
            app.find(role="label", contains="“load” has a mean of 3,500")

    def test_column_role(self):
        # The predictions are 1 away from the target and 3 away from what was measured.
        path = write_csv(new_folder() / "mine.csv", ["id", "target", "measured", "prediction"],
                         [(f"r{n}", n * 1.5, n * 1.5 - 2, n * 1.5 + 1) for n in range(30)])
        with App(path) as app:
            app.find("1.000", "label", within=app.find("mine", "list item"))

            choose_from_menu(app, "Options for mine", "Columns…")
            app.choose("Role of measured", "True value")
            app.click("Use These Roles", "push button")
            app.gone("Use These Roles")
            app.find("9.000", "label", within=app.find("mine", "list item"))

    def test_question(self):
        # The predictions are 1 away from what was counted and 2 away from what was listed.
        path = write_csv(new_folder() / "mine.csv", ["id", "counted", "listed", "prediction"],
                         [(f"r{n}", 3 * n + 0.5 + (-1) ** n, 3 * n + 0.5 - 2 * (-1) ** n,
                           3 * n + 0.5) for n in range(30)])
        with App(path) as app:
            app.find(role="label", contains="Which is right?")
            app.click(contains="“counted” holds the true values", role="label")
            app.click("Use These Roles", "push button")
            app.gone("Use These Roles")
            app.find("1.000", "label", within=app.find("mine", "list item"))
            app.find("Truth “counted”", "label")

    def test_raw_scores(self):
        path = write_csv(new_folder() / "mine.csv", ["y", "prediction"],
                         [(1, 2.5), (0, -1.5), (0, 0.5), (1, 3.5)])
        with App(path) as app:
            app.choose("Raw scores", "Convert by sigmoid")
            app.click("Use These Roles", "push button")
            app.gone("Use These Roles")
            app.click("How Outputs Were Read", "label")
            app.find(role="label", contains="converted by sigmoid")


if __name__ == "__main__":
    unittest.main()
