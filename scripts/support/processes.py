"""Runs whole processes, and times them. Memory figures are Linux's."""
import os
import subprocess
import time
from collections import namedtuple
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory

Cost = namedtuple("Cost", "seconds processor megabytes")


def measure(*command):
    """A child's peak memory starts from its parent's, so keep the calling process small."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, ended, usage = os.wait4(process.pid, 0)
    if status := os.waitstatus_to_exitcode(ended):
        raise subprocess.CalledProcessError(status, command)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median_costs(*commands, runs=5):
    """The commands take turns, so that a busy spell slows them alike."""
    turns = [[measure(*command) for command in commands] for _ in range(runs)]
    return [Cost(*map(median, zip(*costs))) for costs in zip(*turns)]


def keep_home_in(folder):
    """So that the user's recent projects and keys are neither read nor changed."""
    os.environ.update(GOLDPAIR_MIN_VIEW_MS="0", XDG_DATA_HOME=f"{folder}/.data", XDG_CONFIG_HOME=f"{folder}/.config")


@contextmanager
def temporary_home():
    with TemporaryDirectory() as folder:
        keep_home_in(folder)
        yield folder
