#!/usr/bin/env python3
"""Prints the aligner's figures for what people bring: one chapter, a few lines, a free rewriting, one sentence.

usage: linking.py GOLDPAIR DATA
"""
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).resolve().parent.parent))
from support.parallel import LinkedSet

BIBLE_TOPICS = ["34", "36", "38", "40", "42"]


def linked_topics(goldpair, data, name):
    """{topic: (left texts, right texts, groups)}, where a group is two tuples of places."""
    with TemporaryDirectory() as folder:
        linked = LinkedSet(goldpair, data, name, folder)
    topics, places = defaultdict(lambda: ([], [], set())), {}
    for row in linked.segments:
        texts = topics[row["topic"]][row["side"] == "right"]
        places[row["id"]] = len(texts)
        texts.append(row["text"])
    for group in linked.groups:
        topics[group["topic"]][2].add(tuple(tuple(sorted(places[key] for key in group[side])) for side in ("left", "right")))
    return topics


def paired_topics(folder, cuts):
    """The same for a set of pairs. `cuts` makes two sides, or several such, of a topic's documents."""
    documents = defaultdict(list)
    for line in (folder / "corpus.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        documents[row["topic"]].append([(f"{row['id']}:{n}", text) for n, text in enumerate(row["paragraphs"], 1)])
    gold = {frozenset(line.split("\t")[:2]) for line in (folder / "gold.tsv").read_text(encoding="utf-8").splitlines()}
    topics = {}
    for left, right in (sides for own in documents.values() for sides in cuts(own)):
        links = {((i,), (j,)) for i, (a, _) in enumerate(left) for j, (b, _) in enumerate(right) if frozenset((a, b)) in gold}
        topics[f"t{len(topics)}"] = [text for _, text in left], [text for _, text in right], links
    return topics


def each_opening_against_the_rest(documents):
    return [(own[:1], [row for other in documents if other is not own for row in other]) for own in documents]


def part_of(topic, places):
    """The topic with only these places of each side. A group keeps what is left of it."""
    *sides, groups = topic
    numbers = [{place: number for number, place in enumerate(kept)} for kept in places]
    left_over = (tuple(tuple(new[place] for place in side if place in new) for side, new in zip(group, numbers)) for group in groups)
    return *([texts[place] for place in kept] for texts, kept in zip(sides, places)), set(filter(any, left_over))


def passages(topic, size):
    """The topic cut between its groups, into passages of so many."""
    groups = sorted(group for group in topic[2] if all(group))
    for start in range(0, len(groups) - size + 1, size):
        sides = ([place for group in groups[start:start + size] for place in group[side]] for side in (0, 1))
        yield part_of(topic, [range(min(places), max(places) + 1) for places in sides])


def with_an_eighth_cut_out(topic):
    """From the start, the middle and the end of either side."""
    for side in (0, 1):
        for eighth in (0, 4, 7):
            places = [range(len(texts)) for texts in topic[:2]]
            places[side] = [place for place in places[side] if 8 * place // len(places[side]) != eighth]
            *sides, groups = part_of(topic, places)
            alone = [tuple((place,) if own else () for own in group) for group in groups if not all(group) for place in sum(group, ())]
            yield *sides, {*filter(all, groups), *alone}


def hard_cases(chapters):
    """{name: texts}. Each of the texts is to be a project of its own."""
    def first_passages(size, most):
        return [passage for chapter in chapters for passage in list(passages(chapter, size))[:most]]

    def mismatched(texts):
        return [(one[0], other[1], set()) for one, other in zip(texts, texts[len(texts) // 2:] + texts)]

    return {"three groups": first_passages(3, 8), "ten groups": first_passages(10, 4), "forty groups": first_passages(40, 3),
            "an eighth cut out": [cut for chapter in chapters for cut in with_an_eighth_cut_out(chapter)],
            "ten groups of two texts": mismatched(first_passages(10, 4)), "forty groups of two texts": mismatched(first_passages(40, 3))}


def proposed(goldpair, topics, language):
    """{(topic, left places, right places): probability}, from one project of these topics."""
    with TemporaryDirectory() as folder:
        rows = ({"id": topic, "l": left, "r": right} for topic, (left, right, _) in topics.items())
        Path(folder, "wide.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        init = f"init p wide.jsonl --id-column id --left-column l --right-column r --workflow link --lang {language}"
        for command in (init, "align p -o out"):
            subprocess.run([Path(goldpair).resolve(), *command.split()], cwd=folder, capture_output=True, check=True)
        lines = [(file.name.split(".")[0], line.split(":")) for file in Path(folder, "out").iterdir() for line in file.read_text().splitlines()]
    return {(topic, tuple(json.loads(left)), tuple(json.loads(right))): float(chance) for topic, (left, right, chance) in lines}


def strict_f1(found, gold, two_sided):
    precision, recall = len(gold & found) / len(found), len(two_sided & found) / (len(two_sided) or 1)
    return 2 * precision * recall / (precision + recall or 1)


def figures(goldpair, topics, language, is_each_alone=False):
    """Strict F1, F1 over single links, and the proposals' mean probability beside the share that is right."""
    projects = [{topic: topics[topic]} for topic in topics] if is_each_alone else [topics]
    found = {group: chance for project in projects for group, chance in proposed(goldpair, project, language).items()}
    gold = {(topic, *group) for topic in topics for group in topics[topic][2]}
    two_sided = {group for group in gold if all(group[1:])}
    gold_links, links = ({(topic, i, j) for topic, left, right in groups for i in left for j in right} for groups in (gold, found))
    return {"strict": strict_f1(set(found), gold, two_sided),
            "links": 2 * len(gold_links & links) / (len(gold_links) + len(links)),
            "probability": sum(found.values()) / len(found), "right": len(gold & found.keys()) / len(found)}


def each_alone(goldpair, texts, language):
    """The mean and the worst strict F1, and what became of the sure proposals with two sides."""
    scores, sure, linked = [], [], 0
    for left, right, gold in texts:
        found = {tuple(group): chance for (_, *group), chance in proposed(goldpair, {"t": (left, right, gold)}, language).items()}
        scores.append(strict_f1(set(found), gold, set(filter(all, gold))))
        sure += [group in gold for group, chance in found.items() if all(group) and chance >= 0.9]
        linked += sum(map(all, found))
    return {"texts": len(texts), "strict": mean(scores), "worst": min(scores), "sure": len(sure) / linked, "right among sure": mean(sure or [0])}


def right_by_probability(goldpair, topics, language):
    """{least probability of a band: whether each of its proposals with two sides is exactly right}"""
    bands = defaultdict(list)
    for (topic, *group), chance in proposed(goldpair, topics, language).items():
        if all(group):
            band = max(least for least in (0, 0.3, 0.6, 0.9) if chance >= least)
            bands[band].append(tuple(group) in topics[topic][2])
    return dict(sorted(bands.items()))


def main(goldpair, data):
    def show(name, result, *wanted):
        print(f"{name}:", ", ".join(f"{key} {result[key]:.2f}" for key in wanted or result), flush=True)

    for name, language in [("mac-dev", "zh,en"), ("textberg", "de,fr")]:
        chapters = linked_topics(goldpair, data, name)
        for topic, own in chapters.items():
            show(f"{name} {topic} alone", figures(goldpair, {topic: own}, language))
        for case, texts in hard_cases(chapters.values()).items():
            show(f"{name}, {case}", each_alone(goldpair, texts, language))
    plain = linked_topics(goldpair, data, "deplain-web")
    for least, right in right_by_probability(goldpair, plain, "de").items():
        print(f"deplain-web, probability from {least}: {mean(right):.0%} of {len(right)} right")
    show("deplain-web, Bible", figures(goldpair, {topic: plain.pop(topic) for topic in BIBLE_TOPICS}, "de"))
    show("deplain-web, light", figures(goldpair, plain, "de"))
    show("aesop-en", figures(goldpair, paired_topics(Path(data, "aesop-en"), lambda own: [own[:2]]), "en"), "links")
    openings = paired_topics(Path(data, "wikinews-en"), each_opening_against_the_rest)
    show("wikinews-en, one paragraph", figures(goldpair, openings, "en", is_each_alone=True), "links")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
