"""Working on the data in place: finding a typo by its error or in a chart, and dealing with it."""

import random
import unittest

from driver import App, walk, role_of
from support import chart_text, new_folder, write_csv


def write_homes():
    """Prices fall with age, and the age of home 526 has three digits too many."""
    generator = random.Random(3)
    rows = []
    for number in range(501, 621):
        area, age = generator.randint(40, 160), generator.randint(1, 60)
        price = round(100 + 3 * area - 2 * age + generator.gauss(0, 5))
        rows.append((number, area, age * 1000 if number == 526 else age, price))
    return write_csv(new_folder() / "homes.csv", ["id", "area", "age", "price"], rows)


def find_table(app):
    return next(node for node in app.find_all("Rows") if "table" in role_of(node))


def score_of_linear(app):
    """The mean squared error in the sidebar."""
    row = app.find("Linear model", "label").parent
    while role_of(row) != "list item":
        row = row.parent
    texts = [node.name for node in walk(row) if role_of(node) == "label"]
    return float(next(text for text in texts if text[:1].isdigit()).replace(",", ""))


class RowsTest(unittest.TestCase):
    def test_find_a_typo_and_leave_it_out(self):
        path = write_homes()
        as_written = path.read_bytes()
        with App(path) as app:
            app.click("Train Models")
            app.find("LightGBM-style", "label")
            self.assertGreater(score_of_linear(app), 1e6)
            app.click("Linear model", "label")
            app.click("Data", "page tab")
            app.click("Largest Errors First", "push button")
            app.click(find_table(app), down=0.13)
            app.click("Leave Out", "push button")
            app.find("1 row of homes.csv is left out by hand (id 526).", "label")
            # The noise has a variance of 25.
            app.wait(lambda: score_of_linear(app) < 40, "a better score")

            app.click("Take Back", "push button")
            app.wait(lambda: score_of_linear(app) > 1e6, "the earlier score")
        self.assertEqual(path.read_bytes(), as_written)

    def test_list_a_bar_correct_it_and_add_a_condition(self):
        with App(write_homes()) as app:
            app.click(app.find("age", "label"))
            app.wait(lambda: "price by age" in chart_text(app, "Distribution"), "the chart")
            app.click(app.find("Distribution", "image"), across=0.5, down=0.02)
            app.key("ctrl+Right", "ctrl+Right", "ctrl+Right", "Return")
            app.find(role="label", contains="1 row: age = ")
            app.find("Leave Out 1 Row", "push button")

            app.click(find_table(app), down=0.5)
            app.key("F2")
            app.find("Correct id 526", "label")
            app.type("old")
            app.find(role="label", contains="“age” holds numbers")
            app.key("ctrl+a")
            app.type("13")
            app.key("Return")
            app.gone("Correct id 526")
            app.find(role="label", contains="“age” of id 526 in homes.csv is corrected")

            app.click("Keep Only…", "push button")
            app.find("Keep Only Some Rows", "label")
            app.type("13")
            app.find(role="label", contains="Rows that meet it")
            app.key("Return")
            app.gone("Keep Only Some Rows")
            app.find(role="label", contains="Only rows with “age = 13” are kept.")


if __name__ == "__main__":
    unittest.main()
