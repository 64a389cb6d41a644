"""Walks through the guided tour and photographs each stop. Run it through build-aux/screenshots."""

import sys
import time
from pathlib import Path

from driver import App, xdotool

FOLDER = Path(sys.argv[1])
SIZE = (1290, 730)


def photograph(app: App, name: str) -> None:
    """Waits until two pictures in a row are alike, which is when the charts have been drawn."""
    path = FOLDER / f"{name}.png"
    earlier = b""
    xdotool("mousemove", 1599, 1199)
    while True:
        time.sleep(1)
        app.screenshot(path)
        pixels = path.read_bytes().split(b"tEXt")[0].partition(b"IDAT")[2]
        if pixels == earlier:
            return
        earlier = pixels


def main() -> None:
    with App(size=SIZE) as app:
        photograph(app, "welcome")
        app.click("Fuel Economy", "list item")
        app.find(contains="Include LightGBM-style")
        app.gone("Progress")
        photograph(app, "baseline")
        for panel in ("Data", "Bagging", "Explain"):
            app.click(panel, "page tab")
            photograph(app, panel.lower())
    with App(size=SIZE) as app:
        app.click("Playground", "push button")
        photograph(app, "playground")
    with App(size=SIZE) as app:
        app.click("Four Models Vote", "list item")
        app.find(contains="95% interval")
        photograph(app, "voting")
        app.click("Weights and Ballots")
        photograph(app, "ballot")
    with App(size=SIZE, dark=True) as app:
        app.click("Penguin Species", "list item")
        app.drag(app.find("Round", "slider"), 0.03, 0.12)
        photograph(app, "boosting")


if __name__ == "__main__":
    main()
