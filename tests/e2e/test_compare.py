"""Model outputs: open them, visit each panel, move a weight and export a chart."""

import unittest

from driver import App
from support import chart_text, describe_picture, export_chart, new_folder, three_models


class CompareTest(unittest.TestCase):
    def test_open_visit_weigh_export(self):
        folder, errors = three_models()
        with App() as app:
            app.click("Open Files…")
            app.open_all_in(folder)
            for model, error in errors.items():
                app.find(f"{error:.2f}", within=app.find(model, "list item"))

            for panel, says in [("Data", "Over 200 rows"), ("Bagging", "No Data to Train On"),
                                ("Boosting", "No Data to Train On"),
                                ("Baseline", f"{min(errors, key=errors.get)} leaves"),
                                ("Voting", "Combining helps")]:
                app.click(panel, "page tab")
                app.find(role="label", contains=says)

            app.click("Weights and Ballots", "page tab")
            app.choose("Rule", "Median of models")
            app.find(role="label", contains="With Median of models,")
            app.click("Previous Row", "push button")
            app.find("Disputed row 200 of 200")

            # With the others at 0, the user's mix is gamma alone.
            for model in ("alpha", "beta"):
                app.drag(app.find(f"Weight of {model}", "slider"), 0.9, -0.1)
            app.find(role="label", contains=f"with these weights: {errors['gamma']:.2f}")
            app.find(role="label", contains="With Your weights,")

            picture = new_folder() / "baseline.png"
            app.click("Baseline", "page tab")
            alone = app.wait(lambda: chart_text(app, "Against the baseline"), "the chart")
            app.click("All Side by Side", "push button")
            app.wait(lambda: chart_text(app, "Against the baseline") != alone, "all models")
            export_chart(app, "Against the baseline", picture)

            app.key("ctrl+q")
            app.click("Discard", "push button")
            app.wait_for_exit()

        size, inked, n_hues = describe_picture(picture)
        self.assertEqual(size, (1600, 1000))
        self.assertTrue(0.02 < inked < 0.5, inked)
        self.assertGreaterEqual(n_hues, len(errors))


if __name__ == "__main__":
    unittest.main()
