"""Interrupting the window at its work. Each check holds whether or not the work had finished."""

import contextlib
import os
import random
import unittest

from driver import App
from support import (EXAMPLES, MODELS, accept_guessed_target, choose_from_menu, new_folder,
                     read_csv, three_models, write_csv)


def members(app):
    return {box.name.removeprefix("Include ").removesuffix(" in the vote")
            for box in app.find_all(role="check box", contains="in the vote")}


def remove(app, model):
    """By key: where the sidebar scrolls as the menu opens, GTK reports the menu's old place."""
    app.click(f"Options for {model}", "push button")
    app.focus("Remove", "Down")
    app.key("Return")
    app.gone(f"Include {model} in the vote")


def long_table(n_rows):
    """y is noise, while b leaves a fifth of the variance of a."""
    generator = random.Random(3)
    draws = ([generator.gauss(0, 1) for _ in range(4)] for _ in range(n_rows))
    rows = ([f"{value:.3f}" for value in (b + noise / 2, b, c, y)] for noise, b, c, y in draws)
    return write_csv(new_folder() / "long.csv", ["a", "b", "c", "y"], rows)


def feed(pipe):
    with contextlib.suppress(BrokenPipeError):
        pipe.write_text("x,y\n1,2\n3,5\n")


class RoughTest(unittest.TestCase):
    def test_new_target_then_cancel_loses_no_model(self):
        project = new_folder() / "kept.tutti"
        models = {"Linear model", "Random forest", "AdaBoost", "LightGBM-style", "Smooth boosting"}
        with App(long_table(600)) as app:
            app.click("Train Models", "push button")
            app.choose("Target", "a")
            app.wait(lambda: members(app) == models, "every model")
            app.key("ctrl+s")
            app.save_path(project)

            app.choose("Target", "b")
            app.key("ctrl+period", "ctrl+period")
            app.wait(lambda: members(app) == models, "every model after cancelling")

            app.choose("Target", "c")
            app.key("ctrl+s", "ctrl+period")
            app.gone("Progress")

        with App(project) as app:
            app.wait(lambda: members(app) == models, "every model in the project")
            app.quit()

    def test_new_target_while_training(self):
        with App(long_table(100000)) as app:
            app.click("Train Models", "push button")
            app.find("Include Linear model in the vote")
            app.choose("Target", "a")
            app.find(role="label", contains="Linear model leaves 20")
            app.key("ctrl+period")
            app.gone("Progress")

    def test_cancelled_and_overtaken_loads_never_show(self):
        # Reading a pipe lasts until the test writes to it.
        pipes = [new_folder() / name for name in ("cancelled.csv", "overtaken.csv")]
        for pipe in pipes:
            os.mkfifo(pipe)
        with App(pipes[0]) as app:
            app.find("Progress")
            app.click("Cancel", "push button")
            app.gone("Progress")
            feed(pipes[0])
            app.find("Open Files…")
            app.quit()

        with App(pipes[1]) as app:
            app.find("Progress")
            app.key("ctrl+o")
            app.open_path(EXAMPLES / "cars.csv")
            accept_guessed_target(app)
            app.find("cars.csv", "label")
            feed(pipes[1])
            app.gone("Progress")
            app.find("cars.csv", "label")
            app.quit()

    def test_remove_members_under_their_panels(self):
        with App() as app:
            app.click("Penguin Species", "list item")
            app.find("Include LightGBM-style in the vote")
            for panel, model in [("Boosting", "AdaBoost"), ("Bagging", "Random forest"),
                                 ("Voting", "LightGBM-style"), ("Voting", "Naive Bayes"),
                                 ("Baseline", "Decision tree")]:
                app.click(panel, "page tab")
                remove(app, model)
            app.gone(role="check box", contains="in the vote")

    def test_read_an_open_file_again(self):
        folder, _ = three_models()
        with App(*sorted(folder.iterdir())) as app:
            choose_from_menu(app, "Options for beta", "Import Options…")
            app.find("5001", within=app.find("Preview", "tree table"))
            app.click("Import", "push button")
            app.find("• alpha", "label")
            app.wait(lambda: members(app) == set(MODELS), "each model once")

    def test_closing_finishes_the_file(self):
        n_rows = 5000
        folder, _ = three_models(n_rows)
        results = new_folder()
        with App(*sorted(folder.iterdir())) as app:
            app.find("Include gamma in the vote")
            app.key("ctrl+s")
            app.start_saving(results / "blend.tutti")
            app.quit()

        with App(results / "blend.tutti") as app:
            app.wait(lambda: members(app) == set(MODELS), "every model")
            choose_from_menu(app, "Export", "Predictions…")
            app.start_saving(results / "all.csv")
            app.key("ctrl+p")
            app.click("Export…", "push button")
            app.start_saving(results / "report.pdf")
            app.quit()

        header, *rows = read_csv(results / "all.csv")
        self.assertLessEqual(set(MODELS), set(header))
        self.assertEqual(len(rows), n_rows)
        self.assertTrue((results / "report.pdf").read_bytes().rstrip().endswith(b"%%EOF"))


if __name__ == "__main__":
    unittest.main()
