//! Sessions written straight to disk, for what no command can say: typed answers, ideas, rounds and
//! audits.

use serde_json::{Value, json};

use super::Place;

/// One person's session in the project `p`. Every record takes ten seconds.
pub struct Saved<'a> {
    place: &'a Place,
    person: &'a str,
    /// Each segment's id and hash.
    hashes: Vec<String>,
    records: Vec<Value>,
}

impl<'a> Saved<'a> {
    pub fn new(place: &'a Place, person: &'a str) -> Self {
        Self {
            place,
            person,
            hashes: place.rows("p --what segments --no-text", "id hash"),
            records: Vec::new(),
        }
    }

    pub fn key(&self, id: &str) -> String {
        let hash = self
            .hashes
            .iter()
            .find_map(|row| row.strip_prefix(&format!("{id} ")))
            .unwrap();
        format!("{}#{}#1", id.split(':').next().unwrap(), &hash[..16])
    }

    /// Gives the record's id.
    pub fn record(&mut self, mut action: Value) -> String {
        let session = self.place.sessions("p").len();
        let nth = self.records.len();
        let id = format!("saved{session}-{nth}");
        let stamp = json!({"id": id, "clock": 1000 * session + nth + 1, "time": "2031-01-01T00:00:00Z", "active_ms": 10_000});
        action
            .as_object_mut()
            .unwrap()
            .extend(stamp.as_object().unwrap().clone());
        self.records.push(action);
        id
    }

    /// `labels` reads like "x:1 y:1 yes, x:2 y:2 no".
    pub fn answers(mut self, round: &str, phase: &str, labels: &str) -> Self {
        for words in labels
            .split(", ")
            .map(|label| label.split(' ').collect::<Vec<_>>())
        {
            let entries =
                [json!({"a": self.key(words[0]), "b": self.key(words[1]), "label": words[2]})];
            self.record(json!({"kind": "answer", "phase": phase, "via": "pair", "round": round, "guidelines": "g1", "entries": entries}));
        }
        self
    }

    /// One idea, which these segments have.
    pub fn idea(mut self, segments: &str) -> Self {
        let marking = |mark| json!({"kind": "mark", "phase": "alignment", "mark": mark});
        let keys: Vec<String> = segments.split(' ').map(|id| self.key(id)).collect();
        let idea = self.record(marking(
            json!({"type": "idea", "segment": keys[0], "text": "an idea"}),
        ));
        for key in &keys[1..] {
            self.record(marking(
                json!({"type": "attach", "segment": key, "idea": idea, "attached": true}),
            ));
        }
        self
    }

    pub fn save(self) {
        let project =
            serde_json::from_str::<Value>(&self.place.read("p/project.json")).unwrap()["id"].take();
        let header = json!({"format": 1, "project": project, "annotator": self.person});
        let lines: String = [header]
            .iter()
            .chain(&self.records)
            .map(|line| format!("{line}\n"))
            .collect();
        let session = self.place.sessions("p").len();
        let records = self.records.len();
        self.place.write(
            &format!("p/sessions/saved-20310101-000000-{session:012}.n{records}.jsonl"),
            lines,
        );
    }
}

impl Place {
    /// With the project `p`, whose topics `t0`, `t1`… each have the documents `x0` and `y0`, `x1`
    /// and `y1`…
    pub fn with_topics(topics: usize, paragraphs: usize, options: &str) -> Self {
        let place = Self::new();
        for (topic, document) in (0..topics).flat_map(|topic| [(topic, "x"), (topic, "y")]) {
            let text: String = (1..=paragraphs)
                .map(|nth| format!("Event{nth} befell place{topic}, says {document}{topic}.\n\n"))
                .collect();
            place.write(&format!("news/t{topic}/{document}{topic}.txt"), text);
        }
        place.run(&format!("init p news --lang en {options}"));
        place
    }
}
