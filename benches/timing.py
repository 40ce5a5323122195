"""Runs goldpair as a whole process or in a terminal, and times it. Memory figures are Linux's."""
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from collections import namedtuple
from contextlib import contextmanager
from multiprocessing import Process
from statistics import median
from tempfile import TemporaryDirectory

Cost = namedtuple("Cost", "seconds processor megabytes")
FRAME_END = re.compile(rb"\x1b\[\?25l$|\x1b\[\?25h\x1b\[\d+;\d+H$")


def measure(*command, status=0):
    """A child's peak memory starts from its parent's, so keep the calling process small."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, ended, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ended) == status, command
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median_costs(*commands, runs=5):
    """The commands take turns, so that a busy spell slows them alike."""
    turns = [[measure(*command) for command in commands] for _ in range(runs)]
    return [Cost(*map(median, zip(*costs))) for costs in zip(*turns)]


def median_cost(*command, runs=5):
    return median_costs(command, runs=runs)[0]


def apart(work, *arguments):
    """In a process of its own, so that this one stays small."""
    process = Process(target=work, args=arguments)
    process.start(), process.join()


def keep_home_in(folder):
    """So that the user's recent projects and keys are neither read nor changed."""
    os.environ.update(GOLDPAIR_MIN_VIEW_MS="0", XDG_DATA_HOME=f"{folder}/.data", XDG_CONFIG_HOME=f"{folder}/.config")


@contextmanager
def temporary_home():
    with TemporaryDirectory() as folder:
        keep_home_in(folder)
        yield folder


class Terminal:
    def __init__(self, *command, size=(140, 40)):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
                                        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(slave)

    def read(self, seconds):
        """What it has written, or nothing if it stays silent for so long or has ended."""
        try:
            return os.read(self.master, 1 << 18) if select.select([self.master], [], [], seconds)[0] else b""
        except OSError:
            return b""

    def frame(self):
        drawn = b""
        while not FRAME_END.search(drawn[-20:]):
            more = self.read(120)
            assert more, drawn
            drawn += more
        return drawn

    def press(self, keys):
        os.write(self.master, keys.encode())

    def until_pair(self):
        """Dismisses introductions. A second one does not draw its unchanged hints again."""
        is_introducing = False
        while "↔".encode() not in (drawn := self.frame()):
            if is_introducing := is_introducing or b"continue" in drawn:
                self.press("\r")
        return drawn

    def megabytes(self):
        with open(f"/proc/{self.process.pid}/status") as status:
            return int(re.search(r"VmHWM:\s+(\d+)", status.read())[1]) / 1024

    def close(self):
        self.process.terminate()
        while self.read(5):
            pass
        self.process.wait()
        os.close(self.master)
