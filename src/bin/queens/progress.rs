//! What a long count or skip says of its time, which is measured as it runs.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use queens::Progress;

use crate::outcome::warn;

/// The time between two looks at the work. Work that ends sooner shows nothing.
pub const TICK: Duration = Duration::from_millis(250);

/// Work gets no warning until it has run this long. A count must also have as long to go.
pub const QUIET_TIME: Duration = Duration::from_secs(5);

/// With more time left than this, a count is called very long.
const VERY_LONG: Duration = Duration::from_secs(120);

/// A count's pace is an estimate only once each thread has finished this many batches, and if the
/// run has lasted this many times as long as its longest wait for one.
const LEAST_SAMPLE: u32 = 8;

/// Runs `count`, and says on standard error how long it has left: in a bar where one can be drawn,
/// and in one line elsewhere.
pub fn watch<T>(count: impl FnOnce(&mut (dyn FnMut(Progress) + Send)) -> T) -> T {
    // There is no pace while the count is being planned.
    let shared = Mutex::new(None::<Pace>);
    let lock = || shared.lock().expect("no panic holds the lock");
    let show = |running: &Receiver<()>| {
        let bar = ProgressBar::new(1);
        let pace = || *lock();
        if bar.is_hidden() { warn_once(pace, running) } else { draw_bar(bar, pace, running) }
    };
    let mut record = |progress| {
        let now = Instant::now();
        lock().get_or_insert(Pace::new(progress, now)).record(progress, now);
    };
    beside(show, || count(&mut record))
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
pub fn beside<T>(watcher: impl FnOnce(&Receiver<()>) + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_is_running, running) = mpsc::channel();
        // Where no thread can be started, the work goes unwatched.
        let _ = thread::Builder::new().spawn_scoped(scope, move || watcher(&running));
        work()
    })
}

/// What the reports of a count have shown so far.
#[derive(Clone, Copy)]
struct Pace {
    start: Instant,
    /// The units that a journal held at the start.
    resumed: u64,
    latest: Progress,
    latest_time: Instant,
    /// The longest time between two reports.
    longest_wait: Duration,
}

#[derive(Debug, PartialEq)]
enum TimeLeft {
    About(Duration),
    /// Too little has finished for an estimate. The quickest units finish first, and the others may
    /// take any time.
    AtLeast(Duration),
}

impl Pace {
    fn new(first: Progress, start: Instant) -> Self {
        let longest_wait = Duration::ZERO;
        Self { start, resumed: first.done, latest: first, latest_time: start, longest_wait }
    }

    fn record(&mut self, progress: Progress, now: Instant) {
        self.longest_wait = self.longest_wait.max(now - self.latest_time);
        self.latest = progress;
        self.latest_time = now;
    }

    /// Units differ widely, so this goes by the whole run so far, and not by its last moments. The
    /// units that are being counted have had their share of that time, and are taken to end `now`.
    fn time_left(&self, now: Instant) -> TimeLeft {
        let Progress { done, total, at_once, .. } = self.latest;
        let elapsed = now - self.start;
        let finished = done - self.resumed;
        let unstarted = total.saturating_sub(done + at_once);
        let seconds = elapsed.as_secs_f64() * unstarted as f64 / (finished + at_once) as f64;
        let left = Duration::from_secs(seconds.clamp(1.0, 1e18) as u64);

        let longest_wait = self.longest_wait.max(now - self.latest_time);
        let is_steady = elapsed >= longest_wait * LEAST_SAMPLE;
        if is_steady && finished >= at_once * u64::from(LEAST_SAMPLE) {
            TimeLeft::About(left)
        } else {
            TimeLeft::AtLeast(left)
        }
    }
}

/// Waits for `time`, and says whether the work is still running then.
pub fn outlasts(running: &Receiver<()>, time: Duration) -> bool {
    running.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
}

/// Draws the latest report at each tick, and clears the bar when the count has ended.
fn draw_bar(bar: ProgressBar, pace: impl Fn() -> Option<Pace>, running: &Receiver<()>) {
    let style =
        ProgressStyle::with_template("{elapsed_precise} {wide_bar} {percent:>3}%  {msg:32}");
    bar.set_style(style.expect("the template is valid"));
    while outlasts(running, TICK) {
        let Some(pace) = pace() else {
            bar.set_message("estimating");
            continue;
        };
        bar.update(|state| {
            state.set_len(pace.latest.total);
            state.set_pos(pace.latest.done);
        });
        bar.set_message(match pace.time_left(Instant::now()) {
            TimeLeft::About(left) => format!("{} left", HumanDuration(left)),
            TimeLeft::AtLeast(left) => format!("at least {} left", HumanDuration(left)),
        });
    }
    bar.finish_and_clear();
}

/// Prints one line, as soon as the count turns out to be long.
fn warn_once(pace: impl Fn() -> Option<Pace>, running: &Receiver<()>) {
    while outlasts(running, QUIET_TIME) {
        let outlook = match pace().map(|pace| pace.time_left(Instant::now())) {
            Some(TimeLeft::About(left)) if left < QUIET_TIME => continue,
            Some(TimeLeft::About(left)) => {
                let length = if left > VERY_LONG { "very long" } else { "a while" };
                format!("will take {length}: {} more, at its pace so far", HumanDuration(left))
            }
            Some(TimeLeft::AtLeast(left)) => format!(
                "may take very long: at least {} more, and too little has finished for an estimate",
                HumanDuration(left)
            ),
            None => "may take very long: no part of it has finished yet".to_owned(),
        };
        return warn(format_args!("this count {outlook}"));
    }
}

#[cfg(test)]
mod tests {
    use queens::{Counter, Problem};

    use super::*;

    /// The time left after 100 seconds in a count of 1,000 units, which end at these `seconds`.
    fn time_left(at_once: u64, seconds: impl IntoIterator<Item = u64>) -> TimeLeft {
        // Only the library can make a report.
        let mut report = None;
        Counter::new(&Problem::new(1).unwrap()).on_progress(|it| report = Some(it)).run().unwrap();
        let mut report = report.unwrap();
        (report.done, report.total, report.at_once) = (0, 1000, at_once);

        let start = Instant::now();
        let mut pace = Pace::new(report, start);
        for second in seconds {
            report.done += 1;
            pace.record(report, start + Duration::from_secs(second));
        }
        pace.time_left(start + Duration::from_secs(100))
    }

    #[test]
    fn only_units_that_finish_steadily_on_every_thread_give_an_estimate() {
        let left = Duration::from_secs(900);
        assert_eq!(time_left(1, 1..100), TimeLeft::About(left));
        assert_eq!(time_left(1, [0; 99]), TimeLeft::AtLeast(left));
        assert_eq!(time_left(1, [99; 99]), TimeLeft::AtLeast(left));
        assert_eq!(time_left(50, (0..100).step_by(2)), TimeLeft::AtLeast(left));
        assert_eq!(time_left(100, []), TimeLeft::AtLeast(left));
    }
}
