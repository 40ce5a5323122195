#!/usr/bin/env python3
"""Prints the tables of docs/ranking.md: the share of all pairs that is read to find the gold.

usage: ranking.py GOLDPAIR DATA
"""
import json
import subprocess
import sys
from math import ceil

SETS = {"wikinews-en": "all", "gospels-en": "cross-document", "aesop-en": "cross-document", "onestop-en": "cross-document"}
SCREENERS = ["--over-accept 2", "--over-accept 2 --overconfident", "--miss 0.03"]


def share(read, pairs):
    return f"{100 * read / pairs:.{2 if read < pairs / 50 else 1}f}%" if read else "never"


def main(goldpair, data):
    def run(verb, name, *flags):
        command = [goldpair, verb, f"{data}/{name}/corpus.jsonl", "--scope", SETS[name], *flags]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def simulated(name, *flags):
        result = json.loads(run("simulate", name, "--gold", f"{data}/{name}/gold.tsv", "--json", *flags))
        needed = [share(row["read"], result["pairs"]) for row in result["needed"]]
        return needed, share(result["stop"]["read"], result["pairs"]), f"{result['stop']['recall']:.3f}"

    def by_tfidf(name):
        def pairs(table):
            return [frozenset(line.split("\t")[:2]) for line in table.splitlines()[1:]]
        with open(f"{data}/{name}/gold.tsv", encoding="utf-8") as file:
            gold, order = set(pairs(file.read())), pairs(run("pairs", name, "--filter", "ranked"))
        finds = [read for read, pair in enumerate(order, 1) if pair in gold]
        return share(finds[ceil(.95 * len(gold)) - 1], len(order))

    for name in SETS:
        needed, stop, recall = simulated(name)
        print(f"| `{name}` |", " | ".join([by_tfidf(name), *needed, stop, recall]), "|", flush=True)
    for screener in SCREENERS:
        cells = (simulated(name, "--limit", "30000", *screener.split()) for name in SETS)
        print(f"| `{screener}` |", " | ".join(f"{needed[1]}; {stop} at {recall}" for needed, stop, recall in cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
