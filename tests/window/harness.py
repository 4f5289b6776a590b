"""Drives the real window as a player would: on a display of its own, with xdotool for keys and ImageMagick for eyes."""

import os
import pwd
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
PATIENCE = 30  # seconds; only a failing check waits that long


def until(what, condition):
    """Polls until `condition` gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {what}")
        time.sleep(0.03)
    return result


class Display:
    """An Xvfb server, with no window manager until one is started."""

    def __init__(self, size="1280x900"):
        self.size, self.managers, self.sway_socket, self.sway_folder = size, [], None, None

    def __enter__(self):
        missing = [tool for tool in ("Xvfb", "xdotool", "import", "setxkbmap") if not shutil.which(tool)]
        if missing:
            raise SystemExit(f"missing {', '.join(missing)}: install xvfb, xdotool, imagemagick and x11-xkb-utils")
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{self.size}x24", "-noreset", "-nolisten", "tcp"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        number = self.server.stdout.readline().strip()
        if not number:
            raise SystemExit("Xvfb did not start")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("WAYLAND_")}
        self.env.update(DISPLAY=f":{number}", WINIT_X11_SCALE_FACTOR="1")
        return self

    def __exit__(self, *_):
        for process in [*self.managers, self.server]:
            process.terminate()
            process.communicate()
        if self.sway_folder:
            self.sway_folder.cleanup()

    def start(self, *command, user=None, **env):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        account = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if user else {}
        self.managers.append(subprocess.Popen(command, env=self.env | env, **account, **quiet))

    def start_openbox(self):
        self.start("openbox")
        until("openbox", lambda: b"Openbox" in self.run("wmctrl", "-m", check=False))

    def start_sway(self):
        """Starts sway in a window of this display, so that the same tools press its keys and see its picture."""
        self.sway_folder = tempfile.TemporaryDirectory(prefix="sway")
        runtime = Path(self.sway_folder.name)
        user = pwd.getpwnam("nobody") if os.getuid() == 0 else None  # sway does not run as root
        if user:
            os.chown(runtime, user.pw_uid, user.pw_gid)
        config, self.sway_socket = runtime / "config", runtime / "ipc"
        config.write_text("xwayland disable\nswaybg_command -\ndefault_border none\n")
        env = {"XDG_RUNTIME_DIR": str(runtime), "SWAYSOCK": str(self.sway_socket), "HOME": str(runtime)}
        self.start("sway", "-c", config, user=user, WLR_BACKENDS="x11", WLR_RENDERER="pixman", **env)
        return until("sway", lambda: next(runtime.glob("wayland-?"), None))

    def run(self, *command, check=True):
        words = list(map(str, command))
        return subprocess.run(words, env=self.env, capture_output=True, check=check, timeout=60).stdout

    def root(self):
        return self.xdotool("search", "--maxdepth", "0", "--name", "").split()[0]

    def xdotool(self, *words, check=True):
        return self.run("xdotool", *words, check=check).decode().strip()


class Folder:
    """A throwaway copy of the scripts and of the probe, with an empty data folder."""

    def __init__(self, binary, display):
        self.binary, self.display, self.windows = Path(binary).resolve(), display, []

    def __enter__(self):
        self.path = Path(tempfile.mkdtemp(prefix="flyers window "))
        for source in (PROJECT / "scripts", PROJECT / "assets", HERE / "probe"):
            shutil.copytree(source, self.path / source.name)
        self.home = self.path / "home"
        self.env = dict(self.display.env, FLYERS_HOME=str(self.home), XDG_RUNTIME_DIR=str(self.path), FLYERS_STATS="1")
        return self

    def __exit__(self, failure, *_):
        for window in self.windows:
            window.process.kill()
            window.wait()
            if failure:
                print("\n".join(["--- standard output", *window.out[-8:], "--- standard error", *window.err[-30:]]))
        shutil.rmtree(self.path)

    def open(self, *arguments, listen=True):
        """Starts `flyers` and waits for its window. Unless told to `listen`, it closes the pipes at once."""
        window = Window(self, arguments, listen)
        self.windows.append(window)
        window.find()
        return window

    def use_sway(self):
        """Makes the windows that are opened from now on Wayland's."""
        self.env["WAYLAND_DISPLAY"] = str(self.display.start_sway())
        del self.env["DISPLAY"]

    def run(self, *arguments):
        """Runs `flyers` with no display."""
        env = {name: value for name, value in self.env.items() if not name.endswith("DISPLAY")}
        return subprocess.run([self.binary, *arguments], cwd=self.path, env=env, capture_output=True, text=True)

    def write(self, name, text):
        """Saves a file as many editors do: beside the old one, and then renamed over it."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".tmp").write_text(text)
        path.with_suffix(".tmp").replace(path)

    def edit(self, name, pattern, replacement):
        text, count = re.subn(pattern, replacement, (self.path / name).read_text(), count=1, flags=re.MULTILINE)
        assert count, f"{name} has no {pattern}"
        self.write(name, text)


class Window:
    """A running `flyers`, and the lines that it has written."""

    def __init__(self, folder, arguments, listen):
        self.display, self.out, self.err, self.id = folder.display, [], [], None
        pipes = dict(stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.process = subprocess.Popen([folder.binary, *arguments, "--mute"], cwd=folder.path, env=folder.env, **pipes)
        pairs = ((self.process.stdout, self.out), (self.process.stderr, self.err))
        self.readers = [threading.Thread(target=self._read, args=(*pair, listen)) for pair in pairs]
        for reader in self.readers:
            reader.start()

    @staticmethod
    def _read(pipe, lines, listen):
        with pipe:
            for line in pipe if listen else ():
                lines.append(line.rstrip("\n"))

    def find(self):
        def search():
            assert self.process.poll() is None, "flyers ended before its window was seen"
            name = "" if self.display.sway_socket else "Flyers"  # sway's own window has no name
            found = self.display.xdotool("search", "--onlyvisible", "--name", name, check=False).split()
            return set(found) - {self.display.root()}

        self.id = max(until("the window", search), key=int)
        self.focus()

    def focus(self):
        self.display.xdotool("windowfocus", "--sync", self.id)

    def unfocus(self):
        self.display.xdotool("windowfocus", self.display.root())

    def title(self):
        return self.display.xdotool("getwindowname", self.id)

    def keys(self, *keys):
        self.display.xdotool("key", *keys)

    def click(self, x, y):
        self.display.xdotool("mousemove", "--window", self.id, x, y, "click", 1)

    def resize(self, width, height):
        self.display.xdotool("windowsize", self.id, width, height)

    def picture(self):
        return Picture(self.display.run("import", "-silent", "-window", self.id, "-depth", "8", "ppm:-"))

    def told(self, text):
        """How many lines on standard error hold `text`."""
        return sum(text in line for line in self.err)

    def state(self):
        """The probe's latest report."""
        line = next((line for line in reversed(self.out) if line.startswith("state ")), "")
        return {name: int(value) if value.isdigit() else value for name, value in re.findall(r"(\w+)=(\S*)", line)}

    def reaches(self, **wanted):
        """Waits for a report that has the `wanted` values, and returns it."""
        return until(wanted or "a report", lambda: wanted.items() <= (state := self.state()).items() and state)

    def runs_on(self):
        """Waits for two more reports, so that the last is newer than anything done before the call."""

        def count():
            return sum(line.startswith("state ") for line in self.out)

        before = count()
        until("the game to run", lambda: count() >= before + 2)
        return self.state()

    def comes_to_rest(self):
        """Waits until the probe has been silent for half a second, and returns its last report."""

        def silent():
            before = len(self.out)
            time.sleep(0.5)
            return len(self.out) == before

        until("the game to pause", silent)
        return self.state()

    def stall(self, seconds):
        self.process.send_signal(signal.SIGSTOP)
        time.sleep(seconds)
        self.process.send_signal(signal.SIGCONT)

    def quit(self, *keys):
        """Leaves through the menu, or by `keys`."""
        self.keys(*(keys or ("Escape", "Up", "Return")))
        assert self.wait() == 0, f"flyers ended with status {self.process.returncode}"

    def wait(self):
        status = self.process.wait(PATIENCE)
        for reader in self.readers:
            reader.join()
        return status


class Picture:
    """A screenshot."""

    def __init__(self, ppm):
        header = re.match(rb"P6\s+(?:#.*\n)*(\d+)\s+(\d+)\s+255\s", ppm)
        self.width, self.height, self.rgb = int(header[1]), int(header[2]), ppm[header.end() :]

    def mask(self, color, tolerance=40):
        """A byte for each pixel, which is 1 where it is near `color`."""
        mask = -1
        for channel, wanted in enumerate(color):
            near = bytes(abs(value - wanted) <= tolerance for value in range(256))
            mask &= int.from_bytes(self.rgb[channel::3].translate(near), "big")
        return mask.to_bytes(self.width * self.height, "big")

    def count(self, color, tolerance=40):
        return self.mask(color, tolerance).count(1)

    def box(self, color):
        """The left, top, width and height of the box round every pixel of `color`, or None."""
        mask = self.mask(color)
        rows = [y for y in range(self.height) if 1 in mask[y * self.width : (y + 1) * self.width]]
        columns = [x for x in range(self.width) if 1 in mask[x :: self.width]]
        return (columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1) if rows else None
