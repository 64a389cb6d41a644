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


class State:
    """A user's state folder, shared by several launches. Leaving an App's block kills it."""

    def __init__(self):
        self.folder = new_folder()

    def launch(self, *files):
        return App(*files, env={"XDG_STATE_HOME": str(self.folder)})

    def kept(self):
        return list(self.folder.glob("tutti/recovery/*/work.tutti"))

    def crash_after_editing(self, *files):
        before = len(self.kept())
        with self.launch(*files) as app:
            if before:
                app.click("Not Now", "push button")
            leave_out(app, "beta")
            app.wait(lambda: len(self.kept()) > before, "a recovery file")


class SavingTest(unittest.TestCase):
    def test_no_export_replaces_an_input(self):
        folder, _ = three_models()
        link = new_folder() / "link.csv"
        link.symlink_to(folder / "beta.csv")
        with App(*(folder / f"{model}.csv" for model in MODELS)) as app:
            choose_from_menu(app, "Export", "Scores…")
            assert_refused(app, folder / "alpha.csv")
            choose_from_menu(app, "Export", "Predictions…")
            assert_refused(app, link)

    def test_apply_does_not_replace_its_new_rows(self):
        new_rows = new_folder() / "new.csv"
        new_rows.write_bytes((EXAMPLES / "penguins.csv").read_bytes())
        with App() as app:
            app.click("Penguin Species", "list item")
            app.find("Include LightGBM-style in the vote")
            app.key("ctrl+r")
            app.click("Open Rows…")
            app.open_path(new_rows)
            app.click("Export All…")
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
        with App(copy.rename(copy.with_suffix(""))) as app:
            app.wait(lambda: voters(app) == {"alpha", "beta"}, "the first window's work")

    def test_killed_window_is_recovered(self):
        state, project = State(), new_project()
        before = project.read_bytes()
        state.crash_after_editing(project)
        with state.launch() as app:
            app.find(role="label", contains="shared (")
            app.click("Recover", "push button")
            app.find("• shared", "label")
            self.assertEqual(voters(app), {"alpha", "gamma"})

            # Work that a running window holds is not offered.
            with state.launch() as other:
                other.find("Penguin Species", "list item")
                self.assertEqual(len(other.windows()), 1)
            self.assertEqual(project.read_bytes(), before)
            save(app)
            self.assertNotEqual(project.read_bytes(), before)
            app.wait(lambda: not state.kept(), "the recovery file to go")

            leave_out(app, "alpha")
            app.wait(state.kept, "a new recovery file")
            app.key("ctrl+q")
            app.click("Discard", "push button")
            app.wait_for_exit()
        self.assertEqual(list(state.folder.glob("tutti/recovery/*")), [])

    def test_several_are_put_off_recovered_and_discarded(self):
        state, project = State(), new_project()
        state.crash_after_editing(project)
        state.crash_after_editing(*project.parent.glob("*.csv"))
        with state.launch(project) as app:
            app.click("Recover", "push button")
            app.wait(lambda: sum(window.name.startswith("• ") for window in app.windows()) == 2,
                     "a window for each")
            self.assertEqual(len(app.windows()), 3)

        state.kept()[0].write_bytes(b"damaged")
        with state.launch() as app:
            app.click("Recover", "push button")
            app.find(role="label", contains="Could Not Recover")
        self.assertEqual(len(state.kept()), 2)
        with state.launch() as app:
            app.click("Discard", "push button")
            app.wait(lambda: not state.kept(), "the recovery files to go")


if __name__ == "__main__":
    unittest.main()
