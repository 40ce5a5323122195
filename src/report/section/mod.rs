//! The report's content: a file for each section, with its figures and its words.

mod agreement;
mod funnel;
mod methods;
mod recall;
mod rulings;
mod settings;
mod time;

pub use recall::Estimating;

use self::funnel::Funnel;
use self::recall::{Readings, Recall};
use self::time::Time;
use super::block::Block;
use crate::agreement::Agreement;
use crate::project::Project;
use crate::text::phrase::count;

pub struct StudyFacts<'a> {
    project: &'a Project,
    funnel: Funnel<'a>,
    time: Time<'a>,
    alignment: Agreement,
    screening: Option<Agreement>,
    recall: Recall,
}

impl<'a> StudyFacts<'a> {
    pub fn of(project: &'a Project, estimating: Estimating) -> Self {
        let Project {
            ledger,
            corpus,
            settings,
            ..
        } = project;
        let study = &settings.study;
        let (agreements, (funnel, recall, time)) = rayon::join(
            || agreement::measure(ledger),
            || {
                let (mut funnel, mut readings) = (Funnel::new(ledger, study), Readings::new(study));
                for (pair, state) in ledger.states() {
                    funnel.add(pair, &state);
                    readings.add(ledger, pair, &state);
                }
                (
                    funnel,
                    Recall::of(ledger, study, readings, estimating),
                    Time::of(ledger, corpus.pair_count()),
                )
            },
        );
        let (alignment, screening) = agreements;
        Self {
            project,
            funnel,
            time,
            alignment,
            screening,
            recall,
        }
    }

    pub fn blocks(&self, without_text: bool) -> Vec<Block> {
        let Project {
            ledger, settings, ..
        } = self.project;
        let sections = [
            (
                "From all pairs to gold",
                self.funnel.blocks(ledger, &settings.study),
            ),
            ("Time", self.time.blocks(settings.study.annotators.get())),
            (
                "Agreement",
                agreement::blocks(&self.alignment, self.screening.as_ref(), &self.time),
            ),
            ("Recall", self.recall.blocks()),
            (
                "Rulings",
                rulings::blocks(ledger, &self.funnel.adjudicated, without_text),
            ),
            (
                "Settings",
                settings::blocks(self.project, &self.funnel.guidelines),
            ),
            ("Methods", vec![Block::Quotation(self.methods())]),
        ];
        let sections = sections
            .into_iter()
            .flat_map(|(heading, blocks)| std::iter::once(Block::Heading(heading)).chain(blocks));
        std::iter::once(Block::Paragraph(self.opening()))
            .chain(sections)
            .collect()
    }

    fn opening(&self) -> String {
        let tally = self.project.ledger.tally(None);
        let gold = format!(
            "{} among {}, from {}.",
            count(tally.aligned, "aligned pair"),
            count(tally.settled(), "settled pair"),
            self.corpus_in_words()
        );
        match (tally.read, self.unsettled()) {
            (0, _) => format!(
                "Nobody has answered yet. The corpus has {}.",
                self.corpus_in_words()
            ),
            (_, Some(unsettled)) => {
                format!("{gold} The study is not finished: it has {unsettled}.")
            }
            (_, None) => gold,
        }
    }

    fn corpus_in_words(&self) -> String {
        let corpus = &self.project.corpus;
        format!(
            "{} in {} on {}",
            count(corpus.segments().len(), corpus.settings.unit.noun()),
            count(corpus.documents().len(), "document"),
            count(corpus.topics().len(), "topic")
        )
    }

    fn unsettled(&self) -> Option<String> {
        let tally = self.project.ledger.tally(None);
        listed([
            (tally.disputes > 0).then(|| count(tally.disputes, "open dispute")),
            (tally.awaiting > 0)
                .then(|| format!("{} short of verdicts", count(tally.awaiting, "pair"))),
        ])
    }
}

/// "a, b and c", of those that are there.
fn listed(items: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    let mut items: Vec<String> = items.into_iter().flatten().collect();
    let last = items.pop()?;
    Some(if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    })
}

/// Those of the sentences that are there.
fn sentences(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}
