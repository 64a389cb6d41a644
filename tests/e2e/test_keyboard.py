"""Working without the pointer, and what a screen reader then hears."""

import re
import unittest

from driver import App, role_of
from support import EXAMPLES, accept_guessed_target, describe_picture, new_folder, read_csv

# Left alone, GTK gives no name, the widget's class, or a mnemonic twice over: “_Save Save”.
NO_NAME = re.compile(r"$|(Gtk|Adw|Tutti)[A-Z]|(.*)_(.+) \2\3$")


def score_of(app, model):
    return app.find_all(role="label", within=app.find(model, "list item"))[1].name


class KeyboardTest(unittest.TestCase):
    def test_whole_job(self):
        folder = new_folder()
        with App() as app:
            app.key("ctrl+o")
            app.open_path(EXAMPLES / "cars.csv")
            accept_guessed_target(app)
            app.find("cars.csv", "label")
            app.key("ctrl+t")
            app.find("Include LightGBM-style in the vote")
            app.gone("Progress")

            app.focus("Include AdaBoost in the vote")
            app.key("space", "alt+3")
            app.focus("Weights and Ballots")
            app.key("space")
            app.find("Weight of LightGBM-style", "slider")
            app.gone("Weight of AdaBoost")
            for model in ("Linear model", "LightGBM-style", "Smooth boosting"):
                app.focus(f"Weight of {model}")
                app.key("Home")
            alone = score_of(app, "Random forest")
            app.find(role="label", contains=f"with these weights: {alone}")

            app.focus("Does Combining Help?")
            app.key("space", "ctrl+e")
            app.save_path(folder / "votes.png")
            app.focus("Export")
            app.key("Return")
            app.focus("Scores…", "Down")
            app.key("Return")
            app.save_path(folder / "scores.csv")
            app.key("ctrl+s")
            app.save_path(folder / "cars.tutti")
            app.quit()

        self.assertGreaterEqual(describe_picture(folder / "votes.png")[2], 2)
        self.assertLessEqual({"linear", "forest", "lgbm"},
                             {row[0] for row in read_csv(folder / "scores.csv")})

    def check_names(self, app, among, key="Tab"):
        """Goes once round the front window or menu, which must lead past the widget `among`."""
        app.find(among)
        app.key("Shift_L")
        names = {}
        while (node := app.move_focus(key)) not in names:
            names[node] = role_of(node), node.name
        self.assertIn(among, [name for _, name in names.values()])
        self.assertEqual([pair for pair in names.values() if NO_NAME.match(pair[1])], [], among)

    def check_pop_up(self, app, among, key="Tab"):
        self.check_names(app, among, key)
        app.key("Escape")
        app.gone(among)

    def test_names_with_trained_models(self):
        with App() as app:
            self.check_names(app, "Open Files…")
            app.focus("Penguin Species")
            app.key("Return")
            app.find("Include LightGBM-style in the vote")
            app.gone("Progress")
            app.focus("Validation")
            app.key("Return")
            for number, among in enumerate(["Distribution", "Confusion matrix",
                                            "Weights and Ballots", "Bias and Variance",
                                            "Round"], 1):
                app.key(f"alt+{number}")
                self.check_names(app, among)
            app.key("alt+3")
            app.focus("Weights and Ballots")
            app.key("space")
            self.check_names(app, "Weight of LightGBM-style")

            app.key("ctrl+shift+t")
            app.find("Train", "push button")
            app.focus("LightGBM-style")
            app.key("space")
            self.check_pop_up(app, "Learning rate")
            app.key("ctrl+r")
            self.check_names(app, "Open Rows…")
            app.focus("Type a Row…")
            app.key("Return")
            self.check_pop_up(app, "island")

    def test_names_with_imported_models(self):
        with App(EXAMPLES / "penguin-predictions.csv") as app:
            app.find("Options for tree")
            app.focus("Main Menu")
            app.key("Return")
            self.check_pop_up(app, "About Tutti", "Down")

            for button, item, among in [("Options for tree", "Columns…", "Role of sex"),
                                        ("Options for tree", "Import Options…", "Decimal mark"),
                                        ("Chart Menu", "Export with Options…", "Dark Background")]:
                app.focus(button)
                app.key("Return")
                app.focus(item, "Down")
                app.key("Return")
                self.check_pop_up(app, among)


if __name__ == "__main__":
    unittest.main()
