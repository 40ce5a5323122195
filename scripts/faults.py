#!/usr/bin/env python3
"""Kills goldpair at 500 seeded moments, and checks what is left. It needs the pyte package.

usage: faults.py GOLDPAIR
"""
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter

import pyte

from support.processes import measure, temporary_home
from support.projects import Project, write_corpus
from support.terminal import Terminal

KILLS_WHILE_ANSWERING, KILLS_PER_COMMAND = 200, 100


def saved_answers(project):
    return {(row["a"], row["b"]): row["label"] for row in project.rows("--what", "judgments")}


class Reader:
    """Notes each pair that is drawn."""

    def __init__(self, terminal):
        self.screen, self.shown, self.unfinished = pyte.Screen(140, 40), [], b""
        self.stream = pyte.ByteStream(self.screen)
        terminal.until_pair()
        # Drawn afresh, since the emulator has not seen the frames before.
        terminal.press("\x0c")
        self.see(terminal.until_pair())

    def see(self, output):
        *frames, self.unfinished = (self.unfinished + output).split(b"\x1b[?25l")
        for frame in frames:
            self.stream.feed(frame)
            pair = re.search(r"(\S+) ↔ (\S+)", "\n".join(self.screen.display[:5]))
            if pair and [pair.groups()] != self.shown[-1:]:
                self.shown.append(pair.groups())


def kill_while_answering(project, rng):
    taken, outcomes = {}, Counter()
    for _ in range(KILLS_WHILE_ANSWERING):
        terminal = Terminal(project.goldpair, "annotate", project.root, "--as", "reader", "--phase", "candidate")
        reader, keys = Reader(terminal), rng.choices("yn", k=20)
        terminal.press("".join(keys))
        output, end = b"", time.perf_counter() + rng.uniform(0, .02)
        while (left := end - time.perf_counter()) > 0:
            output += terminal.read(left)
        terminal.process.kill()
        reader.see(output + b"".join(iter(lambda: terminal.read(0), b"")))
        terminal.close(status=-signal.SIGKILL)
        taken.update(zip(reader.shown[:-1], ({"y": "yes", "n": "no"}[key] for key in keys)))
        saved = saved_answers(project)
        assert taken.items() <= saved.items(), f"lost: {taken.items() - saved.items()}"
        assert len(saved) - len(taken) <= 1, "an answer was given to a pair that was never drawn"
        outcomes["after the last key" if len(reader.shown) > len(keys) else "between a save and its frame"
                 if len(saved) > len(taken) else "before a save"] += 1
        taken = saved
    print(f"answering: {len(taken)} answers, none lost; killed {dict(outcomes)}")


def kill_command(project, rng, verb, *arguments):
    """Each kill must leave the state before or the state after, and a second run must complete it."""
    def state():
        return [row | {"time": None} for row in project.rows("--what", "judgments")], project.run("export", "--what", "segments")

    def reset():
        shutil.rmtree(project.root)
        shutil.copytree(original, project.root)

    original, command = shutil.copytree(project.root, f"{project.root}-{verb}"), [project.goldpair, verb, project.root, *arguments]
    before, seconds, after, outcomes = state(), measure(*command).seconds, state(), Counter()
    assert before != after
    while outcomes.total() < KILLS_PER_COMMAND:
        reset()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(seconds * rng.uniform(.3, 1.2))
        process.kill()
        if process.wait() == 0:
            continue
        assert process.returncode == -signal.SIGKILL, f"{verb} failed with status {process.returncode}"
        left = state()
        assert left in (before, after), f"{verb} was half done"
        outcomes["done" if left == after else "not begun"] += 1
        project.run(verb, *arguments)
        assert state() == after
    reset()
    print(f"{verb}: {dict(outcomes)}, none half done")


def main(goldpair, folder):
    rng, corpus = random.Random(1), write_corpus(f"{folder}/corpus.jsonl", 2, 200)
    project = Project(goldpair, f"{folder}/p", corpus)
    kill_while_answering(project, rng)
    with open(labels := f"{folder}/labels.tsv", "w") as file:
        file.write("a\tb\n" + "".join(f"{a}\t{b}\n" for a, b in project.random_pairs(rng, 2000)))
    importing = [labels, "--as", "other", "--phase", "alignment"]
    measure(goldpair, "import", shutil.copytree(project.root, f"{folder}/copy"), *importing)
    with open(corpus) as old, open(corrected := f"{folder}/corrected.jsonl", "w") as new:
        new.write(old.read().replace('"paragraphs": ["', '"paragraphs": ["A preface.", "Now '))
    kill_command(project, rng, "import", *importing)
    kill_command(project, rng, "merge", f"{folder}/copy")
    kill_command(project, rng, "update", corrected)
    saved = saved_answers(project)
    faults = Counter(re.findall(r"jsonl[^ ]*(?: \d+)?: (.*)", project.run("doctor", "--mend")))
    assert saved_answers(project) == saved
    print(f"doctor mended: {dict(faults)}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with temporary_home() as temporary:
        main(sys.argv[1], temporary)
