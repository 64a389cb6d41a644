"""Drives the real window as a user would: it finds widgets by their accessible names, then clicks
and types with xdotool. Every step waits for a condition rather than for a time.

    with App("cars.csv", dark=True) as app:
        app.click("Train Models")
        app.find(contains="of the MSE")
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
MODULES = Path(PROGRAM).resolve().parents[2] / "tests" / "e2e"  # Where bounds.c is built.
PATIENCE = float(os.environ.get("TUTTI_PATIENCE", 90))
TABLE_ROLES = ("table", "tree table")
LEAF_ROLES = ("label", "image", "page tab", "scroll bar", "slider", "spin button", "check box")
# Later versions of GTK and of the accessibility library have finer or newer names for these roles.
SAME_ROLES = {"grouping": "panel", "toggle button": "push button", "button": "push button",
              "switch": "check box"}

pyatspi.setTimeout(int(PATIENCE * 1000), int(PATIENCE * 1000))


def call(bus, name, path, interface, method):
    return bus.call_sync(name, path, interface, method, None, None, 0, int(PATIENCE * 1000))[0]


SESSION_BUS = Gio.bus_get_sync(Gio.BusType.SESSION)
SESSION_BUS.set_exit_on_close(False)
ACCESSIBILITY_BUS = Gio.DBusConnection.new_for_address_sync(
    call(SESSION_BUS, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"),
    Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)


FOCUS_TRAIL = []  # Each widget that has taken the focus.


def _note_focus(event):
    if event.detail1:
        FOCUS_TRAIL.append(event.source)


pyatspi.Registry.registerEventListener(_note_focus, "object:state-changed:focused")


def child_paths(node):
    return [path for _, path in call(ACCESSIBILITY_BUS, node.app.bus_name, node.path,
                                     "org.a11y.atspi.Accessible", "GetChildren")]


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout


def has_state(node, state):
    return node.getState().contains(state)


def role_of(node):
    role = node.getRoleName()
    return SAME_ROLES.get(role, role)


def ancestors(node):
    """From `node` itself up to its window."""
    while role_of(node) != "application":
        yield node
        node = node.parent


def walk(node, into_tables=False):
    """Yields `node` and what is under it, without the many cells of tables unless asked."""
    yield node
    role = role_of(node)
    if role not in LEAF_ROLES and (into_tables or role not in TABLE_ROLES):
        for index in range(node.childCount):
            if (child := node.getChildAtIndex(index)) is not None:
                yield from walk(child, into_tables)


def extents(node):
    box = Atspi.Component.get_extents(node, Atspi.CoordType.WINDOW)
    return box.x, box.y, box.width, box.height


def geometry(window):
    lines = xdotool("getwindowgeometry", "--shell", window).split()
    return {name: int(value) for name, value in (line.split("=") for line in lines)}


class App:
    def __init__(self, *files, dark=False, size=None, env=None):
        self.steps = 0  # Clicks and typed entries.
        self._windows = {}
        self._used_file_dialog = False
        self._log = tempfile.TemporaryFile("w+")
        self._process = subprocess.Popen(
            desktop.tied([PROGRAM, *map(str, files)]), stderr=self._log, cwd=HOME,
            env={**os.environ, "G_DEBUG": "fatal-warnings", "GIO_EXTRA_MODULES": str(MODULES),
                 "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "default",
                 # A window that is killed leaves work that the next one would offer to recover.
                 "XDG_STATE_HOME": tempfile.mkdtemp(dir=HOME), **(env or {})})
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

    def wait(self, condition, what="a condition", pause=0.05):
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
            time.sleep(pause)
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
            if role in (None, role_of(node)):
                text = node.name
                if name in (None, text) and (contains or "") in text:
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

    def _surface(self, node):
        """The pop-up or window that holds `node`, and its X window's geometry. They are matched by
        size, since not all have titles. GTK 4.8 leaves a window's frame out of its size."""
        def match():
            boxes = [box for box in map(geometry, reversed(self._x_windows())) if box]
            for holder in ancestors(node):
                if "Component" in holder.get_interfaces():
                    width, height = extents(holder)[2:]
                    slack = 12 if role_of(holder.parent) == "application" else 0
                    for box in boxes:
                        if 0 <= box["WIDTH"] - width == box["HEIGHT"] - height <= slack:
                            return holder, box
            return None

        return self.wait(match, f"“{node.name}” to appear")

    def _move(self, node, x, y):
        """To a point in the same coordinates as `node`'s extents."""
        surface, box = self._surface(node)
        left, top, width, _ = extents(surface)
        border = (box["WIDTH"] - width) // 2
        # After a pop-up, GTK takes no click until the pointer has moved twice. The key keeps it
        # from merging the two moves.
        xdotool("mousemove", box["X"] + int(x - left + border) - 1,
                box["Y"] + int(y - top + border), "key", "Shift_L", "mousemove_relative", 1, 0)

    def scroll_to(self, node):
        """Turns the wheel over the edge of the scrolled area until `node` is in it."""
        surface, _ = self._surface(node)
        area = next(holder for holder in ancestors(node)
                    if holder == surface or role_of(holder) == "scroll pane")

        def shown():
            left, top, width, height = extents(area)
            _, y, _, own_height = self._steady_extents(node)
            below, above = y + min(own_height, height * 0.7) - top - height, top - y
            if below > 0 or above > 0:
                self._move(node, left + 3, top + height / 2)
                xdotool("click", "--repeat", 1 + int(max(below, above) / 120), "--delay", 5,
                        5 if below > 0 else 4)
            return below <= 0 and above <= 0

        if role_of(area) == "scroll pane":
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
        self.click(self.find(item, "label", within=self.find(role="scroll pane", within=box)))
        self.wait(lambda: not self.find_all(role="scroll pane", within=box), "the list to close")

    def drag(self, node, start, end):
        """Between two shares of the widget's width."""
        self.point_at(node, start)
        # All in one go, since a slider that is held still switches to fine adjustment.
        step = ["mousemove_relative", "--", round(extents(node)[2] * (end - start) / 5), 0]
        xdotool("mousedown", 1, *step * 5, "mouseup", 1)
        self.steps += 1

    def _focus(self):
        """No window manager does this."""
        xdotool("windowfocus", "--sync", self._surface(self.top())[1]["WINDOW"])

    def key(self, *keys):
        self._focus()
        xdotool("key", *keys)

    def move_focus(self, key="Tab"):
        """Presses a key, and returns the widget that takes the focus."""
        FOCUS_TRAIL.clear()
        xdotool("key", key)
        return self.wait(lambda: FOCUS_TRAIL[-1:], f"{key} to move the focus", pause=0.005)[0]

    def focus(self, name, key="Tab"):
        """Presses a key until the focus reaches a widget."""
        self._focus()
        self.wait(lambda: self.move_focus(key).name == name, f"the focus on “{name}”", pause=0)

    def type(self, text):
        self._focus()
        xdotool("type", "--delay", 2, text)
        self.steps += 1

    def _file_dialog(self):
        self.find("Other Locations", "label")
        self._used_file_dialog = True
        return self.top()

    def enter_path(self, path, first_key):
        dialog = self._file_dialog()
        self.key(first_key)
        # Completion watches each folder on the way, and GTK 4.22's can fail when one changes.
        self.type(str(path).replace(str(HOME), "~"))
        self.key("shift+End", "Delete", "Return")
        return dialog

    def _closed(self, dialog):
        self.wait(lambda: dialog not in self.windows(), "the file dialog to close")

    def open_path(self, path):
        """Answers an open file dialog."""
        self._closed(self.enter_path(path, "ctrl+l"))

    def open_all_in(self, folder):
        """Answers an open file dialog with every file of a folder."""
        dialog = self.enter_path(f"{folder}/", "ctrl+l")
        self.find(Path(folder).name, "label")
        accept = self.find(role="push button", contains="Open")

        def select_all():
            self.key("ctrl+a")
            return has_state(accept, pyatspi.STATE_SENSITIVE)

        self.click(dialog, across=0.6, down=0.4)
        self.wait(select_all, "the files to be listed")
        self.steps += 1
        self.click(accept)
        self._closed(dialog)

    def start_saving(self, path):
        """Answers a save dialog."""
        self._closed(self.enter_path(path, "ctrl+a"))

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
        return "\n".join(f"{role_of(node)}: {node.name}"
                         for node in walk(self.top()) if node.name)
