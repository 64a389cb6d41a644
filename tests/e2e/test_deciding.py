"""Costs, the threshold, calibration, the logarithm and earlier targets, through the window."""

import math
import random
import unittest

from driver import App
from support import chart_text, new_folder, write_csv


class DecidingTest(unittest.TestCase):
    def test_costs_capacity_and_threshold(self):
        generator = random.Random(3)
        chances = [round(generator.random(), 4) for _ in range(400)]
        truths = [int(generator.random() < chance) for chance in chances]
        folder = new_folder()
        write_csv(folder / "scorer.csv", ["id", "actual", "probability"],
                  zip(range(1, 401), truths, chances))

        def outcome(cut):
            picked = [truth for truth, chance in zip(truths, chances) if chance >= cut]
            return len(picked), sum(picked)

        def sentence(cut):
            return "picks {} of 400 rows to act on, and finds {} of".format(*outcome(cut))

        def threshold():
            box = app.find("Threshold", "text").queryText()
            return float(box.getText(0, box.characterCount))

        def enter(name, text):
            app.click(name, "text")
            app.key("ctrl+a")
            app.type(text)

        with App(folder / "scorer.csv") as app:
            app.find(role="label", contains="scorer")
            app.key("alt+7")
            app.click("Costs and Threshold")
            app.find(role="label", contains=sentence(0.5))

            enter("Cost of a Miss", "4")
            n_picked, n_found = outcome(1 / 5)
            app.find(role="label", contains=sentence(1 / 5))
            app.find(role="label", contains=(
                f"costs {4 * (sum(truths) - n_found) + n_picked - n_found}, "
                f"against {400 - sum(truths)} for acting on all"))

            enter("Rows to Act On", "25")
            app.find(role="label", contains=sentence(sorted(chances)[-25]))
            enter("Threshold", "2")
            app.find("Type a probability from 0 to 1.", "label")

            chart = app.find("Choosing the threshold", "image")
            app.drag(chart, 0.5, 0.7)
            app.wait(lambda: 0.65 < threshold() < 0.8)
            app.key(*["Left"] * 16)
            app.wait(lambda: 0.4 < threshold() < 0.6)
            app.key("ctrl+s")
            app.save_path(folder / "saved.tutti")
            chosen = threshold()
            app.find(role="label", contains=sentence(chosen))
            app.quit()

        with App(folder / "saved.tutti") as app:
            app.find(role="label", contains=sentence(chosen))
            app.click("Calibrate Probabilities")
            app.find(role="label", contains="Calibrated, its log loss is")

    def test_earlier_targets_and_logarithm(self):
        generator = random.Random(4)
        level, rows = 0.0, []
        for day in range(200):
            level = 0.95 * level + generator.gauss(0, 0.3)
            rows.append([f"2023-{1 + day // 28:02}-{1 + day % 28:02}", generator.random(),
                         round(100 * math.exp(level), 2)])
        path = write_csv(new_folder() / "shop.csv", ["date", "noise", "target"], rows)
        with App(path) as app:
            app.find(role="label", contains="has a long tail")
            app.click("Also Train on the Logarithm", "check box")
            app.find(contains="Linear model, log target")
            app.key("alt+2")
            app.find(role="label", contains="No model beats repeating the last value")
            app.wait(lambda: "Actual value" in chart_text(app, "Actual and predicted over time"))

            app.click("Use Earlier Targets", "check box")
            app.find(role="label", contains="forecast 1 day ahead")
            app.click("Horizon", "spin button", across=0.2)
            app.key("Up")
            app.find(role="label", contains="forecast 2 days ahead")


if __name__ == "__main__":
    unittest.main()
