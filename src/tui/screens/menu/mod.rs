//! A project's steps, from screening to export. It shows nothing that depends on others' verdicts.

use ratatui::layout::Rect;

use crate::error::Result;
use crate::judgment::Phase;
use crate::text::phrase::{count, number};
use crate::tui::keys::Command;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::audit;
use crate::tui::screens::entry::{enter, guidelines};
use crate::tui::screens::figures;
use crate::tui::screens::topics::Topics;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, List, StyledText};
use crate::tui::workspace::Workspace;
use crate::workflow::phase_with_work;

struct Item {
    name: &'static str,
    detail: String,
    open: fn(&mut Workspace) -> Result<Flow<Workspace>>,
}

#[derive(Default)]
pub struct Menu {
    list: List,
}

fn items(workspace: &Workspace) -> Vec<Item> {
    let tally = workspace.work.ledger().tally(None);
    let judged = tally
        .answer_counts(workspace.work.person(), Phase::Alignment)
        .answers;
    let item = |name, detail: &str, open| Item {
        name,
        detail: detail.into(),
        open,
    };
    let is_direct = workspace.is_direct();
    let screened = format!(
        "{} read, {}",
        number(tally.screened),
        count(tally.candidates, "candidate")
    );
    let judged = match is_direct {
        true => format!("you have judged {}", count(judged, "pair")),
        false => format!(
            "you have judged {} of {}",
            number(judged),
            count(tally.candidates, "candidate")
        ),
    };
    let items = [
        item("Screen for candidates", &screened, |_| {
            Ok(enter(Phase::Candidate, None))
        }),
        item("Audit", "bound the recall with a random sample", |_| {
            Ok(audit::open(None))
        }),
        item("Judge alignment", &judged, |_| {
            Ok(enter(Phase::Alignment, None))
        }),
        item(
            "Agreement",
            "Cohen's kappa for each two annotators",
            |workspace| figures::unless_blind(workspace, figures::agreement),
        ),
        item(
            "Adjudicate",
            "settle the pairs on which they differ",
            |workspace| figures::unless_blind(workspace, |_| Ok(enter(Phase::Adjudication, None))),
        ),
        item("Status", "the way from all pairs to gold", |workspace| {
            figures::unless_blind(workspace, figures::status)
        }),
        item(
            "Export the gold",
            "as JSON Lines, CSV, TSV or xlsx",
            |workspace| figures::unless_blind(workspace, figures::export),
        ),
        item(
            "Dashboard",
            "for the lead: time, agreement, recall and rulings",
            |workspace| figures::unless_blind(workspace, figures::dashboard),
        ),
        item("Topics", "each one's progress and summary", |workspace| {
            Ok(Flow::open(Topics::new(
                workspace,
                phase_with_work(workspace.project(), workspace.work.person(), None),
            )))
        }),
        item("Guidelines", "the rules of this study", guidelines),
    ];
    items
        .into_iter()
        .skip(if is_direct { 2 } else { 0 })
        .collect()
}

impl Screen<Workspace> for Menu {
    fn title(&self, _: &Workspace) -> String {
        "Project".into()
    }

    fn commands(&self, _: &Workspace) -> Vec<Command> {
        [&[Command::Choose, Command::Home][..], &Command::MOVES].concat()
    }

    fn act(&mut self, command: Command, workspace: &mut Workspace) -> Result<Flow<Workspace>> {
        let items = items(workspace);
        self.list.act(command, items.len());
        match command {
            Command::Choose => (items[self.list.chosen].open)(workspace),
            Command::Home => Ok(Flow::leave()),
            _ => Ok(Flow::stay()),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace) {
        let corpus = workspace.work.corpus();
        let (topics, segments) = (
            count(corpus.topics().len(), "topic"),
            count(corpus.segments().len(), corpus.settings.unit.noun()),
        );
        let about = format!(
            "\n{topics}, {}, {segments}\n",
            count(corpus.documents().len(), "document")
        );
        let (area, theme, items) = (
            canvas.text(area, &StyledText::plain(&about)),
            canvas.theme(),
            items(workspace),
        );
        self.list.draw(canvas, area, items.len(), |index, width| {
            let Item { name, detail, .. } = &items[index];
            vec![
                StyledText::of(&format!("{name:24}"), Role::Heading)
                    .add(detail, Role::Dim)
                    .line(width, theme),
            ]
        });
    }
}
