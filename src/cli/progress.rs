//! A progress bar for runs that last, on a terminal only.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::chance::Progress;

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: u64 = 1_000_000;

pub fn watch<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    if !std::io::stderr().is_terminal() {
        return work(&progress);
    }
    let (running, finished) = channel::<()>();
    std::thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{bar:40} {percent:>3}%, {eta} to go")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(STEPS).with_style(style);
            let mut wait = PATIENCE;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * STEPS as f64) as u64);
                wait = REDRAW;
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(running);
        result
    })
}
