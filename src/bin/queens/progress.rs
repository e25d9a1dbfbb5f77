//! What a long count or skip says of its time, which is measured as it runs.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use queens::Progress;

use crate::outcome::warn;

/// The time between two looks at the count. A count that ends sooner shows nothing.
const TICK: Duration = Duration::from_millis(250);

/// Work gets no warning until it has run this long. A count must also have as long to go.
const QUIET_TIME: Duration = Duration::from_secs(5);

/// With more time left than this, a count is called very long.
const VERY_LONG: Duration = Duration::from_secs(120);

/// Runs `count`, and says on standard error how long it has left: in a bar on a terminal, and in one
/// line elsewhere.
pub fn watch<T>(count: impl FnOnce(&mut (dyn FnMut(Progress) + Send)) -> T) -> T {
    let pace = &Pace::default();
    let show = if io::stderr().is_terminal() { draw_bar } else { warn_once };
    beside(|running| show(pace, running), || count(&mut |progress| pace.record(progress)))
}

/// Runs `work` that reports no progress, and prints `warning` if it turns out to be slow.
pub fn warn_if_slow(warning: &str, work: impl FnOnce()) {
    let watcher = |running: &Receiver<()>| {
        if outlasts(running, QUIET_TIME) {
            warn(warning);
        }
    };
    beside(watcher, work);
}

/// Runs `work`, and `watcher` on another thread. The watcher's channel carries nothing, and is
/// closed when the work ends.
fn beside<T>(watcher: impl FnOnce(&Receiver<()>) + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_is_running, running) = mpsc::channel();
        // Where no thread can be started, the work goes unwatched.
        let _ = thread::Builder::new().spawn_scoped(scope, move || watcher(&running));
        work()
    })
}

/// The first and the latest report of a count. There is none while the count is being planned.
#[derive(Default)]
struct Pace {
    first: OnceLock<(Instant, Progress)>,
    latest: Mutex<Option<Progress>>,
}

impl Pace {
    fn record(&self, progress: Progress) {
        self.first.get_or_init(|| (Instant::now(), progress));
        *self.latest.lock().expect("no panic holds the lock") = Some(progress);
    }

    fn latest(&self) -> Option<Progress> {
        *self.latest.lock().expect("no panic holds the lock")
    }

    /// `None` until a unit is finished. Units differ widely, so this goes by the whole run so far,
    /// and not by its last moments.
    fn time_left(&self) -> Option<Duration> {
        let (start, first) = self.first.get()?;
        let latest = self.latest().filter(|latest| latest.done > first.done)?;
        let seconds_per_unit = start.elapsed().as_secs_f64() / (latest.done - first.done) as f64;
        let seconds = seconds_per_unit * (latest.total - latest.done) as f64;
        Some(Duration::from_secs(seconds.min(1e18) as u64))
    }
}

/// Waits for `time`, and says whether the work is still running then.
fn outlasts(running: &Receiver<()>, time: Duration) -> bool {
    running.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
}

/// Draws the latest report at each tick, and clears the bar when the count has ended.
fn draw_bar(pace: &Pace, running: &Receiver<()>) {
    let style =
        ProgressStyle::with_template("{elapsed_precise} {wide_bar} {percent:>3}%  {msg:22}");
    let bar = ProgressBar::new(1).with_style(style.expect("the template is valid"));
    while outlasts(running, TICK) {
        if let Some(latest) = pace.latest() {
            bar.update(|state| {
                state.set_len(latest.total);
                state.set_pos(latest.done);
            });
        }
        bar.set_message(match pace.time_left() {
            Some(left) => format!("{} left", HumanDuration(left)),
            None => "estimating".to_owned(),
        });
    }
    bar.finish_and_clear();
}

/// Prints one line, as soon as the count turns out to be long.
fn warn_once(pace: &Pace, running: &Receiver<()>) {
    while outlasts(running, QUIET_TIME) {
        match pace.time_left() {
            Some(left) if left < QUIET_TIME => {}
            Some(left) => {
                let length = if left > VERY_LONG { "very long" } else { "a while" };
                let left = HumanDuration(left);
                return warn(format_args!(
                    "this count will take {length}: {left} more, at its pace so far"
                ));
            }
            None => return warn("this count may take very long: no part of it has finished yet"),
        }
    }
}
