"""New rows are opened and typed, and their answers marked, explained and exported."""

import math
import random
import unittest

from driver import ROOT, App
from support import accept_guessed_target, new_folder, read_csv, write_csv

BANK = ROOT.parent / "shared" / "samples" / "more" / "bank.csv"


def write_cars(path):
    generator = random.Random(3)
    rows = []
    for number in range(300):
        km, fuel = generator.randrange(5, 200) * 1000, generator.choice(["petrol", "diesel"])
        price = 24000 - km / 10 + 2000 * (fuel == "diesel") + generator.gauss(0, 300)
        rows.append([number + 1, km, fuel, round(price)])
    return write_csv(path, ["id", "km", "fuel", "price"], rows)


def write_bank(path):
    """Like the real file, it has a rare target that is not its last column."""
    generator = random.Random(5)
    rows = []
    for number in range(1500):
        income, family = generator.randrange(8, 220), generator.randrange(1, 5)
        chance = 1 / (1 + math.exp(9 - income / 25 - family / 2))
        rows.append([number + 1, income, family, int(generator.random() < chance),
                     generator.randrange(2), generator.randrange(2)])
    return write_csv(path, ["ID", "Income", "Family", "Personal Loan", "Online", "CreditCard"],
                     rows)


class PredictTest(unittest.TestCase):
    def test_cars(self):
        folder = new_folder()
        new_rows = folder / "new.csv"
        new_rows.write_text("id,km,fuel\n901,100000,diesel\n,,\n902,4500000,petrol\n")
        with App(write_cars(folder / "cars.csv")) as app:
            app.click("Train Models")
            app.find("Include LightGBM-style in the vote")
            app.key("ctrl+r")
            app.choose("Model", "Linear model")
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
            app.find(contains="Linear model predicts price to be")

        header, ordinary, empty, wild = read_csv(folder / "out.csv")
        self.assertEqual(header, ["id", "km", "fuel", "price",
                                  "price:low", "price:high", "warning"])
        self.assertAlmostEqual(float(ordinary[3]), 16000, delta=150)
        self.assertAlmostEqual(float(ordinary[5]) - float(ordinary[4]), 2 * 1.645 * 300, delta=300)
        self.assertEqual([ordinary[6], *empty], [""] * 8)
        self.assertIn("negative answer, though price never was; km 4500000 is outside", wild[6])

    def test_ranked_list_under_costs(self):
        folder = new_folder()
        data = write_bank(folder / "bank.csv")
        if BANK.exists():
            data.write_bytes(BANK.read_bytes())
        with App() as app:
            app.click("Open Files…")
            app.open_path(data)
            app.find("Continue", "push button")
            app.choose("Target", "Personal Loan")
            accept_guessed_target(app)
            app.find(role="label", contains="“Personal Loan” has 2 classes")
            app.click("Train Models")
            app.find("Include LightGBM-style in the vote")
            app.click("Predict", "page tab")
            app.click("Costs and Threshold")
            app.find("Cost of a Miss", "text")
            app.type("10")
            app.find(role="label", contains="for acting on all")
            app.click("Export Ranked…")
            app.save_path(folder / "ranked.csv")
            self.assertLessEqual(app.steps, 11)

        header, *rows = read_csv(folder / "ranked.csv")
        self.assertEqual(header[:2], ["ID", "rank"])
        self.assertEqual([int(row[1]) for row in rows], list(range(1, len(read_csv(data)))))
        chances = [float(row[-1]) for row in rows]
        self.assertEqual(chances, sorted(chances, reverse=True))
        truths = [row[header.index("Personal Loan")] == "1" for row in rows]

        def cost(picks):
            return sum(10 * (truth and not pick) + (pick and not truth)
                       for truth, pick in zip(truths, picks))

        self.assertLess(cost(row[-3] == "1" for row in rows),
                        0.9 * cost(chance > 0.5 for chance in chances))


if __name__ == "__main__":
    unittest.main()
