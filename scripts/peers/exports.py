#!/usr/bin/env python3
"""Loads every export with its real reader, and checks that awkward text comes back.

usage: exports.py GOLDPAIR    (after: pip install pandas datasets label-studio-sdk)
"""
import csv
import json
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["HF_HUB_OFFLINE"] = "1"

import datasets
import pandas
from label_studio_sdk.label_interface import LabelInterface

sys.path.append(str(Path(__file__).resolve().parent.parent))
from support.projects import Project, text_hash

TEXTS = ['"Fire, fire", she said', "a tab\there", "two\nlines", "=SUM(A1)", "-2 dead; @home", "'Tis \\ <b>港口</b> 🔥", "NA", "007"]
TOPICS = ["floods", "no", "2031", "a, \"b\"", "2031-01-02"]


def make_project(goldpair, folder):
    documents = [{"topic": topic, "id": f"d{nth}", "paragraphs": TEXTS} for nth, topic in enumerate(TOPICS)]
    (folder / "corpus.json").write_text(json.dumps(documents))
    project = Project(goldpair, folder / "study: #1", folder / "corpus.json", "--annotators", "1")
    for document in documents:
        ids = [f"{document['id']}:{nth + 1}" for nth in range(len(TEXTS))]
        project.answer("made-0", "candidate", (ids[0], ids[2]), False)
        for nth, pair in enumerate(zip(ids, ids[1:] + ids[:1])):
            project.answer("made-0", "alignment", pair, nth % 2 == 0)
    project.save()
    assert {row["text"] for row in project.segments.values()} == set(TEXTS), project.segments
    return project


def unguarded(cell):
    """As the manual tells its reader."""
    return re.sub(r"^'(?=[' ]*[-=+@])", "", cell) if isinstance(cell, str) else cell


def core(rows):
    return [[row[column] for column in ("a", "b", "topic", "text_a", "text_b", "aligned", "basis")] for row in rows]


def check_pandas(project, export, gold):
    assert core(pandas.read_json(export("jsonl"), lines=True, dtype=False).to_dict("records")) == core(gold)
    for format, separator in [("csv", ","), ("tsv", "\t")]:
        table = pandas.read_csv(export(format), sep=separator, keep_default_na=False)
        assert not any(str(cell).startswith(tuple("=+-@")) for cell in table.to_numpy().flat), "a formula"
        assert core(table.map(unguarded).to_dict("records")) == core(gold)


def check_datasets(project, export, gold):
    whole = datasets.load_dataset(export("huggingface"))
    assert list(whole) == ["train"] and core(whole["train"]) == core(gold)
    assert whole["train"].features["label"].names == ["not_aligned", "aligned"]
    assert [row["label"] for row in whole["train"]] == [row["aligned"] for row in gold]

    parts = datasets.load_dataset(export("huggingface", "--split", "1/1/1", "--screened-out"))
    assert list(parts) == ["train", "validation", "test"]
    assert sorted(core(row for part in parts.values() for row in part)) == sorted(core(project.rows("--screened-out")))
    assert sum(len(set(part["topic"])) for part in parts.values()) == len(TOPICS), "a topic is in two parts"
    # A reader guesses a column's type most wildly where a file has one topic.
    flags = [("--part", "test", "--seed", str(seed)) for seed in range(40)]
    by_topic = {project.rows(*flags)[0]["topic"]: flags for flags in flags}
    for flags in (by_topic[topic] for topic in TOPICS):
        alone = datasets.load_dataset(export("huggingface", *flags))["test"]
        # The library's one known change, of which the export warns.
        alone = [row | {"topic": row["topic"].removesuffix(" 00:00:00")} for row in alone]
        assert core(alone) == core(project.rows(*flags)), alone[0]

    bare = datasets.load_dataset(export("huggingface", "--no-text"))["train"]
    assert "text_a" not in bare.features and list(bare["hash_a"]) == [text_hash(row["text_a"]) for row in gold]


def check_sentence_transformers(project, export, gold):
    pairs = datasets.load_dataset("json", data_files=export("sentence-transformers"))["train"]
    assert pairs.column_names == ["sentence1", "sentence2", "label"]
    assert [list(row.values()) for row in pairs] == [[row["text_a"], row["text_b"], row["aligned"]] for row in gold]


def check_mrpc(project, export, gold):
    with open(export("mrpc"), encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    ours = [(row["Quality"], row["#1 ID"], unguarded(row["#2 String"])) for row in rows]
    assert ours == [(str(int(row["aligned"])), row["a"], " ".join(row["text_b"].split())) for row in gold]


def check_label_studio(project, export, gold):
    pages = (Path(__file__).resolve().parents[2] / "docs").rglob("*.md")
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    interface = LabelInterface(re.search(r"<View>.*</View>", manual, re.DOTALL)[0])
    interface.validate()
    tasks = json.loads(Path(export("label-studio")).read_text(encoding="utf-8"))
    assert [task["data"]["text_a"] for task in tasks] == [row["text_a"] for row in gold]
    # The SDK's validate_task raises on any task with annotations, so the two halves are checked apart.
    assert all(interface.validate_task({"data": task["data"]}) for task in tasks)
    assert all(interface.validate_annotation(task["annotations"][0]) for task in tasks)
    tasks[0]["annotations"][0]["result"][0]["value"]["choices"] = ["neither"]
    assert not interface.validate_annotation(tasks[0]["annotations"][0]), "the validator accepts anything"


def main(goldpair):
    datasets.disable_progress_bars()
    with TemporaryDirectory() as folder:
        datasets.config.HF_DATASETS_CACHE = f"{folder}/cache"
        project = make_project(goldpair, Path(folder))

        def export(format, *flags):
            path = f"{folder}/{len(os.listdir(folder))}-{format}"
            project.run("export", "--format", format, "-o", path, *flags)
            return path

        for check in (check_pandas, check_datasets, check_sentence_transformers, check_mrpc, check_label_studio):
            check(project, export, project.rows())
            print(f"{check.__name__}: ok")
    print(f"with pandas {pandas.__version__} and datasets {datasets.__version__}")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
