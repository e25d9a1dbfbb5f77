//! The ways in which a board can be written.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// The largest size of a board whose every square is drawn or read: 10⁸ squares.
pub(super) const MAX_PICTURE_SIZE: usize = 10_000;

/// A way to write boards, for [`Board::render`](crate::Board::render) and
/// [`BoardWriter`](crate::BoardWriter). All but SVG can be read back.
/// [`Problem::render`](crate::Problem::render) takes those that can show a partial board.
///
/// A format displays as its name in lower case, and parses from that name in either case.
///
/// ```
/// use queens::Format;
///
/// assert_eq!("fen".parse::<Format>()?, Format::Fen);
/// assert_eq!(Format::Jsonl.to_string(), "jsonl");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows such as `.Q..`, with a blank line between boards.
    #[default]
    Grid,
    /// Rows such as `· ♛ · ·`, with a blank line between boards.
    Unicode,
    /// One placement a line: `1 3 0 2`.
    List,
    /// One array of all boards, in LeetCode's shape: `[[".Q..","...Q","Q...","..Q."]]`.
    Json,
    /// One placement a line, as a JSON array: `[1,3,0,2]`. A problem is one line with an object.
    Jsonl,
    /// One placement a line, with no header: `1,3,0,2`.
    Csv,
    /// One board a line, as the first field of Forsyth–Edwards Notation: `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// One board a line, as chess squares: `b4 d3 a2 c1`. The file after `z` is `aa`.
    Algebraic,
    /// One picture of all boards, which needs no font.
    Svg,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Unicode,
        Self::List,
        Self::Json,
        Self::Jsonl,
        Self::Csv,
        Self::Fen,
        Self::Algebraic,
        Self::Svg,
    ];

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Unicode => "unicode",
            Self::List => "list",
            Self::Json => "json",
            Self::Jsonl => "jsonl",
            Self::Csv => "csv",
            Self::Fen => "fen",
            Self::Algebraic => "algebraic",
            Self::Svg => "svg",
        }
    }

    /// Checks that a board of size `n` can be written in this format, before it is searched for.
    ///
    /// ```
    /// use queens::Format;
    ///
    /// assert!(Format::List.check_size(1_000_000).is_ok());
    /// assert!(Format::Grid.check_size(1_000_000).is_err());
    /// ```
    ///
    /// # Errors
    /// If the format draws every square (grid, Unicode, JSON and SVG do), and there are more
    /// than 10⁸ of them.
    #[inline]
    pub fn check_size(self, n: usize) -> Result<(), Error> {
        let is_picture = matches!(self, Self::Grid | Self::Unicode | Self::Json | Self::Svg);
        if is_picture && n > MAX_PICTURE_SIZE {
            return Err(Error::PictureTooLarge { size: n, limit: MAX_PICTURE_SIZE });
        }
        Ok(())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let format = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        format.copied().ok_or_else(|| Error::UnknownName {
            name: name.to_owned(),
            expected: "grid, unicode, list, json, jsonl, csv, fen, algebraic or svg",
        })
    }
}

/// A way to write boards that cannot be told from the others, and so is declared to a
/// [`BoardReader`](crate::BoardReader::with_form).
///
/// In each of these, every number outside a comment is data, and words mean nothing. A line with
/// four queens or more is a board. Shorter lines add up, until a line that has no number. A board
/// counts from 1 if it has n and no 0.
///
/// ```
/// use queens::{BoardReader, Form};
///
/// let verdict = BoardReader::with_form(&b"2413"[..], Form::Digits).next().unwrap()?;
/// assert_eq!(verdict.board?.columns(), [1, 3, 0, 2]);
/// # Ok::<(), queens::Error>(())
/// ```
#[cfg(feature = "read")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Each number is the column of the next row's queen: `1 3 0 2`, or one number a line.
    Columns,
    /// Each two numbers are a row and a column: `0,1 1,3 2,0 3,2`, or one pair a line.
    Pairs,
    /// Each digit is the column of the next row's queen: `1302` or `2413`.
    Digits,
}
