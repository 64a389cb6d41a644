"""New rows are opened and typed, and their answers marked, explained and exported."""

import random
import unittest

from driver import App
from support import new_folder, read_csv, write_csv


def write_cars(path):
    generator = random.Random(3)
    rows = []
    for number in range(300):
        km, fuel = generator.randrange(5, 200) * 1000, generator.choice(["petrol", "diesel"])
        price = 24000 - km / 10 + 2000 * (fuel == "diesel") + generator.gauss(0, 300)
        rows.append([number + 1, km, fuel, round(price)])
    return write_csv(path, ["id", "km", "fuel", "price"], rows)


class PredictTest(unittest.TestCase):
    def test_cars(self):
        folder = new_folder()
        new_rows = folder / "new.csv"
        new_rows.write_text("id,km,fuel\n901,100000,diesel\n,,\n902,4500000,petrol\n")
        with App(write_cars(folder / "cars.csv")) as app:
            app.click("Train Models")
            app.find("Include lgbm in the vote")
            app.key("ctrl+r")
            app.choose("Model", "linear")
            app.click("Open Rows…")
            app.open_path(new_rows)
            app.find(contains="1 row is unlike the training data")
            app.click("Options", "push button")
            app.click("Inputs")
            app.click("Export All…")
            app.save_path(folder / "out.csv")

            app.click("Type a Row…")
            app.find("Predict", "push button")
            app.key("ctrl+a")
            app.type("900000")
            app.key("Return")
            app.find(contains="never was; km 900000 is outside")
            app.find(contains="linear predicts price to be")

        header, ordinary, empty, wild = read_csv(folder / "out.csv")
        self.assertEqual(header, ["id", "km", "fuel", "price",
                                  "price:low", "price:high", "warning"])
        self.assertAlmostEqual(float(ordinary[3]), 16000, delta=150)
        self.assertAlmostEqual(float(ordinary[5]) - float(ordinary[4]), 2 * 1.645 * 300, delta=300)
        self.assertEqual([ordinary[6], *empty], [""] * 8)
        self.assertIn("negative answer, though price never was; km 4500000 is outside", wild[6])


if __name__ == "__main__":
    unittest.main()
