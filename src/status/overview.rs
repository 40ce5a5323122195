//! The way from all pairs to gold, and each person's progress. The command and the screen show the same text.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Assignments, PilotProgress};
use crate::corpus::{Pair, TopicId};
use crate::judgment::{AnswerCounts, AnswerMode, FAST_MS, FastAnswer, Label, Name, Phase, Tally};
use crate::project::{Project, Workflow};
use crate::text::phrase::{count, duration, number, percent};
use crate::text::{row, table};
use crate::workflow::{AuditResult, Pool, audit_results};

/// The text lists no more conflicts or topics than this. The JSON has them all.
const MOST_LISTED: usize = 20;
const WIDTH: usize = 76;

#[derive(Serialize)]
pub struct Status {
    topics: usize,
    documents: usize,
    segments: usize,
    #[serde(flatten)]
    all: Funnel,
    /// Answers on text that this copy of the corpus lacks.
    waiting: usize,
    people: Vec<Person>,
    by_topic: Vec<TopicFunnel>,
    assignments: Assignments,
    pilots: Vec<PilotProgress>,
    /// Oldest first.
    audits: Vec<AuditResult>,
    conflicts: Vec<Conflict>,
    late_dissent: Vec<LateDissent>,
    /// An answer is fast if it took less.
    fast_ms: u64,
    /// Only on request, since there may be thousands.
    #[serde(skip_serializing_if = "Option::is_none")]
    fast_answers: Option<Vec<Fast>>,
    /// Each other spelling of a name, and the person for whom it counts.
    name_slips: BTreeMap<String, Name>,
    #[serde(skip)]
    heading: String,
}

#[derive(Serialize)]
struct Funnel {
    pairs: u64,
    kept: u64,
    screened: i64,
    candidates: i64,
    awaiting: i64,
    disputes: i64,
    settled: i64,
    aligned: i64,
    adjudicated: i64,
    single: i64,
}

#[derive(Serialize)]
struct TopicFunnel {
    topic: String,
    #[serde(flatten)]
    funnel: Funnel,
}

#[derive(Serialize)]
struct Person {
    annotator: Name,
    phase: Phase,
    answers: i64,
    accepted: i64,
    imported: i64,
    fast: usize,
    /// The candidates that they have yet to judge, or the pairs that they are to screen a second time.
    left: Option<i64>,
    active_seconds: f64,
}

/// One person's differing answers from unmerged copies, and the one that stands.
#[derive(Serialize)]
struct Conflict {
    a: String,
    b: String,
    annotator: Name,
    phase: Phase,
    label: String,
}

/// A verdict that differs from its pair's ruling, which did not see it.
#[derive(Serialize)]
struct LateDissent {
    a: String,
    b: String,
    annotator: Name,
}

#[derive(Serialize)]
struct Fast {
    a: String,
    b: String,
    annotator: Name,
    phase: Phase,
    label: String,
    via: AnswerMode,
    ms: u64,
    time: String,
}

impl Status {
    pub fn of(project: &Project) -> Self {
        Self::counting(project, FAST_MS, &project.ledger.fast_answers(FAST_MS))
    }

    /// Also lists each answer that took under `fast_ms`.
    pub fn with_fast_answers(project: &Project, fast_ms: u64) -> Self {
        let fast = project.ledger.fast_answers(fast_ms);
        let listed = fast.iter().map(
            |&FastAnswer {
                 pair,
                 annotator,
                 phase,
                 label,
                 via,
                 ms,
                 time,
             }| {
                let [a, b] = pair.sides().map(|side| project.corpus.name(side));
                Fast {
                    a,
                    b,
                    annotator: annotator.clone(),
                    phase,
                    label: label.into(),
                    via,
                    ms,
                    time: time.into(),
                }
            },
        );
        Self {
            fast_answers: Some(listed.collect()),
            ..Self::counting(project, fast_ms, &fast)
        }
    }

    fn counting(project: &Project, fast_ms: u64, fast: &[FastAnswer]) -> Self {
        let Project {
            corpus,
            ledger,
            settings,
            ..
        } = project;
        let pool = Pool::new(corpus, settings.study.cutoff);
        let funnel = |topic: Option<TopicId>| {
            let tally @ &Tally {
                screened,
                candidates,
                awaiting,
                disputes,
                aligned,
                adjudicated,
                single,
                ..
            } = ledger.tally(topic);
            let (pairs, kept) = (
                topic.map_or_else(|| corpus.pair_count(), |topic| corpus.pairs_in(topic)),
                pool.size(topic),
            );
            Funnel {
                pairs,
                kept,
                screened,
                candidates,
                awaiting,
                disputes,
                settled: tally.settled(),
                aligned,
                adjudicated,
                single,
            }
        };
        let total = ledger.tally(None);
        let mut people: BTreeSet<(&Name, Phase)> = total
            .all_answer_counts()
            .map(|(name, phase, _)| (name, phase))
            .collect();
        for phase in Phase::ALL {
            people.extend(
                ledger
                    .plan()
                    .assignees(phase)
                    .into_iter()
                    .map(|name| (name, phase)),
            );
        }
        people.retain(|&(name, _)| project.knows_work_of(name));
        let people = people.into_iter().map(|(name, phase)| {
            let AnswerCounts {
                answers,
                accepted,
                imported,
            } = total.answer_counts(name, phase);
            let has_list = phase == Phase::Alignment || ledger.plan().assigns(phase);
            let (left, active_seconds) = (
                has_list.then(|| ledger.left_for(name, phase, None)),
                ledger.active_seconds(name, phase),
            );
            let fast = fast
                .iter()
                .filter(|answer| answer.phase == phase && answer.annotator == name)
                .count();
            Person {
                annotator: name.clone(),
                phase,
                answers,
                accepted,
                imported,
                fast,
                left,
                active_seconds,
            }
        });
        let conflict = |pair: Pair, annotator: &Name, phase: Phase, label: Label| {
            let [a, b] = pair.sides().map(|side| corpus.name(side));
            Conflict {
                a,
                b,
                annotator: annotator.clone(),
                phase,
                label: ledger.scheme().name(label).into(),
            }
        };
        let states = (total.conflicted > 0)
            .then(|| ledger.states())
            .into_iter()
            .flatten();
        let conflicts = states.flat_map(|(pair, state)| {
            state
                .conflicts
                .into_iter()
                .map(move |answer| conflict(pair, answer.author(), answer.phase(), answer.label()))
        });
        let topic_funnel = |topic: TopicId| TopicFunnel {
            topic: corpus.topics()[topic].name.clone(),
            funnel: funnel(Some(topic)),
        };
        Self {
            topics: corpus.topics().len(),
            documents: corpus.documents().len(),
            segments: corpus.segments().len(),
            all: funnel(None),
            waiting: ledger.waiting(),
            people: people.collect(),
            by_topic: (0..corpus.topics().len()).map(topic_funnel).collect(),
            assignments: Assignments::of(project),
            pilots: ledger
                .plan()
                .pilots
                .iter()
                .map(|pilot| PilotProgress::of(project, pilot))
                .collect(),
            audits: audit_results(ledger),
            conflicts: conflicts.collect(),
            late_dissent: late_dissent(project),
            fast_ms,
            fast_answers: None,
            name_slips: ledger.slips().clone(),
            heading: heading(project),
        }
    }

    pub fn to_text(&self) -> String {
        let mut sections = vec![self.heading.clone(), self.all.to_text()];
        sections.push(if self.people.is_empty() {
            "Nobody has answered yet.\n".into()
        } else {
            self.people_table()
        });
        let fast: usize = self.people.iter().map(|person| person.fast).sum();
        if fast > 0 {
            let fast = count(fast, "answer");
            sections.push(format!(
                "Fast: {fast} took under {} ms. `goldpair status PROJECT --fast` lists them.\n",
                self.fast_ms
            ));
        }
        if (2..=MOST_LISTED).contains(&self.topics) {
            sections.push(self.topic_table());
        }
        if (1..=MOST_LISTED).contains(&self.assignments.len()) {
            sections.push(self.assignments.to_text());
        }
        sections.extend(self.pilots.last().map(PilotProgress::to_text));
        if let Some(audit) = self.audits.last() {
            sections.push(
                textwrap::fill(&format!("The latest audit: {}", audit.to_text()), WIDTH) + "\n",
            );
        }
        if !self.late_dissent.is_empty() {
            let line = |LateDissent { a, b, annotator }: &LateDissent| {
                format!("  {a} and {b}: {annotator}\n")
            };
            let listed: String = self
                .late_dissent
                .iter()
                .take(MOST_LISTED)
                .map(line)
                .collect();
            let verdicts = count(self.late_dissent.len(), "late verdict");
            sections.push(format!(
                "{verdicts} against a ruling. The ruling stands until it is made again.\n{listed}"
            ));
        }
        sections.extend(
            self.name_slips
                .iter()
                .map(|(slip, name)| format!("{}\n", name.slip_notice(slip))),
        );
        if self.waiting > 0 {
            sections.push(format!(
                "Set aside, since their text is not in this corpus: {}.\n",
                count(self.waiting, "answer")
            ));
        }
        if !self.conflicts.is_empty() {
            let line = |Conflict {
                            a,
                            b,
                            annotator,
                            phase,
                            label,
                        }: &Conflict| {
                format!("  {a} and {b}: {annotator}, {phase}, taken as {label}\n")
            };
            let listed: String = self.conflicts.iter().take(MOST_LISTED).map(line).collect();
            let conflicts = count(self.conflicts.len(), "conflict");
            sections.push(format!(
                "{conflicts} between one person's answers on two copies. Answer again to end one.\n{listed}"
            ));
        }
        sections.join("\n")
    }

    fn people_table(&self) -> String {
        let mut rows = vec![row![
            "annotator",
            "phase",
            "answers",
            "accepted",
            "imported",
            "to go",
            "active time"
        ]];
        rows.extend(self.people.iter().map(|person| {
            let [answers, accepted, imported] =
                [person.answers, person.accepted, person.imported].map(number);
            let left = person.left.map_or("-".into(), number);
            row![
                person.annotator,
                person.phase,
                answers,
                accepted,
                imported,
                left,
                duration(person.active_seconds)
            ]
        }));
        if self.people.iter().any(|person| person.fast > 0) {
            let counts = self.people.iter().map(|person| number(person.fast));
            rows.iter_mut()
                .zip(["fast".into()].into_iter().chain(counts))
                .for_each(|(row, cell)| row.push(cell));
        }
        table(2, &rows)
    }

    /// The list that `with_fast_answers` made.
    pub fn fast_answers_text(&self) -> String {
        let (fast, limit) = (
            self.fast_answers.as_deref().unwrap_or_default(),
            self.fast_ms,
        );
        if fast.is_empty() {
            return format!("No typed answer that stands took under {limit} ms.\n");
        }
        let mut rows = vec![row!["annotator", "phase", "a", "b", "label", "via", "ms"]];
        rows.extend(fast.iter().map(
            |Fast {
                 a,
                 b,
                 annotator,
                 phase,
                 label,
                 via,
                 ms,
                 ..
             }| {
                row![
                    annotator,
                    phase,
                    a,
                    b,
                    label,
                    if *via == AnswerMode::List {
                        "list"
                    } else {
                        "pair"
                    },
                    ms
                ]
            },
        ));
        let answers = count(fast.len(), "answer");
        format!(
            "{answers} took under {limit} ms. A new answer to a pair replaces the fast one.\n\n{}",
            table(6, &rows)
        )
    }

    fn topic_table(&self) -> String {
        let mut rows = vec![row![
            "topic",
            "pairs",
            "screened",
            "candidates",
            "disputes",
            "settled",
            "aligned"
        ]];
        rows.extend(self.by_topic.iter().map(|TopicFunnel { topic, funnel }| {
            let counts = [
                funnel.screened,
                funnel.candidates,
                funnel.disputes,
                funnel.settled,
                funnel.aligned,
            ];
            [row![topic, number(funnel.pairs)], counts.map(number).into()].concat()
        }));
        table(1, &rows)
    }
}

impl Funnel {
    fn to_text(&self) -> String {
        let steps = [
            ("pairs", self.pairs as i64),
            ("kept by the filter", self.kept as i64),
            ("screened", self.screened),
            ("candidates", self.candidates),
            ("  short of verdicts", self.awaiting),
            ("  open disputes", self.disputes),
            ("settled", self.settled),
            ("  by adjudication", self.adjudicated),
            ("  by one verdict", self.single),
            ("aligned", self.aligned),
        ];
        let shown = steps
            .into_iter()
            .filter(|&(step, pairs)| pairs > 0 || step != "  by one verdict");
        let rows =
            shown.map(|(step, pairs)| row![step, number(pairs), percent(pairs as u64, self.pairs)]);
        table(1, &rows.collect::<Vec<_>>())
    }
}

fn late_dissent(Project { corpus, ledger, .. }: &Project) -> Vec<LateDissent> {
    let mut found = Vec::new();
    for (pair, state) in (ledger.tally(None).late_dissent > 0)
        .then(|| ledger.states())
        .into_iter()
        .flatten()
    {
        for verdict in state.late_dissent() {
            let [a, b] = pair.sides().map(|side| corpus.name(side));
            found.push(LateDissent {
                a,
                b,
                annotator: verdict.author().clone(),
            });
        }
    }
    found
}

fn heading(project: &Project) -> String {
    let (corpus, study) = (&project.corpus, &project.settings.study);
    let unless_assigned = if project.ledger.plan().assigns(Phase::Alignment) {
        ", or as assigned"
    } else {
        ""
    };
    let whose = project
        .owner()
        .map(|owner| format!("This is the copy for {owner}, without the others' answers.\n"));
    format!(
        "{}: {}, {}, {}, in {}\n{}; filter: {}; a pair is settled by {}{unless_assigned}\n{}",
        project.title(),
        count(corpus.topics().len(), "topic"),
        count(corpus.documents().len(), "document"),
        count(corpus.segments().len(), corpus.settings.unit.noun()),
        corpus.settings.language,
        if study.workflow == Workflow::Direct {
            "Direct workflow"
        } else {
            "Two phases"
        },
        study.cutoff,
        count(study.annotators.get(), "verdict"),
        whose.unwrap_or_default(),
    )
}
