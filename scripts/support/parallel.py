"""The three public sets of linked documents, as goldpair projects that hold their gold."""
import json
import subprocess
from pathlib import Path

SOURCES = {
    "textberg": "--left {0}/de --right {0}/fr --unit line --lang de,fr",
    "mac-dev": "{0}/gold",
    "deplain-web": "{0}/documents.csv --id-column pair_id --left-column original "
                   "--right-column simplification --segment-separator ||| --lang de",
}


class LinkedSet:
    def __init__(self, goldpair, data, name, folder):
        self.goldpair, self.name, self.root = goldpair, name, Path(folder, f"{name}-project")
        source = [word.format(Path(data, name)) for word in SOURCES[name].split()]
        self.run("init", *source, "--workflow", "link", "--annotators", "1")
        self.run("import", Path(data, name, "gold"), "--as", "published", "--phase", "alignment")
        self.groups = self.rows("groups")
        self.segments = self.rows("segments")

    def run(self, command, *arguments):
        command = [self.goldpair, command, self.root, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    def rows(self, what):
        return [json.loads(line) for line in self.run("export", "--what", what).split("\n") if line]

    def write_as_pairs(self, folder):
        """Each left segment of a gold group with each of its right ones is a gold pair."""
        documents, new_ids = {}, {}
        for row in self.segments:
            document = documents.setdefault(row["document"], {"topic": row["topic"], "id": f"d{len(documents)}", "paragraphs": []})
            document["paragraphs"].append(row["text"])
            new_ids[row["id"]] = f"{document['id']}:{len(document['paragraphs'])}"
        pairs = {f"{new_ids[a]}\t{new_ids[b]}\n" for group in self.groups for a in group["left"] for b in group["right"]}
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "corpus.jsonl").write_text("".join(json.dumps(document) + "\n" for document in documents.values()))
        (folder / "gold.tsv").write_text("a\tb\n" + "".join(sorted(pairs)))
