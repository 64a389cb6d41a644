"""Changing the open analysis, and never losing it by accident."""

import unittest

from driver import App
from support import EXAMPLES, accept_guessed_target, choose_from_menu, new_folder, read_csv


class SettingsTest(unittest.TestCase):
    def test_target_members_and_scores(self):
        scores = new_folder() / "scores.csv"
        with App() as app:
            app.click("Penguin Species", "list item")
            app.find("Include LightGBM-style in the vote")

            # Naive Bayes predicts only classes.
            app.choose("Target", "body_mass_g")
            app.gone("Include Naive Bayes in the vote")
            app.find("Include LightGBM-style in the vote")
            app.find("MSE", within=app.find("Metric", "combo box"))

            choose_from_menu(app, "Options for Decision tree", "Remove")
            app.gone("Include Decision tree in the vote")
            choose_from_menu(app, "Export", "Scores…")
            app.save_path(scores)

        names = {row[0] for row in read_csv(scores)}
        self.assertEqual(names & {"bayes", "tree", "forest", "adaboost", "lgbm"},
                         {"forest", "adaboost", "lgbm"})

    def test_work_survives_a_bad_file_and_is_saved_before_another(self):
        folder = new_folder()
        (folder / "damaged.tutti").write_bytes(b"not a project")
        with App() as app:
            app.click("Four Models Vote", "list item")
            app.click("Include tree in the vote")
            app.find("• penguin-predictions", "label")

            app.key("ctrl+o")
            app.open_path(folder / "damaged.tutti")
            app.find("Could Not Open the Project", "label")
            app.click("Close", "push button")
            app.find("• penguin-predictions", "label")

            app.key("ctrl+o")
            app.open_path(EXAMPLES / "cars.csv")
            app.find("Save Changes?", "label")
            app.click("Save", "push button")
            app.save_path(folder / "kept.tutti")
            accept_guessed_target(app)
            app.find("cars.csv", "label")
            app.quit()


if __name__ == "__main__":
    unittest.main()
