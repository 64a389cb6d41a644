"""Scrubbing through the rounds of AdaBoost."""

import math
import re
import unittest

from driver import App
from support import chart_text


def alpha_and_error(app):
    formula = app.find(role="label", contains="α = ln").name
    error, alpha = re.fullmatch(r"α = ln\(\(1 − ([\d.]+)\).* = ([\d.]+)", formula).groups()
    return float(alpha), float(error)


class BoostingTest(unittest.TestCase):
    def test_scrub(self):
        with App() as app:
            app.click("Penguin Species", "list item")
            app.find("Round 1 of 50")
            app.find(role="label", contains="After 1 round,")
            app.wait(lambda: re.search(r"round 1\b", chart_text(app, "The ensemble so far")),
                     "the chart of the first round")
            alpha, error = alpha_and_error(app)
            # SAMME with three classes.
            self.assertAlmostEqual(alpha, math.log((1 - error) / error) + math.log(2), places=2)

            app.click("Next Round", "push button")
            app.find("Round 2 of 50")
            app.wait(lambda: alpha_and_error(app) != (alpha, error), "the second round's formula")

            app.drag(app.find("Round", "slider"), 0.5, 1.05)
            app.find("Round 50 of 50")
            app.find(role="label", contains="After 50 rounds,")
            app.wait(lambda: "round 50" in chart_text(app, "The ensemble so far"), "the last round")
            app.quit()


if __name__ == "__main__":
    unittest.main()
