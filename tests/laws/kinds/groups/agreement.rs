//! Jaccard follows from how many groups only one of two people has, so those are checked.

use crate::fault::{Checked, Law::IndependentReading};
use crate::history::LEAD;
use crate::text::{ItemLines, ModelCorpus};
use crate::view::{count, list};
use crate::world::World;

pub fn check(world: &World) -> Checked {
    let (view, text) = (world.view(LEAD), world.text(LEAD));
    let mut differing = 0;
    let mut are_all_alike = true;
    for line in text
        .documents
        .iter()
        .step_by(2)
        .map(|left| left.lines[0].id)
    {
        let (shown, now) = (
            world.model.topic_as_first_shown(line.topic()),
            view.finished_versions(line),
        );
        let is_here = |group: &&ItemLines| text.has(group);
        if let [one, other] = shown.unwrap_or(&now)
            && !(shown.is_some() && has_come_back(world, line.topic()))
        {
            differing += one.symmetric_difference(other).filter(is_here).count();
        }
        are_all_alike &= matches!(&now[..], [one, other] if one == other);
        let is_alike =
            !world.labels_groups() && shown.is_none() && now.iter().all(|groups| *groups == now[0]);
        let is_in_doubt = world
            .model
            .has_doubt_in(&world.copies[LEAD].known, line.topic());
        let holds = !is_alike || is_in_doubt || view.linked_topic(line)["disputes"] == 0;
        IndependentReading.demands(
            holds,
            "two ways to write unmatched lines are a dispute",
            line,
        )?;
    }
    let agreement = view.reading.agreement();
    let told: usize = list(&agreement["pairwise"])
        .iter()
        .map(|two| count(&two["n"]) - count(&two["both"]))
        .sum();
    // The topics of a pilot were discussed, and are left out.
    IndependentReading.demands(
        told >= differing || world.model.has_had_pilot,
        "Jaccard leaves out a difference",
        (told, differing),
    )?;
    // After an update or a discussion, the figure may rest on groups that no longer stand.
    let is_of_these_groups = world.model.shown.is_empty() && world.versions.all.len() == 1;
    let holds = told == 0 || !are_all_alike || !is_of_these_groups;
    IndependentReading.demands(
        holds,
        "two ways to write unmatched lines lower Jaccard",
        told,
    )
}

/// Whether the topic has a text that it had before some change. The reading of that very text then
/// counts, and not that of the changed one.
fn has_come_back(world: &World, topic: usize) -> bool {
    let now = world.text(LEAD).sides(topic);
    let is_as_now = |version: &ModelCorpus| {
        let mut sides = version.sides(topic).iter().zip(now);
        sides.all(|(then, now)| then.lines == now.lines)
    };
    let from_first = world.versions.all.iter().map(is_as_now);
    from_first
        .skip_while(|&is_same| !is_same)
        .any(|is_same| !is_same)
}
