#!/usr/bin/env python3
"""Scores goldpair's sentence boundaries against public text that is already split.

usage: sentences.py GOLDPAIR DATA [--errors]

Each set's sentences are joined into paragraphs of eight, and split again. A sentence without a closing mark, such as
a heading, ends its paragraph. Only boundaries inside a paragraph count. docs/measurements.md names the sets; those that
DATA lacks are left out. --errors lists each wrong and each missed boundary.
"""
import csv
import json
import re
import subprocess
import sys
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

PARAGRAPH_SENTENCES = 8
CLOSED = re.compile(r"""[.!?…。！？][\s"'”’“»«)\]」]*$""")


def lines(path):
    return [line.strip() for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def untokenized(sentence):
    """Takes out the spaces that a tokenizer put around punctuation."""
    sentence = re.sub(r'" (.*?) "', r'"\1"', sentence)
    sentence = re.sub(r" (?=[.,;:!?)\]])", "", sentence)
    return re.sub(r"(?<=[(\[¿¡]) ", "", sentence)


def tagged(path):
    return [[untokenized(" ".join(token.rsplit("/", 1)[0] for token in line.split())) for line in lines(path)]]


def deplain(path):
    csv.field_size_limit(1 << 30)
    with path.open(encoding="utf-8", newline="") as table:
        documents = [row[side] for row in csv.DictReader(table) for side in ("original", "simplification")]
    # The set puts a closing quotation mark after the boundary.
    return [re.sub(r"\|\|\|([“«])(?= |\|)", r"\1|||", document).split("|||") for document in documents]


def sets(data):
    """Each set's name, language, files, and a reader that gives a file's documents as lists of sentences."""
    def xml(path):
        return [[sentence.text or "" for sentence in ElementTree.parse(path).iter("s")]]

    def corpus(path):
        return [json.loads(line)["paragraphs"] for line in lines(path)]

    def tokenized(path):
        return [[untokenized(line) for line in lines(path)]]

    def pairs(path):
        return [[row[side] for row in json.loads(path.read_text(encoding="utf-8"))] for side in ("txt1", "txt2")]

    for name, language, pattern, read in [
        ("aesop", "en", "aesop-en/corpus.jsonl", corpus),
        ("mac-dev", "en", "mac-dev/gold/dev-anno.???_en.xml", xml),
        ("mac-dev", "zh", "mac-dev/gold/*_zh.xml", xml),
        ("textberg", "de", "textberg/de/*", tokenized),
        ("textberg", "fr", "textberg/fr/*", tokenized),
        ("deplain-web", "de", "deplain-web/documents.csv", deplain),
        ("turku", "sv", "turku-sv/pairs.json", pairs),
        ("tiger", "de", "pattern/tagged-de-tiger.txt", tagged),
        ("wikicorpus", "es", "pattern/tagged-es-wikicorpus.txt", tagged),
        ("wacky", "it", "pattern/tagged-it-wacky.txt", tagged),
        ("twnc", "nl", "pattern/tagged-nl-twnc.txt", tagged),
    ]:
        documents = [document for path in sorted(data.glob(pattern)) for document in read(path)]
        if documents:
            yield name, language, documents


def paragraphs(documents):
    for document in documents:
        paragraph = []
        for sentence in filter(None, (" ".join(sentence.split()) for sentence in document)):
            paragraph.append(sentence)
            if len(paragraph) == PARAGRAPH_SENTENCES or not CLOSED.search(sentence):
                yield paragraph
                paragraph = []
        if paragraph:
            yield paragraph


def split(goldpair, texts, language):
    with TemporaryDirectory() as folder:
        rows = [{"topic": str(number // 100), "id": f"d{number}", "paragraphs": [text]} for number, text in enumerate(texts)]
        Path(folder, "in.json").write_text(json.dumps(rows))
        for arguments in (["init", "p", "in.json", "--lang", language, "--unit", "sentence"], ["export", "p", "--what", "segments"]):
            output = subprocess.run([goldpair, *arguments], cwd=folder, capture_output=True, check=True).stdout
    found = defaultdict(list)
    for segment in map(json.loads, output.splitlines()):
        found[segment["id"].split(":")[0]].append(segment["text"])
    return [found[row["id"]] for row in rows]


def boundaries(sentences):
    """Counted in characters other than spaces."""
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences[:-1]))


def surroundings(text, boundary):
    at = [index for index, character in enumerate(text) if not character.isspace()][boundary]
    return f"{text[max(at - 40, 0):at]}|{text[at:at + 30]}"


def main(goldpair, data, *flags):
    print("| set | language | boundaries | precision | recall | F1 |\n|---|---|--:|--:|--:|--:|")
    for name, language, documents in sets(Path(data)):
        gold = list(paragraphs(documents))
        texts = [("" if language == "zh" else " ").join(paragraph) for paragraph in gold]
        right = expected = found = 0
        for text, theirs, ours in zip(texts, gold, split(Path(goldpair).resolve(), texts, language)):
            theirs, ours = boundaries(theirs), boundaries(ours)
            right += len(theirs & ours)
            expected += len(theirs)
            found += len(ours)
            for boundary in sorted(theirs ^ ours) if "--errors" in flags else []:
                print(name, language, "missed" if boundary in theirs else "wrong", surroundings(text, boundary), file=sys.stderr)
        scores = [right / found, right / expected, 2 * right / (found + expected)]
        print(f"| {name} | {language} | {expected:,} |", " | ".join(f"{100 * score:.1f}" for score in scores), "|")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 3 else __doc__)
