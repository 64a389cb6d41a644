"""What the window does so that no file and no work is lost."""

import unittest

from driver import App
from support import EXAMPLES, MODELS, choose_from_menu, new_folder, three_models


def save_over(app, path):
    """Answers a save dialog with a file that exists."""
    app.enter_path(path, "ctrl+a")
    app.click(role="push button", contains="Replace")


def assert_refused(app, path):
    before = path.read_bytes()
    save_over(app, path)
    app.find(contains="would replace one of the input files")
    app.click("Close", "push button")
    app.gone(contains="would replace one of the input files")
    assert path.read_bytes() == before


class SavingTest(unittest.TestCase):
    def test_no_export_replaces_an_input(self):
        folder, _ = three_models()
        link = new_folder() / "link.csv"
        link.symlink_to(folder / "beta.csv")
        with App(*(folder / f"{model}.csv" for model in MODELS)) as app:
            choose_from_menu(app, "Export", "Scores as CSV…")
            assert_refused(app, folder / "alpha.csv")
            choose_from_menu(app, "Export", "Predictions as CSV…")
            assert_refused(app, link)

    def test_apply_does_not_replace_its_new_rows(self):
        new_rows = new_folder() / "new.csv"
        new_rows.write_bytes((EXAMPLES / "penguins.csv").read_bytes())
        with App() as app:
            app.click("Penguin Species", "list item")
            app.find("Include lgbm in the vote")
            app.key("ctrl+r")
            app.click(role="push button", contains="Choose New Data")
            app.open_path(new_rows)
            app.click("Save…", "push button")
            assert_refused(app, new_rows)


if __name__ == "__main__":
    unittest.main()
