//! The first question: what kind of study it is. The form then asks only what that kind needs.

use super::NewProjectScreen;
use super::form::{CorpusShape, FormRow, ProjectForm};
use crate::tui::launcher::Launcher;
use crate::tui::screen::Flow;
use crate::tui::widget::OptionList;
use goldpair_study::project::Workflow;

pub struct StudyOutline {
    pub name: &'static str,
    about: &'static str,
    /// The shapes in which its texts may come, the usual one first.
    pub shapes: &'static [CorpusShape],
    /// The same for its workflows.
    pub workflows: &'static [Workflow],
    /// The rows that mean something else in this study, each with its name and what it is for.
    pub own_rows: &'static [(FormRow, &'static str, &'static str)],
}

const STUDIES: &[StudyOutline] = &[
    StudyOutline {
        name: "Find the passages that match",
        about: "In documents on one subject, such as news reports of an event.",
        shapes: &[
            CorpusShape::Documents,
            CorpusShape::TwoSides,
            CorpusShape::WideTable,
        ],
        workflows: &[Workflow::TwoPhase, Workflow::Direct],
        own_rows: &[],
    },
    StudyOutline {
        name: "Label given pairs",
        about: "From a table with a pair in each row: by similarity, entailment or your own labels.",
        shapes: &[CorpusShape::GivenPairs],
        workflows: &[Workflow::Direct],
        own_rows: &[],
    },
    StudyOutline {
        name: "Link two texts",
        about: "A text and its translation or simplification, sentence by sentence.",
        shapes: &[
            CorpusShape::TwoSides,
            CorpusShape::WideTable,
            CorpusShape::Documents,
        ],
        workflows: &[Workflow::Link],
        own_rows: &[],
    },
    StudyOutline {
        name: "Link words",
        about: "The words or spans that say the same, within each of some given pairs.",
        shapes: &[CorpusShape::PairLines, CorpusShape::GivenPairs],
        workflows: &[Workflow::Words],
        own_rows: &[
            (
                FormRow::Source,
                "Texts as",
                "Lines of tokens, or a table with a pair in each row, whose texts are cut into words and marks.",
            ),
            (
                FormRow::Labels,
                "Labels",
                "A scheme's TOML file, with the labels of a link. Left empty, they are sure and possible.",
            ),
        ],
    },
];

pub fn ask() -> Flow<Launcher> {
    let options = STUDIES.iter().map(|study| (study.name, study.about));
    Flow::open(OptionList::new(
        "What kind of study is it?",
        options,
        |place, _| {
            Ok(Flow::open(NewProjectScreen::new(ProjectForm::new(
                &STUDIES[place],
            ))))
        },
    ))
}
