"""Drives the real window as a user would: it finds widgets by their accessible names, then clicks
and types with xdotool. Every step waits for a condition rather than for a time.

    with App("cars.csv", dark=True) as app:
        app.click("Train Models")
        app.find(contains="of the error")
        app.screenshot("baseline.png")

Run it with /usr/bin/python3. TUTTI names the program; the default is the one in build/.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import desktop

HOME = desktop.start()

# The accessibility library connects to the bus as it is imported.
import pyatspi  # noqa: E402
from gi.repository import Atspi, Gio, GLib  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TUTTI", str(ROOT / "build" / "src" / "app" / "tutti"))
PATIENCE = float(os.environ.get("TUTTI_PATIENCE", 90))
TABLE_ROLES = ("table", "tree table")
LEAF_ROLES = ("label", "image", "page tab", "scroll bar", "slider", "spin button", "check box")

pyatspi.setTimeout(int(PATIENCE * 1000), int(PATIENCE * 1000))


def call(bus, name, path, interface, method):
    return bus.call_sync(name, path, interface, method, None, None, 0, int(PATIENCE * 1000))[0]


SESSION_BUS = Gio.bus_get_sync(Gio.BusType.SESSION)
SESSION_BUS.set_exit_on_close(False)
ACCESSIBILITY_BUS = Gio.DBusConnection.new_for_address_sync(
    call(SESSION_BUS, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"),
    Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)


def child_paths(node):
    return [path for _, path in call(ACCESSIBILITY_BUS, node.app.bus_name, node.path,
                                     "org.a11y.atspi.Accessible", "GetChildren")]


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout


def has_state(node, state):
    return node.getState().contains(state)


def walk(node, into_tables=False):
    """Yields `node` and what is under it, without the many cells of tables unless asked."""
    yield node
    role = node.getRoleName()
    if role not in LEAF_ROLES and (into_tables or role not in TABLE_ROLES):
        for index in range(node.childCount):
            if (child := node.getChildAtIndex(index)) is not None:
                yield from walk(child, into_tables)


def is_named(text, name):
    """GTK 4.8 names a button with a mnemonic twice over: “_Save Save”."""
    return name in (None, text) or text.replace("_", "") in (name, f"{name} {name}")


def extents(node):
    box = Atspi.Component.get_extents(node, Atspi.CoordType.WINDOW)
    return box.x, box.y, box.width, box.height


def geometry(window):
    lines = xdotool("getwindowgeometry", "--shell", window).split()
    return {name: int(value) for name, value in (line.split("=") for line in lines)}


def is_popup(node):
    return node.name == "GtkPopover" or node.getRoleName() == "menu"


def surface_of(node):
    """The window or pop-up that holds `node`."""
    while not is_popup(node) and node.parent.getRoleName() != "application":
        node = node.parent
    return node


class App:
    def __init__(self, *files, dark=False, size=None, env=None):
        self.steps = 0  # Clicks and typed entries.
        self._windows = {}
        self._used_file_dialog = False
        self._log = tempfile.TemporaryFile("w+")
        self._process = subprocess.Popen(
            desktop.tied([PROGRAM, *map(str, files)]), stderr=self._log, cwd=HOME,
            env={**os.environ, "G_DEBUG": "fatal-warnings",
                 "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "default", **(env or {})})
        try:
            self._root = self.wait(self._find_root, "the application")
            self._main = self.wait(self._x_windows, "the window")[0]
            if size:
                xdotool("windowsize", self._main, *size)
        except BaseException:
            self._process.kill()
            raise

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        if kind is not None and "TUTTI_FAILURES" in os.environ and geometry(self._main):
            self.screenshot(Path(os.environ["TUTTI_FAILURES"]) / f"failure-{os.getpid()}.png")
        crashed = self._process.poll() is not None and not self._ended_well()
        self._process.kill()
        self._process.wait()
        log = self.log()
        self._log.close()
        if crashed or "WARNING" in log or "CRITICAL" in log:
            raise AssertionError(f"Exit status {self._process.returncode}:\n{log}")

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def wait(self, condition, what="a condition"):
        """Returns the first true value of `condition`."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            assert self._process.poll() is None, f"Ended before {what}:\n{self.log()}"
            while GLib.MainContext.default().iteration(False):
                pass
            try:
                if value := condition():
                    return value
            except (GLib.Error, IndexError, ValueError):
                pass  # A widget went away while it was being read.
            time.sleep(0.05)
        raise AssertionError(f"Gave up waiting for {what}")

    def _find_root(self):
        for node in pyatspi.Registry.getDesktop(0):
            if node is not None and node.get_process_id() == self._process.pid and len(node) > 0:
                node.set_cache_mask(pyatspi.cache.ROLE)
                return node
        return None

    def _x_windows(self):
        """From the bottom of the stack to the top, pop-ups included."""
        return xdotool("search", "--onlyvisible", "--maxdepth", 1, "--pid",
                       self._process.pid).split()

    def windows(self):
        """Asks for a window by its index only once: GTK 4.8 fails if it has closed meanwhile."""
        paths = child_paths(self._root)
        for index, path in enumerate(paths):
            if path not in self._windows:
                self._windows[path] = self._root.getChildAtIndex(index)
        return [self._windows[path] for path in paths]

    def top(self):
        """The window or dialog in front."""
        return self.windows()[-1]

    def find_all(self, name=None, role=None, contains=None, within=None):
        return list(self._matches(name, role, contains, within))

    def _matches(self, name, role, contains, within):
        for node in walk(self.top() if within is None else within,
                         into_tables=within is not None):
            if role in (None, node.getRoleName()):
                text = node.name
                if is_named(text, name) and (contains or "") in text:
                    yield node

    def find(self, name=None, role=None, contains=None, within=None):
        """Waits for a widget in the front window. Tables are searched only `within` something."""
        # A widget without children is false, so it travels in a list.
        return self.wait(lambda: [node for node in [next(
            self._matches(name, role, contains, within), None)] if node is not None],
            f"{role or 'a widget'} “{name or contains}”")[0]

    def gone(self, name=None, role=None, contains=None):
        self.wait(lambda: not self.find_all(name, role, contains), f"“{name or contains}” to go")

    def _steady_extents(self, node):
        seen = [None]

        def steady():
            seen.append(extents(node))
            return seen[-1] == seen[-2] and seen[-1][2] > 0

        self.wait(steady, f"“{node.name}” to be laid out")
        return seen[-1]

    def _x_window(self, surface):
        """Windows and pop-ups are told apart by their sizes, since not all have titles."""
        def match():
            width, height = extents(surface)[2:]
            for window in reversed(self._x_windows()):
                box = geometry(window)
                if box and 0 <= box["WIDTH"] - width <= 12 and 0 <= box["HEIGHT"] - height <= 12:
                    return window, (box["WIDTH"] - width) // 2
            return None

        return self.wait(match, f"“{surface.name}” to appear")

    def _move(self, node, x, y):
        """To a point in the same coordinates as `node`'s extents."""
        surface = surface_of(node)
        window, border = self._x_window(surface)
        left, top = extents(surface)[:2] if is_popup(surface) else (0, 0)
        # After a pop-up, GTK takes no click until the pointer has moved twice. The key keeps it
        # from merging the two moves.
        xdotool("mousemove", "--window", window, int(x - left + border) - 1, int(y - top + border),
                "key", "Shift_L", "mousemove_relative", 1, 0)

    def scroll_to(self, node):
        """Turns the wheel over the edge of the scrolled area until `node` is in it."""
        area = node
        while area.getRoleName() not in ("scroll pane", "application") and not is_popup(area):
            area = area.parent

        def shown():
            left, top, width, height = extents(area)
            _, y, _, own_height = self._steady_extents(node)
            below, above = y + min(own_height, height * 0.7) - top - height, top - y
            if below > 0 or above > 0:
                self._move(node, left + 3, top + height / 2)
                xdotool("click", "--repeat", 1 + int(max(below, above) / 120), "--delay", 5,
                        5 if below > 0 else 4)
            return below <= 0 and above <= 0

        if area.getRoleName() == "scroll pane":
            self.wait(shown, f"“{node.name}” to scroll into view")

    def point_at(self, node, across=0.5, down=0.5):
        self.scroll_to(node)
        x, y, width, height = self._steady_extents(node)
        self._move(node, x + width * across, y + height * down)

    def click(self, target=None, role=None, contains=None, across=0.5, down=0.5, button=1):
        """`target` is a widget or its name."""
        node = target if hasattr(target, "getRole") else self.find(target, role, contains)
        self.wait(lambda: has_state(node, pyatspi.STATE_SENSITIVE), f"“{node.name}” to be enabled")
        self.point_at(node, across, down)
        xdotool("click", button)
        self.steps += 1

    def choose(self, chooser, item):
        """Picks an item of a combo box."""
        box = self.find(chooser, "combo box")
        self.click(box)
        self.click(self.find(item, "label", within=self.find("GtkPopover", within=box)))
        self.wait(lambda: not self.find_all("GtkPopover", within=box), "the list to close")

    def drag(self, node, start, end):
        """Between two shares of the widget's width."""
        self.point_at(node, start)
        # All in one go, since a slider that is held still switches to fine adjustment.
        step = ["mousemove_relative", "--", round(extents(node)[2] * (end - start) / 5), 0]
        xdotool("mousedown", 1, *step * 5, "mouseup", 1)
        self.steps += 1

    def _focus(self):
        """No window manager does this."""
        xdotool("windowfocus", "--sync", self._x_window(self.top())[0])

    def key(self, *keys):
        self._focus()
        xdotool("key", *keys)

    def type(self, text):
        self._focus()
        xdotool("type", "--delay", 2, text)
        self.steps += 1

    def _file_dialog(self):
        self.find("GtkFileChooserWidget")
        self._used_file_dialog = True
        return self.top()

    def _enter_path(self, path, first_key):
        dialog = self._file_dialog()
        self.key(first_key)
        self.type(str(path))
        self.key("shift+End", "Delete", "Return")
        return dialog

    def _closed(self, dialog):
        self.wait(lambda: dialog not in self.windows(), "the file dialog to close")

    def open_path(self, path):
        """Answers an open file dialog."""
        self._closed(self._enter_path(path, "ctrl+l"))

    def open_all_in(self, folder):
        """Answers an open file dialog with every file of a folder."""
        dialog = self._enter_path(f"{folder}/", "ctrl+l")
        self.find(Path(folder).name, "label")
        accept = self.find("Open", "push button")

        def select_all():
            self.key("ctrl+a")
            return has_state(accept, pyatspi.STATE_SENSITIVE)

        self.click("GtkTreeView", down=0.9)
        self.wait(select_all, "the files to be listed")
        self.steps += 1
        self.click(accept)
        self._closed(dialog)

    def start_saving(self, path):
        """Answers a save dialog."""
        self._closed(self._enter_path(path, "ctrl+a"))

    def save_path(self, path):
        """Answers a save dialog, and waits for the file."""
        self.start_saving(path)
        self.wait(Path(path).exists, f"{path} to be written")

    def quit(self):
        """Closes the window, and checks that the program ends well."""
        self.key("ctrl+q")
        self.wait_for_exit()

    def wait_for_exit(self):
        self._process.wait(PATIENCE)
        assert self._ended_well(), self.log()

    def _ended_well(self):
        """GTK's file dialog leaks, in stacks too short to suppress, so only runs without it are
        checked for leaks."""
        return self._process.returncode == 0 or (
            self._used_file_dialog and "ERROR: LeakSanitizer: detected" in self.log())

    def screenshot(self, path):
        """Of the main window's area, with whatever dialog lies over it."""
        subprocess.run(["import", "-window", "root", "-crop",
                        "{WIDTH}x{HEIGHT}+{X}+{Y}".format(**geometry(self._main)), "+repage",
                        str(path)], check=True)

    def dump(self):
        """The front window's named widgets, for writing tests."""
        return "\n".join(f"{node.getRoleName()}: {node.name}"
                         for node in walk(self.top()) if node.name)
