//! Which pairs one person has yet to answer in one phase, and in what order.
//!
//! Blindness rests here: in the alignment phase nothing reads another person's label.

use rustc_hash::FxHashSet;

use super::ranked::Ranked;
use super::rota::Rota;
use super::shuffled::Shuffled;
use crate::corpus::{Pair, TopicId};
use crate::judgment::{Answer, Label, Ledger, MAIN_ROUND, Name, PairState, Phase, Stage};
use crate::project::{Project, Sitting};

pub struct Queue {
    pub phase: Phase,
    pub round: String,
    /// The one topic to which it keeps.
    pub topic: Option<TopicId>,
    /// Where pairs that nobody has read come from, in phases that have such.
    pub ranked: Option<Ranked>,
    /// In an audit or a pilot, the only pairs that are offered.
    pub sample: Option<FxHashSet<Pair>>,
    /// Which topics the ranker may draw on, in phases that have one.
    rota: Option<Rota>,
    /// Pairs that others have judged often enough, of which the ranker must learn nothing.
    withheld: FxHashSet<Pair>,
    listed: Shuffled,
    person: Name,
}

/// What the ranker is told of one pair.
enum Lesson<'a> {
    Unread,
    /// A candidate, with nothing to say whether it is a find.
    Shortlisted,
    /// With the answer that dates it, if this copy has that.
    Label(Label, Option<Answer<'a>>),
}

impl Queue {
    pub fn empty(sitting: &Sitting, phase: Phase, topic: Option<TopicId>) -> Self {
        let Sitting { project, person, .. } = sitting;
        let listed = Shuffled::new(&project.corpus, project.settings.study.seed, person);
        let (round, (ranked, sample, rota, withheld)) = (MAIN_ROUND.into(), Default::default());
        Self { phase, round, topic, ranked, sample, rota, withheld, listed, person: person.clone() }
    }

    /// An unfinished pilot comes before the main round's verdicts.
    pub fn new(sitting: &Sitting, phase: Phase, topic: Option<TopicId>) -> Self {
        let (mut queue, project) = (Self::empty(sitting, phase, topic), &sitting.project);
        let ledger = &project.ledger;
        if let Some(pilot) = ledger.unfinished_pilot(&sitting.person).filter(|_| phase == Phase::Alignment) {
            return Self { round: pilot.round.clone(), topic: None, ..queue }.keeping_to(project, &pilot.pairs);
        }
        if phase == project.settings.study.workflow.first_phase() {
            queue.start_ranker(project);
        }
        if phase == Phase::Candidate {
            ledger.marks().proposed.keys().for_each(|&pair| queue.list(project, pair, &ledger.state(pair)));
        }
        if phase != Phase::Candidate || ledger.plan().assigns(phase) {
            ledger.states().for_each(|(pair, state)| queue.list(project, pair, &state));
        }
        queue.move_on(project);
        queue
    }

    pub fn audit(sitting: &Sitting, sample: &[Pair]) -> Self {
        Self::empty(sitting, Phase::Candidate, None).keeping_to(&sitting.project, sample)
    }

    fn keeping_to(mut self, project: &Project, sample: &[Pair]) -> Self {
        self.sample = Some(sample.iter().copied().collect());
        self.update(project, sample);
        self
    }

    fn start_ranker(&mut self, project: &Project) {
        let (history, shortlisted) = self.lessons(&project.ledger);
        let read = history.iter().map(|&(pair, _)| pair).chain(shortlisted.iter().copied());
        let rota = Rota::new(project, &self.person, self.phase, self.topic, read);
        self.ranked = rota.first().map(|topic| Ranked::new(project, topic, history, shortlisted));
        self.rota = Some(rota);
    }

    /// Follows a new assignment or shortlist, or turns to this person's next topic. Tells whether the ranker is a new one.
    pub fn move_on(&mut self, project: &Project) -> bool {
        let mut is_new = self.rota.as_ref().is_some_and(|rota| rota.is_outdated(project))
            || self.ranked.as_ref().is_some_and(|ranked| ranked.is_outdated);
        if is_new {
            self.start_ranker(project);
        }
        let (Some(rota), Some(ranked)) = (&mut self.rota, &mut self.ranked) else { return is_new };
        while let Some(topic) = rota.after(ranked, &self.withheld) {
            let history = std::mem::take(&mut ranked.history);
            *ranked = Ranked::new(project, Some(topic), history, std::mem::take(&mut ranked.shortlisted));
            is_new = true;
        }
        is_new
    }

    /// What the ranker is told, oldest first, and the pairs that it is to leave out.
    fn lessons(&self, ledger: &Ledger) -> (Vec<(Pair, Label)>, FxHashSet<Pair>) {
        let mut dated = Vec::new();
        let mut shortlisted = FxHashSet::default();
        for (pair, state) in ledger.states() {
            match self.lesson(ledger, &state) {
                Lesson::Label(label, answer) => dated.push((answer.map(|answer| answer.signed.moment()), pair, label)),
                Lesson::Shortlisted => _ = shortlisted.insert(pair),
                Lesson::Unread => {}
            }
        }
        dated.sort_unstable();
        (dated.into_iter().map(|(_, pair, label)| (pair, label)).collect(), shortlisted)
    }

    fn lesson<'a>(&self, ledger: &Ledger, state: &PairState<'a>) -> Lesson<'a> {
        if self.phase == Phase::Alignment {
            let own = state.answer_of(&self.person, Phase::Alignment);
            return own.map_or(Lesson::Unread, |answer| Lesson::Label(answer.label(), Some(answer)));
        }
        let is_screened_elsewhere = state.standing.is_empty() && state.is_screened();
        match ledger.screening_lesson(state) {
            Some((answer, label)) => Lesson::Label(label, Some(answer)),
            // An annotator's copy has bare lists, which do not tell a yes from a maybe.
            None if is_screened_elsewhere && state.is_candidate() => Lesson::Label(Label::Maybe, None),
            None if is_screened_elsewhere => Lesson::Label(Label::No, None),
            None if state.is_read() => Lesson::Shortlisted,
            None => Lesson::Unread,
        }
    }

    fn list(&mut self, project: &Project, pair: Pair, state: &PairState) {
        let (person, phase) = (&self.person, self.phase);
        let is_in_topic = self.topic.is_none_or(|topic| topic == project.corpus.topic_of(pair.a()));
        let is_wanted = match (phase, &self.sample) {
            (_, Some(sample)) if phase == Phase::Candidate => sample.contains(&pair) && state.standing.is_empty(),
            (_, Some(sample)) => sample.contains(&pair) && self.is_open(state),
            (Phase::Candidate, _) => state.is_due(person, phase) || is_proposed_to(project, person, pair, state),
            (Phase::Alignment, _) if state.is_assigned(phase) => state.is_due(person, phase),
            (Phase::Alignment, _) => state.is_candidate() && self.is_open(state),
            (Phase::Adjudication, _) => self.is_open(state),
        };
        self.listed.set(pair, is_in_topic && is_wanted);
        if phase == Phase::Alignment && self.rota.is_some() && state.is_candidate() && state.spares(person, phase) {
            self.withheld.insert(pair);
        } else {
            self.withheld.remove(&pair);
        }
    }

    /// Whether the pair still lacks what this person can give it.
    pub fn is_open(&self, state: &PairState) -> bool {
        match self.phase {
            Phase::Adjudication => state.stage == Stage::Disputed,
            phase => state.answer_of(&self.person, phase).is_none(),
        }
    }

    /// Follows a change in the ledger.
    pub fn update(&mut self, project: &Project, touched: &[Pair]) {
        for &pair in touched {
            let state = project.ledger.state_in(&self.round, pair);
            self.list(project, pair, &state);
            let lesson = self.lesson(&project.ledger, &state);
            let Some(ranked) = &mut self.ranked else { continue };
            match lesson {
                Lesson::Unread => ranked.set(pair, None),
                Lesson::Shortlisted => ranked.shortlist(pair),
                Lesson::Label(label, _) => ranked.set(pair, Some(label)),
            }
        }
    }

    /// The next pair for someone who is reading `topic`.
    pub fn next(&mut self, topic: TopicId, is_held: &dyn Fn(Pair) -> bool) -> Option<Pair> {
        let listed = self.listed.next(topic, is_held);
        let Some(ranked) = &mut self.ranked else { return listed };
        // A seeded coin mixes in the pairs that others have read.
        let takes_listed = self.listed.lot(ranked.history.len() as u64).is_multiple_of(2);
        let is_held = |pair| is_held(pair) || self.withheld.contains(&pair);
        listed.filter(|_| takes_listed).or_else(|| ranked.order.next(&is_held)).or(listed)
    }

    pub fn left(&self) -> u64 {
        let unread = self.ranked.as_ref().map_or(0, |ranked| ranked.left) + self.rota.as_ref().map_or(0, Rota::left);
        match self.phase {
            Phase::Candidate => unread + self.listed.len(),
            // Here the pairs that others have judged are among those that this person has not read.
            _ => unread.saturating_sub(self.withheld.len() as u64).max(self.listed.len()),
        }
    }
}

/// Whether an annotator's idea calls for the pair to be screened, or screened again, and by this person.
pub fn is_proposed_to(project: &Project, person: &Name, pair: Pair, state: &PairState) -> bool {
    let was_screened_since =
        |&since: &u64| state.in_phase(Phase::Candidate).any(|answer| answer.signed.record.clock > since);
    let team = || project.ledger.plan().team(project.corpus.topic_of(pair.a()), Phase::Candidate);
    project.ledger.marks().proposed.get(&pair).is_some_and(|since| !was_screened_since(since))
        && !state.is_candidate()
        && team().is_none_or(|team| team.owner == *person)
}
