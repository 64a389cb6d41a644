"""Choosing learners and their settings in the dialog."""

import unittest
from pathlib import Path

from driver import HOME, App, ancestors, has_state, pyatspi, role_of


def write_table():
    path = Path(HOME) / "line.csv"
    path.write_text("x,y\n" + "".join(f"{n * 0.37 % 5:.2f},{n * 0.74 % 10 + n % 3:.2f}\n"
                                      for n in range(60)))
    return path


def fill(app, row, name, text):
    app.click(app.find(name, "text", within=row))
    app.key("ctrl+a")
    app.type(text)


class TrainDialog(unittest.TestCase):
    def test_same_learner_twice(self):
        with App(write_table()) as app:
            app.click("Choose Models to Train")
            train = app.find("Train", "push button")
            self.assertEqual(app.find_all("Add Naive Bayes"), [])

            def can_train(wanted):
                app.wait(lambda: has_state(train, pyatspi.STATE_SENSITIVE) == wanted, "Train")

            for name in ("Random forest", "AdaBoost", "LightGBM-style"):
                app.click(f"Remove {name}")
                app.gone(f"Remove {name}")
            app.click("Add Linear model")
            app.click("Linear model, linear-2", "label")
            row = app.find("Linear model, linear-2", "list item").parent.parent

            fill(app, row, "L2 penalty", "0,5")
            can_train(False)
            app.click(app.find(role="push button", contains="Reset Linear model", within=row))
            can_train(True)
            fill(app, row, "L2 penalty", "1000000")
            fill(app, row, "Name", "linear")
            can_train(False)
            fill(app, row, "Name", "<b>&stiff")
            app.find("Linear model · L2 penalty: 1000000")

            app.click(train)
            app.gone("Models to Train")
            app.find(contains="<b>&stiff")
            self.assertEqual(app.find_all("Random forest"), [])

    def test_settings_inside_bagging(self):
        with App(write_table()) as app:
            app.click("Choose Models to Train")
            train = app.find("Train", "push button")
            for name in ("Linear model", "Random forest", "AdaBoost", "LightGBM-style"):
                app.click(f"Remove {name}")
                app.gone(f"Remove {name}")
            app.click("Add Bagging")
            header = next(node for node in ancestors(app.find("Remove Bagging"))
                          if role_of(node) == "list item")
            app.click(app.find("Bagging", "label", within=header))
            app.click("Settings of “Decision tree”", "label")
            row = header.parent.parent

            fill(app, row, "Depth", "x")
            app.wait(lambda: not has_state(train, pyatspi.STATE_SENSITIVE), "Train to go grey")
            fill(app, row, "Depth", "2")
            app.find("Decision tree · Depth: 2")
            app.click("Reset Bagging")
            app.gone("Decision tree · Depth: 2")
            fill(app, row, "Depth", "1")
            app.click(train)
            app.gone("Models to Train")

            app.click("Choose Models to Train")
            app.find("Decision tree · Depth: 1")


if __name__ == "__main__":
    unittest.main()
