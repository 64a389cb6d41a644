"""The validation follows the data, says why, and gives way at one click."""

import random
import unittest

from driver import App
from support import new_folder, write_csv


def write_visits(path):
    """Thirty patients, each with a level of their own, seen on six days."""
    draw = random.Random(1)
    levels = [draw.gauss(50, 9) for _ in range(30)]
    write_csv(path, ["patient_id", "date", "dose", "target"],
              [[f"p{i}", f"2024-03-{day + 1:02}", round(draw.random(), 2),
                round(level + draw.gauss(0, 1), 2)]
               for i, level in enumerate(levels) for day in range(6)])


class ValidationTest(unittest.TestCase):
    def test_groups_are_found_and_can_be_overruled(self):
        path = new_folder() / "visits.csv"
        write_visits(path)
        with App(path) as app:
            app.find(contains="same “patient_id” have alike targets")
            app.click("Train Models", "push button")
            app.find("The scores are for a “patient_id” that the models have not seen.")

            app.click("Shuffle the Rows", "push button")
            app.find(contains="a “patient_id” that the models have already seen")

            app.click("Follow the Data", "push button")
            app.click("Order by date", "push button")
            app.find(contains="a later “date” than the models have seen")


if __name__ == "__main__":
    unittest.main()
