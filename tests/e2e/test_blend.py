"""Three prediction files become a verdict, a project and a submission."""

import shutil
import unittest

from driver import App
from support import MODELS, new_folder, read_csv, three_models, write_csv

NEW_IDS = ["0093", "0007", "0041"]
NEW_PREDICTIONS = {"alpha": [1, 10, -4], "beta": [2, 20, -5], "gamma": [6, 60, -9]}


class BlendTest(unittest.TestCase):
    def test_verdict_save_reopen_apply(self):
        folder, _ = three_models()
        results = new_folder()
        with App() as app:
            app.click("Open Files…")
            app.open_all_in(folder)
            verdict = app.find(role="label", contains="Combining helps").name
            figures = app.find(role="label", contains="95% interval").name
            self.assertLessEqual(app.steps, 5)

            app.key("ctrl+s")
            app.save_path(results / "blend.tutti")
            app.quit()

        shutil.rmtree(folder)
        new_files = new_folder()
        for model in MODELS:
            write_csv(new_files / f"{model}.csv", ["id", "prediction"],
                      zip(NEW_IDS, NEW_PREDICTIONS[model]))

        with App(results / "blend.tutti") as app:
            app.find(verdict)
            app.find(figures)

            app.click("Predict", "page tab")
            app.choose("Model", "Median of models")
            app.click("Open Predictions…")
            app.open_all_in(new_files)
            app.click("Export All…")
            app.save_path(results / "submission.csv")

        header, *rows = read_csv(results / "submission.csv")
        self.assertEqual(header[0], "id")
        self.assertEqual([(row[0], float(row[1])) for row in rows],
                         [("0093", 2), ("0007", 20), ("0041", -5)])

    def test_competition_folder(self):
        folder, _ = three_models()
        for model in MODELS:
            write_csv(folder / f"test_{model}.csv", ["id", "prediction"],
                      zip(NEW_IDS, NEW_PREDICTIONS[model]))
        submission = new_folder() / "submission.csv"
        with App(folder) as app:
            app.find(role="label", contains="Combining helps")
            app.key("ctrl+r")
            app.find(contains="test_alpha.csv, test_beta.csv, test_gamma.csv")
            app.choose("Model", "Average of models")
            app.find(contains="Average of models predicts")
            app.click("Export All…")
            app.save_path(submission)
            app.find(contains="“test_beta” was taken as")

        self.assertEqual([(row[0], float(row[1])) for row in read_csv(submission)[1:]],
                         [("0093", 3), ("0007", 30), ("0041", -6)])


if __name__ == "__main__":
    unittest.main()
