//! The arguments that several subcommands share.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::{BoardWriter, Error, Format, MAX_SIZE, Problem, Square};

use crate::input::Input;
use crate::outcome::{Failure, say};
use crate::output::Output;
use crate::terminal::has_colors;

/// Parses a count, an index or a seed.
pub fn whole_number<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "the number is too large",
        IntErrorKind::Zero => "expected a whole number from 1",
        _ => "expected a whole number from 0, such as 8",
    })
}

/// Parses the size of a board.
pub fn size(text: &str) -> Result<usize, String> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match whole_number(text) {
        Ok(size @ ..=MAX_SIZE) => Ok(size),
        Err(reason) if !is_number => Err(reason.to_owned()),
        _ => Err(format!("this is past the limit of {MAX_SIZE}, so choose a smaller size")),
    }
}

/// The number of rows that have no given queen, on which the cost of a search depends.
pub fn open_rows(problem: &Problem) -> usize {
    problem.size() - problem.queens().count()
}

/// A problem, from a size or a file, and further constraints.
#[derive(Debug, Args)]
pub struct ProblemArgs {
    /// The size of the board. It may be left out with --from
    #[arg(value_name = "N", value_parser = size, required_unless_present = "from")]
    size: Option<usize>,

    #[command(flatten)]
    constraints: ConstraintArgs,
}

impl ProblemArgs {
    /// The problem, for a subcommand that takes no batch.
    pub fn problem(&self) -> Result<Problem, Failure> {
        let [problem] = self.batch()?.try_into().map_err(|batch: Vec<_>| {
            let count = batch.len();
            Failure::new(format_args!(
                "--from must have one problem, and has {count}, so give one line of the file"
            ))
        })?;
        Ok(problem)
    }

    /// One problem or more.
    pub fn batch(&self) -> Result<Vec<Problem>, Failure> {
        self.constraints.batch(self.size)
    }
}

/// A problem file, and constraints that are added to it or to an empty board.
#[derive(Debug, Args)]
pub struct ConstraintArgs {
    /// Give a queen, as row,column from 0 or as in chess (d5). May be repeated
    #[arg(long, value_name = "R,C", help_heading = "Constraints", allow_hyphen_values = true)]
    queen: Vec<String>,

    /// Forbid a square. May be repeated
    #[arg(long, value_name = "R,C", help_heading = "Constraints", allow_hyphen_values = true)]
    block: Vec<String>,

    /// Read a partial grid, FEN, JSON, or a CSPLib or ASP instance. - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Constraints")]
    from: Option<Input>,

    /// Take only the first D of the file's excluded diagonals
    #[arg(long, value_name = "D", help_heading = "Constraints", requires = "from")]
    #[arg(value_parser = whole_number::<usize>)]
    diagonals: Option<usize>,
}

impl ConstraintArgs {
    /// The problems of the file, or the one of this `size`. With neither, there are none.
    pub fn batch(&self, size: Option<usize>) -> Result<Vec<Problem>, Failure> {
        let batch = match (&self.from, size) {
            (Some(input), _) => self.read(input, size)?,
            (None, Some(size)) => vec![Problem::new(size)?],
            (None, None) if self.queen.is_empty() && self.block.is_empty() => Vec::new(),
            (None, None) => return Err(Failure::new("--queen and --block need --size or --from")),
        };
        let constrained = batch.into_iter().map(|problem| {
            let problem = constrain(problem, "--queen", &self.queen, Problem::queen)?;
            constrain(problem, "--block", &self.block, Problem::block)
        });
        constrained.collect()
    }

    pub fn reads_standard_input(&self) -> bool {
        self.from.as_ref().is_some_and(Input::is_standard)
    }

    /// Reads the problem file, whose problems must have the `size` if one was given.
    fn read(&self, input: &Input, size: Option<usize>) -> Result<Vec<Problem>, Failure> {
        let batch = match self.diagonals {
            Some(count) => Problem::read_with_diagonals(input.open()?, count).map(|one| vec![one]),
            None => Problem::read_batch(input.open()?),
        };
        let batch = batch.map_err(|error| Failure::within(input, error))?;
        if let Some(asked) = size
            && let Some(found) = batch.iter().map(Problem::size).find(|&found| found != asked)
        {
            let reason = format!("the board has size {found}, but N is {asked}, so leave N out");
            return Err(Failure::within(input, reason));
        }
        Ok(batch)
    }
}

/// Applies `constraint` to each of the `squares` that were given with `flag`.
fn constrain(
    problem: Problem,
    flag: &str,
    squares: &[String],
    constraint: fn(Problem, usize, usize) -> Result<Problem, Error>,
) -> Result<Problem, Failure> {
    squares.iter().try_fold(problem, |problem, text| {
        Square::parse(text, problem.size())
            .and_then(|square| constraint(problem, square.row, square.column))
            .map_err(|error| Failure::within(format_args!("{flag} {}", text.escape_debug()), error))
    })
}

/// How to print boards.
#[derive(Debug, Args)]
pub struct FormatArgs {
    /// How to write each board
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(Format::ALL))]
    pub format: Format,
}

/// Parses the name of one of these formats.
pub fn one_of(formats: &[Format]) -> impl TypedValueParser<Value = Format> {
    let names = formats.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl FormatArgs {
    pub fn writer(&self) -> BoardWriter<Output> {
        BoardWriter::new(Output::new(), self.format).colored(has_colors(&io::stdout()))
    }
}

/// Where random choices come from.
#[derive(Debug, Args)]
pub struct SeedArgs {
    /// The same seed gives the same result. Without one, each run differs
    #[arg(long, value_name = "S", value_parser = whole_number::<u64>)]
    seed: Option<u64>,
}

impl SeedArgs {
    /// A seed that was not given is shown on a terminal, so that the run can be repeated.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(());
            if io::stderr().is_terminal() {
                say(format_args!("seed {seed}"));
            }
            seed
        })
    }
}
