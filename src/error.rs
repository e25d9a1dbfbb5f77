//! The one error type of the crate.

use std::{fmt, io};
#[cfg(feature = "counter")]
use std::{ops::RangeInclusive, path::PathBuf};

#[cfg(feature = "counter")]
use itertools::Itertools;

use crate::board::{Diagonal, Line, MAX_SIZE, Square};
#[cfg(feature = "counter")]
use crate::engine::Method;

/// What is wrong with an input, and where.
///
/// ```
/// let error = queens::Board::try_from(vec![1, 3, 1, 2]).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "the queens on (0, 1) and (2, 1) attack each other along column 1",
/// );
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger than [`MAX_SIZE`].
    #[non_exhaustive]
    TooLarge {
        /// The size that was asked for.
        size: usize,
    },
    /// A prefix has more queens than the board has rows.
    #[non_exhaustive]
    PrefixTooLong {
        /// The number of queens in the prefix.
        length: usize,
        /// The size of the board.
        size: usize,
    },
    /// A placement does not have one queen for each row of the problem.
    #[non_exhaustive]
    WrongLength {
        /// The number of queens in the placement.
        length: usize,
        /// The size of the board.
        size: usize,
    },
    /// A square lies outside the board.
    #[non_exhaustive]
    OffBoard {
        /// The square.
        square: Square,
        /// The size of the board.
        size: usize,
    },
    /// A diagonal does not cross the board.
    #[non_exhaustive]
    DiagonalOffBoard {
        /// The diagonal.
        diagonal: Diagonal,
        /// The size of the board.
        size: usize,
    },
    /// Two queens attack each other.
    #[non_exhaustive]
    Attack {
        /// The queen that came first.
        first: Square,
        /// The queen that came second.
        second: Square,
        /// The line that they share.
        line: Line,
    },
    /// A queen stands on a blocked square.
    #[non_exhaustive]
    Blocked {
        /// The queen's square.
        square: Square,
    },
    /// A queen stands on an excluded diagonal.
    #[non_exhaustive]
    Excluded {
        /// The queen's square.
        square: Square,
        /// The diagonal.
        diagonal: Diagonal,
    },
    /// A placement lacks one of the problem's given queens.
    #[non_exhaustive]
    MissingQueen {
        /// The given queen.
        given: Square,
        /// The placement's queen in the same row.
        found: Square,
    },
    /// The empty board is too large to count.
    #[non_exhaustive]
    CountTooLarge {
        /// The size that was asked for.
        size: usize,
        /// The largest size that can be counted.
        limit: usize,
    },
    /// A count of symmetry classes was asked of a problem with constraints, which break the symmetry.
    #[cfg(feature = "counter")]
    Asymmetric,
    /// A counting method cannot do the problem.
    #[cfg(feature = "counter")]
    #[non_exhaustive]
    WrongMethod {
        /// Its name.
        method: &'static str,
        /// What it can count.
        needs: &'static str,
    },
    /// The threads for a count could not be started.
    #[cfg(feature = "counter")]
    #[non_exhaustive]
    Threads {
        /// How many were asked for.
        threads: usize,
        /// What went wrong.
        reason: String,
        /// What the system reported, if it was asked.
        source: Option<io::Error>,
    },
    /// A count or a search was cancelled before it had finished.
    Cancelled,
    /// A board of this size has no solution, and so no puzzle.
    #[non_exhaustive]
    NoPuzzle {
        /// The size that was asked for.
        size: usize,
    },
    /// The board is too large to make a puzzle for.
    #[non_exhaustive]
    PuzzleTooLarge {
        /// The size that was asked for.
        size: usize,
        /// The largest size of a puzzle.
        limit: usize,
    },
    /// A board that was read has no queen in one of its rows.
    #[non_exhaustive]
    EmptyRow {
        /// The first such row.
        row: usize,
    },
    /// A text is not a board or a problem, has two readings, or runs past a limit.
    #[non_exhaustive]
    Unreadable {
        /// The line of the text, from 1.
        line: u64,
        /// The character in that line, from 1.
        column: u64,
        /// What was expected there, and what was found.
        reason: String,
    },
    /// A word is not the name of a square, a format, a method or a shard.
    #[non_exhaustive]
    UnknownName {
        /// The word.
        name: String,
        /// What it should have been.
        expected: &'static str,
    },
    /// More diagonals were asked for than a problem file lists.
    #[non_exhaustive]
    TooFewDiagonals {
        /// How many were asked for.
        wanted: usize,
        /// How many there are.
        listed: usize,
    },
    /// The board is too large for a format that draws every square.
    #[non_exhaustive]
    PictureTooLarge {
        /// The size of the board.
        size: usize,
        /// The largest size that can be drawn.
        limit: usize,
    },
    /// A format has no way to write a problem.
    #[non_exhaustive]
    Inexpressible {
        /// The name of the format.
        format: &'static str,
        /// What it cannot show.
        what: &'static str,
    },
    /// There is no such shard.
    #[cfg(feature = "counter")]
    #[non_exhaustive]
    NoSuchShard {
        /// The shard that was asked for.
        index: u64,
        /// The number of shards.
        shards: u64,
        /// The greatest number of shards.
        limit: u64,
    },
    /// Shards belong to different counts, or give different results for the same one.
    #[cfg(feature = "counter")]
    #[non_exhaustive]
    ShardsDisagree {
        /// What differs.
        reason: String,
        /// The methods of the first shard and of the refused one, if those are what differs.
        methods: Option<[Method; 2]>,
    },
    /// There are no shards to merge.
    #[cfg(feature = "counter")]
    NoShards,
    /// A total needs more shards.
    #[cfg(feature = "counter")]
    #[non_exhaustive]
    MissingShards {
        /// The indices of those that are missing, in rising order.
        missing: Vec<RangeInclusive<u64>>,
        /// The number of shards in all.
        shards: u64,
    },
    /// A journal cannot be read, written or used for this count.
    #[cfg(feature = "counter")]
    #[non_exhaustive]
    Journal {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
        /// What the system reported, if the file could not be read or written.
        source: Option<io::Error>,
    },
    /// Reading or writing failed.
    #[non_exhaustive]
    Io {
        /// What the reader or writer reported.
        error: io::Error,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { size } => {
                write!(f, "a board of size {size} is past the limit of {MAX_SIZE}")
            }
            Self::PrefixTooLong { length, size } => {
                write!(f, "a prefix of length {length} is too long for the {size}×{size} board")
            }
            Self::WrongLength { length, size } => {
                write!(f, "a placement of length {length} does not fit the {size}×{size} board")
            }
            Self::OffBoard { square, size } => {
                write!(f, "square {square} is off the {size}×{size} board")
            }
            Self::DiagonalOffBoard { diagonal, size } => {
                write!(f, "{diagonal} is off the {size}×{size} board")
            }
            Self::Attack { first, second, line } => {
                write!(f, "the queens on {first} and {second} attack each other along {line}")
            }
            Self::Blocked { square } => write!(f, "square {square} holds a queen, but is blocked"),
            Self::Excluded { square, diagonal } => {
                write!(f, "square {square} holds a queen, but {diagonal} is excluded")
            }
            Self::MissingQueen { given, found } => {
                write!(f, "the placement has a queen on {found}, but the given one is on {given}")
            }
            Self::CountTooLarge { size, limit } => write!(
                f,
                "the empty {size}×{size} board is too large to count: the limit is {limit}, so choose a smaller size"
            ),
            #[cfg(feature = "counter")]
            Self::Asymmetric => f.write_str(
                "constraints break the symmetry, so only an empty board has its classes counted",
            ),
            #[cfg(feature = "counter")]
            Self::WrongMethod { method, needs } => {
                write!(f, "the method {method} needs {needs}, so choose another or name none")
            }
            #[cfg(feature = "counter")]
            Self::Threads { threads, reason, .. } => {
                write!(f, "cannot count on {threads} threads: {reason}")
            }
            Self::Cancelled => f.write_str("the work was cancelled"),
            Self::NoPuzzle { size } => {
                write!(f, "the {size}×{size} board has no solution, and so no puzzle")
            }
            Self::PuzzleTooLarge { size, limit } => {
                write!(f, "a puzzle of size {size} is past the limit of {limit}")
            }
            Self::EmptyRow { row } => write!(f, "row {row} has no queen"),
            Self::Unreadable { line, column, reason } => {
                write!(f, "line {line}, column {column}: {reason}")
            }
            Self::UnknownName { name, expected } => {
                write!(f, "expected {expected}, found {name:?}")
            }
            Self::TooFewDiagonals { wanted, listed } => {
                write!(
                    f,
                    "the problem lists {listed} diagonals, so its first {wanted} cannot be taken"
                )
            }
            Self::PictureTooLarge { size, limit } => write!(
                f,
                "a picture of the {size}×{size} board is past the limit of {limit}×{limit} squares, so use the list format"
            ),
            Self::Inexpressible { format, what } => {
                write!(f, "the {format} format cannot show {what}")
            }
            #[cfg(feature = "counter")]
            Self::NoSuchShard { index, shards, limit } => write!(
                f,
                "there is no shard {index}/{shards}: in I/K, K is from 1 to {limit}, and I from 0 to K - 1"
            ),
            #[cfg(feature = "counter")]
            Self::ShardsDisagree { reason, .. } => f.write_str(reason),
            #[cfg(feature = "counter")]
            Self::NoShards => f.write_str("there are no shards to merge"),
            #[cfg(feature = "counter")]
            Self::MissingShards { missing, shards } => {
                let count: u64 = missing.iter().map(|run| run.end() - run.start() + 1).sum();
                // The list comes last, in the form that `sbatch --array` takes.
                let list =
                    missing.iter().format_with(",", |run, f| match (run.start(), run.end()) {
                        (first, last) if first == last => f(first),
                        (first, last) => f(&format_args!("{first}-{last}")),
                    });
                write!(f, "missing {count} of {shards} shards: {list}")
            }
            #[cfg(feature = "counter")]
            Self::Journal { path, reason, .. } => write!(f, "journal {}: {reason}", path.display()),
            Self::Io { error } => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io { error } => Some(error),
            #[cfg(feature = "counter")]
            Self::Threads { source: Some(error), .. }
            | Self::Journal { source: Some(error), .. } => Some(error),
            _ => None,
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io { error }
    }
}
