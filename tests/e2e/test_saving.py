"""What the window does so that no file and no work is lost."""

import unittest

from driver import App, has_state, pyatspi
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


def leave_out(app, model):
    app.click(f"Include {model} in the vote")
    app.find(role="label", contains="• ")


def voters(app):
    return {box.name.split()[1] for box in app.find_all(role="check box", contains="in the vote")
            if has_state(box, pyatspi.STATE_CHECKED)}


def new_project():
    folder, _ = three_models()
    with App(*(folder / f"{model}.csv" for model in MODELS)) as app:
        app.find("Include alpha in the vote")
        app.key("ctrl+s")
        app.save_path(folder / "shared.tutti")
    return folder / "shared.tutti"


def save(app):
    app.key("ctrl+s")
    app.gone(role="label", contains="• ")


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

    def test_two_windows_on_one_project(self):
        project = new_project()
        copy = project.with_name("copy.tutti")
        with App(project) as first:
            first.find("Include alpha in the vote")
            with App(project) as second:
                for model in ("alpha", "beta"):
                    leave_out(second, model)
                    save(second)
            theirs = project.read_bytes()

            first.key("ctrl+s")
            first.find("The Project Has Changed", "label")
            first.click("Cancel", "push button")
            first.gone("The Project Has Changed", "label")
            first.key("ctrl+s")
            first.click("Save As…", "push button")
            first.save_path(copy)
            first.find("copy", "label")
            self.assertEqual(project.read_bytes(), theirs)

            copy.write_bytes(theirs)
            leave_out(first, "gamma")
            first.key("ctrl+q")
            first.click("Save", "push button")
            first.click("Replace", "push button")
            first.wait_for_exit()
        with App(copy) as app:
            app.wait(lambda: voters(app) == {"alpha", "beta"}, "the first window's work")


if __name__ == "__main__":
    unittest.main()
