//! `queens solve`

use std::iter;

use clap::{Args, ValueEnum};
use queens::{AnyOrder, BoardWriter, Problem, Solutions};

use crate::arguments::{FormatArgs, ProblemArgs, open_rows, whole_number};
use crate::memory;
use crate::outcome::{Answer, Failure, Outcome, no_solution, say};
use crate::output::Output;
use crate::progress::warn_if_slow;
use crate::watched::watched;

/// With no more open rows than this, no solution takes long enough to be watched.
const UNWATCHED_ROWS: usize = 16;

type Writer = BoardWriter<Output>;

/// Print solutions: the first one, unless told otherwise
#[derive(Debug, Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens solve 8
  queens solve 8 --all --format list
  queens solve 8 --all --fundamental --format svg > classes.svg
  queens solve 8 --queen 2,2 --queen d3 --block a1
  queens solve 1000000 --format list
  queens solve --from puzzle.txt
  queens puzzle 8 -k 3 --format jsonl | queens solve --from - --format list"
)]
pub struct Solve {
    /// Print up to K solutions
    #[arg(short, default_value_t = 1, value_parser = whole_number::<usize>)]
    k: usize,

    /// Print every solution
    #[arg(long, conflicts_with = "k")]
    all: bool,

    /// Pass over the first K solutions
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = whole_number::<usize>)]
    skip: usize,

    /// The order of the solutions
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    order: Order,

    /// Keep one solution of each class of rotations and reflections
    #[arg(long)]
    fundamental: bool,

    #[command(flatten)]
    output: FormatArgs,

    #[command(flatten)]
    problem: ProblemArgs,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum Order {
    /// Lexicographic if that is quick and at most 32 rows are open, and otherwise any
    #[default]
    Auto,
    /// Lexicographic, which may not end on a large board
    Lex,
    /// Whatever is quick, at any size
    Any,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let batch = self.problem.batch()?;
        batch.iter().try_for_each(|problem| self.output.format.check_size(problem.size()))?;
        match &batch[..] {
            [problem] => self.solve_one(problem),
            batch => self.solve_batch(batch),
        }
    }

    fn solve_one(&self, problem: &Problem) -> Outcome {
        let is_lexicographic = self.is_lexicographic(problem);
        let bytes_per_row = match (is_lexicographic, self.fundamental) {
            (true, _) => memory::WHOLE_SEARCH,
            (false, true) => memory::COPIED,
            (false, false) => memory::ANY_ORDER,
        };
        memory::check(problem, bytes_per_row)?;
        let mut writer = self.output.writer();
        let printed = self.search(problem, is_lexicographic, &mut writer)?;
        writer.finish()?;
        if printed > 0 || self.k == 0 {
            Ok(Answer::Yes)
        } else if self.skip > 0 {
            say(format_args!("no solution is left after skipping {}", self.skip));
            Ok(Answer::No)
        } else {
            Ok(no_solution())
        }
    }

    /// Prints exactly one answer for each problem, so that `check` can pair them up.
    fn solve_batch(&self, batch: &[Problem]) -> Outcome {
        if self.all || self.k != 1 {
            return Err(Failure::new(
                "each problem of a batch gets one answer, so leave out -k and --all, or give one line of the file",
            ));
        }
        batch.iter().try_for_each(|problem| memory::check(problem, memory::WHOLE_SEARCH))?;
        let mut writer = self.output.writer();
        let mut unsolved = 0;
        for problem in batch {
            if self.search(problem, self.is_lexicographic(problem), &mut writer)? == 0 {
                writer.write_no_solution()?;
                unsolved += 1;
            }
        }
        writer.finish()?;
        if unsolved == 0 {
            return Ok(Answer::Yes);
        }
        let left = if self.skip > 0 { " is left" } else { "" };
        say(format_args!("no solution{left} for {unsolved} of {} problems", batch.len()));
        Ok(Answer::No)
    }

    fn is_lexicographic(&self, problem: &Problem) -> bool {
        match self.order {
            Order::Auto => problem.is_quick_in_order(),
            Order::Lex => true,
            Order::Any => false,
        }
    }

    /// Prints the solutions that were asked for, and says how many there were.
    fn search(
        &self,
        problem: &Problem,
        is_lexicographic: bool,
        writer: &mut Writer,
    ) -> Result<usize, Failure> {
        match (is_lexicographic, self.fundamental) {
            (true, false) if open_rows(problem) <= UNWATCHED_ROWS => {
                self.print(problem.solutions(), writer)
            }
            (true, false) => {
                watched(problem.solutions(), |search| self.print(Owned::new(search), writer))
            }
            (true, true) => watched(problem.solutions(), |mut search| {
                // The least solution is the least of its class, and only its search can be watched.
                let classes = || search.next().into_iter().chain(search.into_rest().fundamental());
                self.print(Owned::new(iter::once_with(classes).flatten()), writer)
            }),
            (false, false) => self.print(problem.any_order(), writer),
            (false, true) => self.print(Owned::new(problem.any_order().fundamental()), writer),
        }
    }

    fn print(&self, mut solutions: impl Lender, writer: &mut Writer) -> Result<usize, Failure> {
        let mut printed = 0;
        if let Some(last) = self.skip.checked_sub(1) {
            let warning = "this skip may take very long; `queens random` samples solutions quickly";
            warn_if_slow(warning, || solutions.pass(last));
        }
        while (self.all || printed < self.k)
            && let Some(placement) = solutions.lend()
        {
            writer.write(placement)?;
            printed += 1;
        }
        Ok(printed)
    }
}

/// A search that lends each solution, which spares an allocation for each line that is printed.
trait Lender {
    fn lend(&mut self) -> Option<&[usize]>;

    /// As `Iterator::nth`, with no item.
    fn pass(&mut self, index: usize);
}

impl Lender for Solutions {
    fn lend(&mut self) -> Option<&[usize]> {
        self.next_ref()
    }

    fn pass(&mut self, index: usize) {
        self.nth(index);
    }
}

impl Lender for AnyOrder {
    fn lend(&mut self) -> Option<&[usize]> {
        self.next_ref()
    }

    /// `nth` would copy the last board that it passes, and the check of memory allows for no copy.
    fn pass(&mut self, index: usize) {
        for _ in 0..=index {
            if self.next_ref().is_none() {
                break;
            }
        }
    }
}

/// Makes a [`Lender`] of an ordinary iterator, by holding the solution that it gave last.
struct Owned<I> {
    placements: I,
    current: Option<Vec<usize>>,
}

impl<I> Owned<I> {
    fn new(placements: I) -> Self {
        Self { placements, current: None }
    }
}

impl<I: Iterator<Item = Vec<usize>>> Lender for Owned<I> {
    fn lend(&mut self) -> Option<&[usize]> {
        self.current = self.placements.next();
        self.current.as_deref()
    }

    fn pass(&mut self, index: usize) {
        self.placements.nth(index);
    }
}
