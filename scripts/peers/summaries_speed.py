#!/usr/bin/env python3
"""Times whole processes: goldpair against sumy's LexRank on an English corpus.

usage: summaries_speed.py GOLDPAIR CORPUS
"""
import json
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))
from support.processes import median_costs


class PlainTokenizer:
    """Stands in for sumy's own, which needs NLTK data to be downloaded."""

    def to_sentences(self, paragraph):
        return re.split(r'(?<=[a-z0-9][.!?])\s+(?=[A-Z"])', paragraph)

    def to_words(self, sentence):
        return re.findall(r"[^\W\d_]+", sentence)


def lexrank(corpus):
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer

    topics = {}
    with open(corpus, encoding="utf-8") as file:
        for row in map(json.loads, file):
            topics.setdefault(row["topic"], []).extend(row["paragraphs"])
    for paragraphs in topics.values():
        print(*LexRankSummarizer()(PlaintextParser("\n\n".join(paragraphs), PlainTokenizer()).document, 10))


def main(goldpair, corpus):
    commands = [(goldpair, "summarize", corpus), (sys.executable, __file__, "--lexrank", corpus)]
    ours, theirs = (cost.seconds for cost in median_costs(*commands))
    print(f"goldpair {ours:.3f} s, sumy's LexRank {theirs:.2f} s: {theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    lexrank(sys.argv[2]) if sys.argv[1] == "--lexrank" else main(*sys.argv[1:])
