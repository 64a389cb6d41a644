"""Taking changes back, following a file that changes, and pasting a table."""

import unittest

import pyatspi

from driver import App, has_state
from support import choose_from_menu, new_folder, write_csv

HEADER = ["actual", "pred_near", "pred_far"]


def write_guesses(path, near):
    """One model errs by `near` on every row, and the other by 4."""
    errors = [(y + 0.5, near * (-1) ** y, 4 * (-1) ** (y // 6)) for y in range(0, 90, 3)]
    return write_csv(path, HEADER, [(y, y + a, y + b) for y, a, b in errors])


class UndoTest(unittest.TestCase):
    def test_steps_by_keyboard_and_menu(self):
        with App(write_guesses(new_folder() / "guesses.csv", 2)) as app:
            app.click("Weights and Ballots", "page tab")
            slider = app.find("Weight of pred_near", "slider")
            app.drag(slider, 0.9, 0.5)
            app.find(role="label", contains="with these weights")
            app.drag(slider, 0.5, -0.1)
            app.find(role="label", contains="with these weights: 16")

            app.key("ctrl+z")
            app.find("Undone: Change the weights", "label")
            app.gone(role="label", contains="with these weights: 16")
            app.find(role="label", contains="with these weights")
            app.key("ctrl+z")
            app.find(role="label", contains="Move a slider")
            app.gone("• guesses")

            app.key("ctrl+y", "ctrl+shift+z")
            app.find(role="label", contains="with these weights: 16")

            app.click("Include pred_far in the vote")
            app.click("Data", "page tab")
            app.click("Search the rows")
            app.type("z")
            app.find("0 of 30", "label")
            app.key("ctrl+z")
            app.gone("0 of 30")

            choose_from_menu(app, "Main Menu", "Undo: Leave pred_far out of the vote")
            tick = app.find("Include pred_far in the vote")
            app.wait(lambda: has_state(tick, pyatspi.STATE_CHECKED), "the tick to return")

    def test_reload_and_paste(self):
        path = write_guesses(new_folder() / "guesses.csv", 2)
        with App(path) as app:
            app.find("4.000", "label")
            write_guesses(path, 3)
            app.find("“guesses.csv” has changed on disk", "label")
            app.click("Reload", "push button")
            app.find("+5.000 worse", "label")
            app.key("ctrl+z")
            app.find("−5.000 better", "label")

            path.write_bytes(b"")
            app.key("F5")
            app.find("Could Not Read the File", "label")
            app.click("Close", "push button")
            app.find("4.000", "label")

            app.click("Data", "page tab")
            app.click(app.find(role="tree table"), across=0.9, down=0.3)
            app.key("ctrl+shift+c", "ctrl+n")
            app.click("Paste Table", "push button")
            app.find("Pasted table", "label")
            app.find("4.000", "label")


if __name__ == "__main__":
    unittest.main()
