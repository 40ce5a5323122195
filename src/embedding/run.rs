//! From a model's name to a record in the project.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::ModelProgress;
use super::words::embed_words;
use goldpair_core::error::{Error, Result};
use goldpair_core::judgment::{Action, Embedding, Name, ScoreTable};
use goldpair_embed::{
    HubSettings, MODEL_FOR_WORDS, ModelFiles, ModelSource, ModelStep, Watcher, default_model,
    score_corpus,
};
use goldpair_study::project::{CacheFolder, Project, Sitting};
use goldpair_text::phrase::{count, duration, number};
use goldpair_text::printable;

/// Before this, the pace says little about the time left.
const PACE_KNOWN_AFTER: Duration = Duration::from_secs(5);
const NAME_CHARS: usize = 60;

/// Without a `model`, the project keeps the one that it has, or else gets the one for its
/// languages. Gives what was done, in words.
pub fn embed_project(
    project: Project,
    model: Option<&str>,
    progress: &ModelProgress,
) -> Result<String> {
    let links_tokens = project.ledger.design().links_tokens;
    let usual = if links_tokens {
        MODEL_FOR_WORDS
    } else {
        default_model(&project.corpus)
    };
    let earlier = project.ledger.built_in_model();
    let source = ModelSource::parse(model.or(earlier.map(|(_, model)| model)).unwrap_or(usual))?;
    let model = source.to_string();
    let is_same_model = earlier.is_some_and(|(_, earlier)| earlier == model);
    let name = machine_name(&project, &source)?;
    let replaced = earlier
        .filter(|&(earlier, _)| *earlier != name)
        .map_or(String::new(), |(earlier, _)| {
            format!(", in place of `{earlier}`")
        });
    let mut sitting = Sitting::of_machine(project, name.clone())?;

    let watcher = EmbeddingPace {
        progress,
        began: Mutex::new(None),
    };
    let files = ModelFiles::fetch(&source, &HubSettings::from_environment(), &watcher)?;
    let project = &sitting.project;
    let outcome = if links_tokens {
        compare_words(project, &model, &files, &watcher)?
    } else {
        compare_segments(project, &files, &watcher)?
    };
    let embedded = format!(
        "Embedded {} with {model}; {} had been done before.",
        count(outcome.new, outcome.noun),
        number(outcome.all - outcome.new)
    );
    if is_same_model && !outcome.is_changed {
        return Ok(format!(
            "{embedded}\nThe project has these scores already. Nothing was changed."
        ));
    }
    let table = outcome.table;
    let action = Action::Machine {
        views: Vec::new(),
        whole: true,
        embedding: Some(Box::new(Embedding { model, table })),
    };
    sitting.record(action, Duration::ZERO)?;
    Ok(format!(
        "{embedded}\nStored its scores as the machine `{name}`{replaced}.\nAnnotators with copies \
         of their own get them with their next pack."
    ))
}

struct ModelOutcome {
    /// What `all` and `new` count.
    noun: &'static str,
    all: usize,
    new: usize,
    table: ScoreTable,
    is_changed: bool,
}

fn compare_segments(
    project: &Project,
    files: &ModelFiles,
    watcher: &dyn Watcher,
) -> Result<ModelOutcome> {
    let cache = CacheFolder::of(&project.root).path()?;
    let found = score_corpus(&project.corpus, files, &cache, watcher)?;
    let table = ScoreTable::new(&project.corpus, found.scores);
    let scores = table.in_corpus(&project.corpus);
    let stored = project.ledger.cosines();
    Ok(ModelOutcome {
        noun: "text",
        all: found.texts,
        new: found.new_texts,
        is_changed: stored.map_or(!scores.is_empty(), |stored| stored.by_pair != scores),
        table,
    })
}

/// The words' cosines have a file of their own, so the record only names the model.
fn compare_words(
    project: &Project,
    model: &str,
    files: &ModelFiles,
    watcher: &dyn Watcher,
) -> Result<ModelOutcome> {
    let new = embed_words(project, model, files, watcher)?;
    Ok(ModelOutcome {
        noun: "pair",
        all: project.corpus.given_pairs().count(),
        new,
        table: ScoreTable::default(),
        is_changed: new > 0,
    })
}

/// The model's own name, unless an imported list has it, which would be lost.
fn machine_name(project: &Project, source: &ModelSource) -> Result<Name> {
    let short: String = printable(&source.short_name())
        .chars()
        .take(NAME_CHARS)
        .collect();
    let name: Name = short
        .parse()
        .map_err(|why| Error::new(why, "Rename the model's folder."))?;
    let Some((known, machine)) = project.ledger.machines().get_key_value(&name) else {
        return Ok(name);
    };
    if machine.model.is_none() && !machine.views.is_empty() {
        return format!(
            "{} (built in)",
            short.chars().take(NAME_CHARS - 11).collect::<String>()
        )
        .parse()
        .map_err(|why| Error::new(why, "Rename the model's folder."));
    }
    Ok(known.clone())
}

/// Puts the progress in words, with the time left.
struct EmbeddingPace<'a> {
    progress: &'a ModelProgress,
    began: Mutex<Option<StageStart>>,
}

#[derive(Clone, Copy)]
struct StageStart {
    stage: ModelStep,
    total: u64,
    time: Instant,
    done: u64,
}

impl EmbeddingPace<'_> {
    fn seconds_left(&self, stage: ModelStep, done: u64, total: u64) -> Option<f64> {
        let mut began = self.began.lock().unwrap_or_else(PoisonError::into_inner);
        began.take_if(|start| (start.stage, start.total) != (stage, total));
        let start = *began.get_or_insert(StageStart {
            stage,
            total,
            time: Instant::now(),
            done,
        });
        let spent = start.time.elapsed();
        (spent >= PACE_KNOWN_AFTER && done > start.done).then(|| {
            spent.as_secs_f64() * total.saturating_sub(done) as f64 / (done - start.done) as f64
        })
    }
}

impl Watcher for EmbeddingPace<'_> {
    fn announce(&self, message: &str) {
        (self.progress.announce)(message);
    }

    fn show(&self, stage: ModelStep, done: u64, total: u64) {
        let megabytes = |bytes: u64| number(bytes.div_ceil(1_000_000));
        let mut line = match stage {
            ModelStep::Downloading => format!(
                "Downloading: {} of {} MB",
                megabytes(done),
                megabytes(total)
            ),
            ModelStep::Embedding => {
                format!("Embedding: {} of {}", number(done), count(total, "text"))
            }
            ModelStep::Comparing => {
                format!("Comparing: {} of {}", number(done), count(total, "segment"))
            }
        };
        if let Some(seconds) = self.seconds_left(stage, done, total) {
            line += &format!(", about {} left", duration(seconds));
        }
        *self
            .progress
            .line
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = line;
    }

    fn wants_to_stop(&self) -> bool {
        self.progress.is_stopped.load(Relaxed)
    }
}
