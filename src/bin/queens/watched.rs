//! A lexicographic search that says where it is, while a solution is slow to come.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};
use queens::Solutions;

use crate::outcome::warn;
use crate::progress::{QUIET_TIME, TICK, beside, outlasts};

/// A solution that comes sooner than this shows nothing.
const UNSEEN_TIME: Duration = Duration::from_secs(1);

/// The items of a [`Solutions`]. Unlike that iterator, this one takes on a board of any size.
pub struct Watched<'a> {
    solutions: Solutions,
    /// Raised at each tick, which interrupts the search for a look.
    tick: &'a AtomicBool,
    has_warned: bool,
}

/// Runs `work` on a watched search.
pub fn watched<T>(solutions: Solutions, work: impl FnOnce(Watched<'_>) -> T) -> T {
    let tick = &AtomicBool::new(false);
    beside(
        |running| {
            while outlasts(running, TICK) {
                tick.store(true, Ordering::Relaxed);
            }
        },
        || work(Watched { solutions, tick, has_warned: false }),
    )
}

impl Watched<'_> {
    pub fn into_rest(self) -> Solutions {
        self.solutions
    }

    /// Shows the time so far and the prefix in `line`. Where no line can be drawn, it warns once.
    fn show(&mut self, line: &ProgressBar, time: Duration) {
        if !line.is_hidden() {
            let state = format!("{:?}", self.solutions);
            let prefix = state.split_once("prefix: [").and_then(|(_, rest)| rest.split_once(']'));
            let prefix = prefix.unwrap_or_default().0.replace(',', "");
            line.set_message(format!("{} searching below {prefix}", FormattedDuration(time)));
        } else if time > QUIET_TIME && !std::mem::replace(&mut self.has_warned, true) {
            warn("this lexicographic search may take very long; --order any is quick");
        }
    }
}

impl Iterator for Watched<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        // The time of the first tick, and the line, which clears itself when it is dropped.
        let mut watch = None;
        loop {
            if let Ok(item) = self.solutions.try_next(self.tick) {
                return item;
            }
            self.tick.store(false, Ordering::Relaxed);
            let (start, line) = watch.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{wide_msg}").expect("it is valid");
                (Instant::now(), ProgressBar::no_length().with_style(style))
            });
            let time = TICK + start.elapsed();
            if time >= UNSEEN_TIME {
                self.show(line, time);
            }
        }
    }

    /// Watches only the first step, since an interrupted skip starts again.
    fn nth(&mut self, n: usize) -> Option<Vec<usize>> {
        let first = self.next()?;
        n.checked_sub(1).map_or(Some(first), |n| self.solutions.nth(n))
    }
}
