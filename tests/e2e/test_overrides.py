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


if __name__ == "__main__":
    unittest.main()
