//! How far screening has come: the curve of finds, the model's estimate, and the advice on stopping.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::topics::Topics;
use crate::error::Result;
use crate::judgment::Phase;
use crate::text::phrase::{count, number};
use crate::tui::components::recall_line::{estimate, run_without_finds, target};
use crate::tui::keys::Command;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::audit;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, StyledText, WIDEST};
use crate::tui::workspace::Workspace;

pub struct Progress {
    text: StyledText,
}

impl Progress {
    pub fn new(workspace: &Workspace) -> Self {
        let pace = workspace.work.pace();
        let target = target(workspace);
        let mut text = match workspace.work.recall_estimate() {
_ if let Some(read) = run_without_finds(workspace) => StyledText::of(&format!("The last {} brought no find. That does not show how much is left. You can:\n", count(read, "pair")), Role::Heading)
.add("- turn to another topic;\n- audit a random sample, which bounds what is left;\n- add a dictionary.tsv to the project, if matches use different words.\n", Role::Plain),
            None if workspace
                .work.settings()
                .study
                .cutoff
                .threshold
                .is_some() =>
            {
                let left = workspace.work.queue.left();
                StyledText::plain(&format!(
                    "A hard filter gives no estimate of recall. It leaves {}: about {} at {}.",
                    count(left, "pair"),
                    pace.time_for(left),
                    pace.whose()
                ))
            }
            None => StyledText::plain(
                "The model has no estimate of recall yet. It needs a few dozen answers, of both kinds.",
            ),
            Some(recall_estimate) => {
                let mut found = format!(
                    "The model's estimate is that you have found {}, and that about {} still unread. ",
                    estimate(&recall_estimate),
                    match recall_estimate.estimated_missing.round() as u64 {
                        1 => "1 find is".into(),
                        missing => format!("{} finds are", number(missing)),
                    }
                );
                if recall_estimate.excluded > 0 {
                    let shortlisted = count(recall_estimate.excluded, "shortlisted pair");
                    found += &format!("It leaves out {shortlisted} that nobody has judged. ");
                }
                let advice = match recall_estimate.advises_stop {
                    true => format!(
                        "That passes the target of {target} with a margin, so you may stop here."
                    ),
                    false => format!(
                        "To pass the target of {target} with a margin, it expects {}: {} at {}.",
                        count(recall_estimate.pairs_left, "more pair"),
                        pace.time_for(recall_estimate.pairs_left),
                        pace.whose()
                    ),
                };
                StyledText::plain(&found)
                    .add(&advice, Role::Heading)
                    .add(" A model can be wrong.", Role::Plain)
            }
        };
        if workspace.work.phase() == Phase::Candidate {
            let latest = workspace
                .work
                .latest_audit()
                .map(|audit| format!("\n\nThe latest audit: {}", audit.to_text()));
            text.push(
                latest
                    .as_deref()
                    .unwrap_or(" Only an audit gives a bound that is free of it."),
                Role::Plain,
            );
        }
        Self { text }
    }
}

impl Screen<Workspace> for Progress {
    fn title(&self, _: &Workspace) -> String {
        "Finds against pairs read".into()
    }

    fn commands(&self, workspace: &Workspace) -> Vec<Command> {
        let audit = (workspace.work.phase() == Phase::Candidate).then_some(Command::Audit);
        [Command::Continue, Command::Back]
            .into_iter()
            .chain(audit)
            .chain([Command::Topics])
            .collect()
    }

    fn act(&mut self, command: Command, workspace: &mut Workspace) -> Result<Flow<Workspace>> {
        Ok(match command {
            Command::Audit => audit::open(None),
            Command::Topics => Flow::open(Topics::new(workspace, workspace.work.phase())),
            _ => Flow::close(),
        })
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace) {
        let area = Rect {
            width: area.width.min(WIDEST),
            height: area.height.min(36),
            ..area
        };
        let lines = canvas.wrapped(&self.text, area.width);
        let [chart, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(lines.len() as u16)])
                .spacing(1)
                .areas(area);
        canvas.lines(below, lines);

        let curve = workspace.work.curve(2 * usize::from(chart.width));
        let (read, found) = curve.last().copied().unwrap_or_default();
        let points: Vec<(f64, f64)> = curve
            .iter()
            .map(|&(read, found)| (read as f64, found as f64))
            .collect();
        let (dim, accent) = (
            canvas.theme().style(Role::Dim),
            canvas.theme().style(Role::Accent),
        );
        let axis = |most: u64, label: String| {
            Axis::default()
                .bounds([0.0, most.max(1) as f64])
                .labels(["0".into(), label])
                .style(dim)
        };
        let line = Dataset::default()
            .marker(Marker::Braille)
            .graph_type(GraphType::Line)
            .style(accent)
            .data(&points);
        let drawn = Chart::new(vec![line])
            .x_axis(axis(read, format!("{} read", number(read))))
            .y_axis(axis(found, format!("{} found", number(found))));
        canvas.frame.render_widget(drawn, chart);
    }
}
