#!/usr/bin/env python3
"""Compares `align` with NLTK's Gale-Church aligner, and loads the TMX export with translate-toolkit.

usage: aligner.py GOLDPAIR DATA
"""
import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from nltk.translate import gale_church
from translate.storage.tmx import tmxfile

sys.path.append(str(Path(__file__).resolve().parent.parent))
from support.parallel import SOURCES, LinkedSet

SURE = 0.9


def gale_church_groups(left, right):
    """The ratio of lengths is taken from the two texts, without which Chinese has no chance."""
    class Lengths(gale_church.LanguageIndependent):
        AVERAGE_CHARACTERS = sum(right) / sum(left)

    groups = []
    for one, other in gale_church.align_blocks(left, right, Lengths):
        if not groups or (one not in groups[-1][0] and other not in groups[-1][1]):
            groups.append((set(), set()))
        groups[-1][0].add(one)
        groups[-1][1].add(other)
    return [(sorted(ones), sorted(others)) for ones, others in groups]


def write_gale_church(linked, folder):
    lengths = {}
    for row in linked.segments:
        lengths.setdefault(row["topic"], {"left": [], "right": []})[row["side"]].append(len(row["text"]))
    folder.mkdir()
    for topic, sides in lengths.items():
        groups = gale_church_groups(sides["left"], sides["right"])
        (folder / topic).write_text("".join(f"{left}:{right}\n" for left, right in groups))


def bead_lines(folder):
    return [(file.name, *line.split(":")) for file in sorted(folder.iterdir()) for line in file.read_text().splitlines()]


def sure_groups(linked, proposed, gold):
    """The share of the proposals that are sure, and the share of those that are in the gold."""
    linked.run("export", "--format", "beads", "-o", gold)
    right = {line[:3] for line in bead_lines(gold)}
    proposals = bead_lines(proposed)
    sure = [line[:3] for line in proposals if float(line[3]) >= SURE]
    return f"{len(sure) / len(proposals):.0%} | {sum(line in right for line in sure) / len(sure):.0%}"


def check_tmx(linked, path):
    linked.run("export", "--format", "tmx", "-o", path)
    loaded = [(unit.source, unit.target) for unit in tmxfile.parsefile(str(path)).units]
    expected = [(group["text_left"], group["text_right"]) for group in linked.groups if group["left"] and group["right"]]
    assert loaded == expected, f"{linked.name}: the TMX differs from the groups"


def main(goldpair, data):
    for name in SOURCES:
        with TemporaryDirectory() as folder:
            linked = LinkedSet(goldpair, data, name, folder)
            aligners = {"ours": lambda to: linked.run("align", "-o", to), "theirs": lambda to: write_gale_church(linked, to)}
            cells = []
            for aligner, write in aligners.items():
                start = time.perf_counter()
                write(Path(folder, aligner))
                seconds = time.perf_counter() - start
                score = json.loads(linked.run("score", Path(folder, aligner), "--json"))
                cells.append(f"{score['strict']['f1']:.3f} | {score['lax']['f1']:.3f} | {seconds:.1f} s")
            print(f"| `{name}` |", " | ".join([*cells, sure_groups(linked, Path(folder, "ours"), Path(folder, "gold"))]), "|", flush=True)
            check_tmx(linked, Path(folder, "gold.tmx"))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
