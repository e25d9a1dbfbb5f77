//! The progress bar of a long count.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use queens::Progress;

/// The time between two drawings of the bar. A count that ends sooner never shows one.
const TICK: Duration = Duration::from_millis(250);

/// Runs `count`, and draws what it reports on standard error, if that is a terminal.
pub fn with_bar<T>(count: impl FnOnce(&mut (dyn FnMut(Progress) + Send)) -> T) -> T {
    if !io::stderr().is_terminal() {
        return count(&mut |_| ());
    }
    thread::scope(|scope| {
        let (sender, reports) = mpsc::channel();
        // Where no thread can be started, the count does without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || draw(&reports));
        count(&mut move |progress| sender.send(progress).unwrap_or(()))
    })
}

/// Draws the latest report at each tick, and clears the bar when the count has ended.
fn draw(reports: &Receiver<Progress>) {
    let Ok(first) = reports.recv() else { return };
    let style =
        ProgressStyle::with_template("{elapsed_precise} {wide_bar} {percent:>3}%  {msg:22}");
    let bar = ProgressBar::new(first.total).with_style(style.expect("the template is valid"));
    let start = Instant::now();
    let (mut latest, mut next_tick) = (first, start + TICK);
    loop {
        match reports.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
            Ok(progress) => latest = progress,
            Err(RecvTimeoutError::Timeout) => {
                bar.set_position(latest.done);
                bar.set_message(time_left(first, latest, start.elapsed()));
                next_tick = Instant::now() + TICK;
            }
            Err(RecvTimeoutError::Disconnected) => return bar.finish_and_clear(),
        }
    }
}

/// Units of work differ widely, so this goes by the pace of the whole run, and not of its end.
fn time_left(first: Progress, latest: Progress, elapsed: Duration) -> String {
    if latest.done == first.done {
        return "estimating".to_owned();
    }
    let pace = elapsed.as_secs_f64() / (latest.done - first.done) as f64;
    let seconds = pace * (latest.total - latest.done) as f64;
    format!("{} left", HumanDuration(Duration::from_secs(seconds.min(1e18) as u64)))
}
