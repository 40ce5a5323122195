//! A spinner for work that takes a while.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(600);
const TICK: Duration = Duration::from_millis(120);

/// Runs `work`. If it is slow and standard error is a terminal, `doing` and the time so far show
/// there.
pub fn with_progress<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    with_changing_progress(|| doing.to_owned(), work)
}

pub fn with_changing_progress<T>(doing: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
            let spinner = ProgressBar::new_spinner()
                .with_style(style.unwrap_or(ProgressStyle::default_spinner()));
            let mut wait = QUIET_FOR;
            while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(doing());
                spinner.tick();
                wait = TICK;
            }
            if wait == TICK {
                spinner.finish_and_clear();
            }
        });
        let _working = working;
        work()
    })
}
