"""What Tutti guesses about a dataset can be seen and changed."""

import unittest

from driver import App
from support import new_folder, write_csv


class ReadingTest(unittest.TestCase):
    def test_target_is_asked_for(self):
        path = write_csv(new_folder() / "plots.csv", ["crop", "rain", "slope"],
                         [(n + 0.5, n % 7 + 0.25, n % 5 + 0.75) for n in range(20)])
        with App(path) as app:
            app.find("What to Predict?", "label")
            self.assertEqual(app.find("Target", "combo box").description, "slope")
            app.choose("Target", "crop")
            app.click("Continue", "push button")
            app.find(role="label", contains="“crop” has a mean of 10")

    def test_codes_and_skipped_lines(self):
        rows = [("a", 1), ("b", 2), ("c", 3), ("d", -99), ("e", -99), ("Total", 6)]
        with App(write_csv(new_folder() / "loads.csv", ["item", "y"], rows)) as app:
            app.find(role="label", contains="“y” has a mean of 2")

            app.click("Import Options", "push button")
            app.find(role="label", contains="line 7, “Total”")
            app.choose("Column", "y")
            app.click("Codes for missing values", "text")
            app.key("ctrl+a", "BackSpace")
            app.click("Skipped lines to keep", "text")
            app.type("7")
            app.find(role="label", contains="Rows: 6")
            app.click("Import", "push button")
            app.find(role="label", contains="“y” has a mean of −31")


if __name__ == "__main__":
    unittest.main()
