"""Makes projects for the scripts. Every label in them comes from a seeded random number or from a data set."""
import hashlib
import json
import random
import subprocess
from itertools import accumulate, count
from pathlib import Path


class Project:
    """Answers are saved as the screen saves them, one record each."""

    def __init__(self, goldpair, root, corpus, *options):
        self.goldpair, self.root = goldpair, Path(root)
        subprocess.run([goldpair, "init", root, corpus, "--lang", "en", *options], check=True, capture_output=True)
        self.segments = {row["id"]: row for row in self.rows("--what", "segments")}
        self.keys, copies = {}, {}
        for id, row in self.segments.items():
            stem = f"{row['document']}#{text_hash(row['text'])[:16]}"
            copies[stem] = copies.get(stem, 0) + 1
            self.keys[id] = f"{stem}#{copies[stem]}"
        self.id = json.loads((self.root / "project.json").read_text())["id"]
        self.clock, self.sessions, self.unsaved = count(1), count(1), {}

    def run(self, command, *arguments):
        done = subprocess.run([self.goldpair, command, self.root, *arguments], capture_output=True, encoding="utf-8")
        if done.returncode != 0:
            raise RuntimeError(f"{command} ended with status {done.returncode}: {done.stderr}")
        return done.stdout

    def rows(self, *arguments):
        return [json.loads(line) for line in self.run("export", *arguments).split("\n") if line]

    def json(self, command, *arguments):
        return json.loads(self.run(command, *arguments, "--json"))

    def record(self, person, seconds, **action):
        clock = next(self.clock)
        record = {"id": f"made-{clock}", "clock": clock, "time": "2031-01-01T00:00:00Z", "active_ms": int(1000 * seconds)}
        self.unsaved.setdefault(person, []).append(json.dumps(record | action, separators=(",", ":")))
        return record["id"]

    def answer(self, person, phase, pair, is_yes, seconds=10, round="main", **more):
        entry = {"a": self.keys[pair[0]], "b": self.keys[pair[1]], "label": "yes" if is_yes else "no", **more}
        self.record(person, seconds, kind="answer", phase=phase, via="pair", round=round, guidelines="00000000", entries=[entry])

    def idea(self, person, first, second):
        """A new idea that both segments have."""
        mark = lambda **mark: self.record(person, 5, kind="mark", phase="alignment", mark=mark)
        idea = mark(type="idea", segment=self.keys[first], text="an idea")
        mark(type="attach", segment=self.keys[second], idea=idea, attached=True)

    def save(self, per_session=500):
        for person, records in self.unsaved.items():
            header = json.dumps({"format": 1, "project": self.id, "annotator": person})
            for start in range(0, len(records), per_session):
                lines = records[start:start + per_session]
                name = f"made-20310101-000000-{next(self.sessions):012x}.n{len(lines)}.jsonl"
                (self.root / "sessions" / name).write_text("\n".join([header, *lines, ""]))
        self.unsaved = {}

    def random_pairs(self, rng, how_many):
        topics, pairs = {}, {}
        for id, row in self.segments.items():
            topics.setdefault(row["topic"], []).append(id)
        topics = list(topics.values())
        while len(pairs) < how_many:
            pairs[tuple(sorted(rng.sample(rng.choice(topics), 2)))] = None
        return list(pairs)


def text_hash(text):
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()


def write_corpus(path, topics, paragraphs_per_topic):
    """Documents of ten paragraphs, whose 40 words are drawn by Zipf's law from 30,000."""
    rng = random.Random(1)
    words = ["".join(rng.choices("abdegiklmnoprstu", k=rng.randint(4, 8))) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(10, len(words) + 10)))
    with open(path, "w") as file:
        for document in range(topics * paragraphs_per_topic // 10):
            paragraphs = [" ".join(rng.choices(words, cum_weights=weights, k=40)).capitalize() + "." for _ in range(10)]
            print(json.dumps({"topic": f"t{document % topics}", "id": f"d{document}", "paragraphs": paragraphs}), file=file)
    return path
