#!/usr/bin/env python3
"""Times each segment's 20 best partners as whole processes, taking turns: goldpair against scikit-learn's TF-IDF with
sparse_dot_topn on two threads. The peer neither stems nor drops stop words, and writes the same table.

usage: pairs_speed.py GOLDPAIR [CORPUS]    (JSON Lines, one topic; by default 20,000 made-up paragraphs)
"""
import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))
from support.processes import median_costs, temporary_home
from support.projects import write_corpus

TOP = 20


def peer(corpus):
    from scipy.sparse import triu
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sparse_dot_topn import sp_matmul_topn

    with open(corpus, encoding="utf-8") as file:
        segments = {f"{row['id']}:{n}": text for row in map(json.loads, file) for n, text in enumerate(row["paragraphs"], 1)}
    ids, vectors = list(segments), TfidfVectorizer().fit_transform(segments.values())
    # Each segment is its own best partner.
    best = sp_matmul_topn(vectors, vectors.T.tocsr(), top_n=TOP + 1, n_threads=2)
    pairs = triu(best.maximum(best.T), 1).tocoo()
    order = (-pairs.data).argsort()
    rows = zip(*(column[order].tolist() for column in (pairs.row, pairs.col, pairs.data)))
    sys.stdout.write("a\tb\tscore\n" + "".join(f"{ids[a]}\t{ids[b]}\t{score:.6f}\n" for a, b, score in rows))


def main(goldpair, corpus):
    commands = [(goldpair, "pairs", corpus, "--lang", "en", "--filter", "tfidf-cosine", "--top", str(TOP)),
                (sys.executable, __file__, "--peer", corpus)]
    (ours, _, our_memory), (theirs, _, their_memory) = median_costs(*commands)
    print(f"goldpair {ours:.2f} s, {our_memory:.0f} MB; the peer {theirs:.2f} s, {their_memory:.0f} MB: "
          f"{theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--peer", corpus]:
            peer(corpus)
        case [goldpair, corpus]:
            main(goldpair, corpus)
        case [goldpair]:
            with temporary_home() as folder:
                main(goldpair, write_corpus(f"{folder}/corpus.jsonl", 1, 20_000))
        case _:
            sys.exit(__doc__)
