"""The sidebar's models: their order, the recommended entry, and that they stay put."""

import unittest

import pyatspi

from driver import App, extents, has_state
from support import EXAMPLES, accept_guessed_target, three_models


def ticks(app):
    return [tick for tick in app.find_all(role="check box") if tick.name.endswith(" in the vote")]


class SidebarTest(unittest.TestCase):
    def test_best_first_and_still_when_ticked(self):
        folder, errors = three_models()
        ranked = sorted(errors, key=errors.__getitem__)
        with App(*sorted(folder.iterdir())) as app:
            app.find(role="list item", contains="Recommended: ")
            self.assertEqual([tick.name.split()[1] for tick in ticks(app)], ranked)
            self.assertEqual(app.find_all(f"Recommended: {ranked[0]}"), [])
            places = [extents(tick) for tick in ticks(app)]

            app.click(ticks(app)[0])
            app.click(ticks(app)[1])
            app.find(f"Recommended: {ranked[0]}")
            self.assertEqual([extents(tick) for tick in ticks(app)], places)
            self.assertTrue(has_state(ticks(app)[1], pyatspi.STATE_FOCUSED))

    def test_suggested_models_need_no_scrolling(self):
        with App(EXAMPLES / "cars.csv", size=(1280, 720)) as app:
            accept_guessed_target(app)
            app.click("Train Models", "push button")
            app.wait(lambda: len(ticks(app)) == 5, "five models")
            app.gone("Progress")
            self.assertGreater(extents(app.find(role="list item", contains="Recommended: "))[1], 0)
            self.assertLess(extents(ticks(app)[-1])[1] + 40,
                            extents(app.find("Train Models", "push button"))[1])
            app.find("Random forest", "list item")
            self.assertEqual(app.find_all("Training mean"), [])


if __name__ == "__main__":
    unittest.main()
