#!/usr/bin/env python3
"""Checks goldpair's ROUGE against rouge-score, and its Wilcoxon test against SciPy, on an English corpus.

usage: rouge.py GOLDPAIR CORPUS REFERENCES
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from rouge_score.rouge_scorer import RougeScorer
from scipy.stats import wilcoxon

MEASURES = {"rouge_1": "rouge1", "rouge_2": "rouge2", "rouge_l": "rougeL"}


def ascii_rows(path, field):
    """rouge-score drops every letter outside ASCII, so neither side is given any."""
    rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").split("\n") if line]
    return [{**row, field: [re.sub(r"[^\0-\x7f]", " ", text) for text in row[field]]} for row in rows]


def main(goldpair, corpus, references):
    documents, references = ascii_rows(corpus, "paragraphs"), ascii_rows(references, "summaries")
    with TemporaryDirectory() as folder:
        Path(folder, "corpus.json").write_text(json.dumps(documents))
        Path(folder, "references.json").write_text(json.dumps(references))

        def report(command, *flags):
            line = [goldpair, command, f"{folder}/corpus.json", "--references", f"{folder}/references.json", "--json"]
            return json.loads(subprocess.run([*line, *flags], capture_output=True, check=True).stdout)

        standings = report("compare")["methods"]
        topics = {row["method"]: report("summarize", "--method", row["method"]) for row in standings}

    scorer, theirs = RougeScorer(list(MEASURES.values())), {row["topic"]: row["summaries"] for row in references}
    gaps = []
    for topic in (topic for rows in topics.values() for topic in rows):
        scores = [scorer.score(reference, topic["text"]) for reference in theirs[topic["topic"]]]
        gaps += [abs(topic["rouge"][ours][part] - mean(score[name][index] for score in scores))
                 for ours, name in MEASURES.items() for index, part in enumerate(["precision", "recall", "f"])]
    print(f"ROUGE: {len(gaps)} figures, largest difference {max(gaps):.1e}")

    def f_scores(standing):
        return [topic["rouge"]["rouge_1"]["f"] for topic in topics[standing["method"]]]

    p_gaps = [abs(row["wilcoxon_p"] - wilcoxon(f_scores(standings[0]), f_scores(row)).pvalue)
              for row in standings if row["wilcoxon_p"] is not None]
    print(f"Wilcoxon: {len(p_gaps)} tests, largest difference {max(p_gaps):.1e}")
    return max(gaps + p_gaps) > 1e-9


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
