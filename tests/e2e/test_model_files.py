"""Adding XGBoost and LightGBM files to a dataset."""

import unittest
from pathlib import Path

from driver import App
from support import new_folder, write_csv

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures" / "boosters"


class ModelFilesTest(unittest.TestCase):
    def test_answer_replay_remove(self):
        with open(FIXTURES / "test.csv", encoding="utf-8") as lines:
            rows = [line.split(",") for line in lines][1:]
        data = Path(new_folder()) / "homes.csv"
        # The classes have nothing to do with the model, so nothing shows which is which.
        write_csv(data, ["floor area", "rooms", "income", "debt", "target"],
                  [row[:4] + [["even", "odd"][int(float(row[7])) % 2]] for row in rows])

        with App(data) as app:
            app.find("Boosting")
            app.key("ctrl+o")
            app.open_path(FIXTURES / "lightgbm-4" / "sold-flipped.txt")
            app.find(contains="does not name its classes")
            app.click("Use These", "push button")
            app.find("Include sold-flipped in the vote")

            app.key("alt+5")
            app.find("Round 1 of 5")
            app.find(contains="The model file is replayed")

            app.click("Options for sold-flipped")
            app.click("Remove")
            app.gone("Include sold-flipped in the vote")

    def test_overrule_training_rows(self):
        with open(FIXTURES / "train.csv", encoding="utf-8") as lines:
            header, *rows = [line.split(",")[:8] for line in lines]
        data = write_csv(new_folder() / "homes.csv", header, rows)
        with App(data, FIXTURES / "xgboost-3" / "price-plain.json") as app:
            app.find(contains="so it has no score")
            app.click("Options for price-plain")
            app.click("Score It: These Rows Are New to It")
            app.find(contains="scored on your word")
            app.click("Options for price-plain")
            app.click("Check for Training Rows Again")
            app.gone(contains="scored on your word")

    def test_alone(self):
        with App(FIXTURES / "xgboost-3" / "price-plain.json") as app:
            app.find(contains="Open it together with a dataset")


if __name__ == "__main__":
    unittest.main()
