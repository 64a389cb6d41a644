"""A private X display and session bus, so that tests need no desktop and disturb none."""

import atexit
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

SCREEN = "1600x1200x24"


def tied(command):
    """The same command, made to end even if this program is killed."""
    return ["setpriv", "--pdeathsig", "TERM", *command]


def _stop(server):
    # The group also holds the accessibility services that the bus starts.
    os.killpg(server.pid, signal.SIGTERM)
    server.stdout.close()
    server.wait()


def _start(command):
    """Runs a server until this program ends, and returns the first line that it prints."""
    server = subprocess.Popen(tied(command), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              text=True, start_new_session=True)
    atexit.register(_stop, server)
    line = server.stdout.readline().strip()
    if not line:
        raise RuntimeError(f"{command[0]} did not start")
    return line


def start():
    """Points this process's environment at a new desktop, and returns its home folder."""
    home = Path(tempfile.mkdtemp(prefix="tutti-e2e-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    for name in list(os.environ):
        if name.startswith(("XDG_", "WAYLAND_", "AT_SPI_", "GTK_")) and name != "XDG_DATA_DIRS":
            del os.environ[name]
    os.environ.pop("NO_AT_BRIDGE", None)
    os.environ.update(HOME=str(home), XDG_RUNTIME_DIR=str(home), GDK_BACKEND="x11",
                      GSETTINGS_BACKEND="memory", GIO_USE_VFS="local", ADW_DISABLE_PORTAL="1",
                      GTK_USE_PORTAL="0", GTK_A11Y="atspi")

    settings = home / ".config" / "gtk-4.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\ngtk-font-name=Cantarell 11\n"
                        "gtk-decoration-layout=:close\ngtk-recent-files-enabled=false\n")

    os.environ["DISPLAY"] = ":" + _start(
        ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"])
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = _start(
        ["dbus-daemon", "--session", "--nofork", "--print-address=1",
         f"--address=unix:dir={home}"])
    return home
