//! A sheet of chessboards, as SVG.
//!
//! An SVG file states its size in its first tag, but a stream's length is known only at its end.
//! So the first boards are held back. If they prove to be all, the sheet gets an exact size, which
//! every viewer understands. A longer sheet gets its height from a style at its end instead.

use std::io::{self, Write};

use super::pieces::Assembler;
use crate::board::{Diagonal, Square};
use crate::problem::Problem;

/// How many queens are held back at most: 2 MB, and enough for all solutions up to n = 12.
const MAX_HELD: usize = 1 << 18;
/// The most boards that stand side by side.
const MAX_ACROSS: usize = 8;
/// The side of a square in pixels, until that would make a board wider than [`MAX_TILE`].
const SQUARE: usize = 32;
const MAX_TILE: usize = 1024;
/// The space around each board, in pixels.
const MARGIN: usize = 16;

/// The pattern of the squares and the outline of a queen, for squares of side 1.
const DEFINITIONS: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<path d="M0 0h2v2H0z" fill="#f2dfbd"/><path d="M1 0h1v1H0v1h1z" fill="#b98c62"/>
</pattern>
<g id="queen" transform="scale(.01)" fill="#1f1b24">
<path d="M27 69 14 31 31 52 31 22 43 49 50 18 57 49 69 22 69 52 86 31 73 69z"/>
<circle cx="14" cy="29" r="5"/><circle cx="31" cy="20" r="5"/><circle cx="50" cy="16" r="5"/>
<circle cx="69" cy="20" r="5"/><circle cx="86" cy="29" r="5"/>
<rect x="27" y="72" width="46" height="5" rx="2"/><rect x="21" y="80" width="58" height="8" rx="3"/>
</g>
</defs>"##;

/// Readers of SVG 1.1 ignore a bare `href`, and would draw no queens.
const XLINK: &str = r#"xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// How the crosses on blocked squares and the lines along excluded diagonals are drawn.
const FORBIDDEN: &str =
    r##"fill="none" stroke="#a3201b" stroke-width=".09" stroke-linecap="round""##;

/// The state of a sheet that is being written.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// The boards that have been added but not drawn.
    held: Vec<Vec<usize>>,
    /// How many queens the held boards have. A board of size 0 counts as one.
    held_queens: usize,
    /// The layout is decided when the first tag is written. No board is held after that.
    layout: Option<Layout>,
}

impl Sheet {
    pub(super) fn add(
        &mut self,
        output: &mut impl Write,
        assembler: &mut Assembler,
        placement: &[usize],
    ) -> io::Result<()> {
        if let Some(layout) = &mut self.layout {
            return layout.draw(output, assembler, placement);
        }
        self.held.push(placement.to_vec());
        self.held_queens += placement.len().max(1);
        if self.held_queens > MAX_HELD {
            let mut layout = Layout::new(&self.held);
            begin(output, &format!(r#"width="{}""#, layout.width()))?;
            self.held.drain(..).try_for_each(|board| layout.draw(output, assembler, &board))?;
            self.layout = Some(layout);
        }
        Ok(())
    }

    pub(super) fn finish(
        self,
        output: &mut impl Write,
        assembler: &mut Assembler,
    ) -> io::Result<()> {
        if let Some(layout) = self.layout {
            writeln!(
                output,
                "<style>:root {{ height: {}px }}</style>",
                layout.height(layout.drawn)
            )?;
        } else {
            let mut layout = Layout::new(&self.held);
            begin(output, &layout.exact_size(self.held.len()))?;
            self.held.iter().try_for_each(|board| layout.draw(output, assembler, board))?;
        }
        writeln!(output, "</svg>")
    }
}

/// A sheet with one board, which has the constraints of `problem` on it.
pub(super) fn problem(output: &mut impl Write, problem: &Problem) -> io::Result<()> {
    let n = problem.size();
    let mut layout = Layout::of(1, n);
    begin(output, &layout.exact_size(1))?;
    layout.begin_board(output, n)?;
    problem.queens().try_for_each(|square| queen(output, square))?;
    writeln!(output, "<g {FORBIDDEN}>")?;
    for Square { row, column } in problem.blocked() {
        writeln!(output, r#"<path d="M{column}.25 {row}.25l.5 .5m0-.5l-.5 .5"/>"#)?;
    }
    for diagonal in problem.excluded() {
        let ([x1, y1], [x2, y2]) = ends(diagonal, n);
        writeln!(output, r#"<path d="M{x1} {y1}L{x2} {y2}"/>"#)?;
    }
    writeln!(output, "</g>\n</g>\n</svg>")
}

pub(super) fn queen(output: &mut impl Write, Square { row, column }: Square) -> io::Result<()> {
    writeln!(output, r##"<use xlink:href="#queen" x="{column}" y="{row}"/>"##)
}

/// The two points at which a diagonal meets the edge of a board of size `n`.
fn ends(diagonal: Diagonal, n: usize) -> ([usize; 2], [usize; 2]) {
    match diagonal {
        Diagonal::Sum(sum) => {
            let near = (sum + 1).saturating_sub(n);
            let far = (sum + 1).min(n);
            ([far, near], [near, far])
        }
        Diagonal::Difference(difference) => {
            let x = difference.min(0).unsigned_abs();
            let y = difference.max(0).unsigned_abs();
            ([x, y], [n - y, n - x])
        }
    }
}

fn begin(output: &mut impl Write, size: &str) -> io::Result<()> {
    writeln!(output, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" {XLINK}>"#)?;
    writeln!(output, "<title>Queens on a chessboard</title>\n{DEFINITIONS}")
}

/// Where the boards go: on square tiles of one size, in reading order.
#[derive(Debug)]
struct Layout {
    /// The side of a tile, in pixels.
    tile: usize,
    /// The number of tiles in a line.
    across: usize,
    /// The number of tiles that have been filled.
    drawn: usize,
}

impl Layout {
    fn new(boards: &[Vec<usize>]) -> Self {
        Self::of(boards.len(), boards.iter().map(Vec::len).max().unwrap_or(0))
    }

    /// A layout for this many boards: one line for a few, and otherwise a wide rectangle.
    fn of(boards: usize, largest: usize) -> Self {
        let across = (boards.isqrt() + 1).clamp(4, MAX_ACROSS).min(boards).max(1);
        Self { tile: (largest * SQUARE).min(MAX_TILE), across, drawn: 0 }
    }

    /// How far from the edge of the sheet the tile with this index starts.
    fn offset(&self, index: usize) -> usize {
        MARGIN + index * (self.tile + MARGIN)
    }

    fn width(&self) -> usize {
        self.offset(self.across)
    }

    fn height(&self, boards: usize) -> usize {
        self.offset(boards.div_ceil(self.across))
    }

    /// The attributes of a sheet that has this many boards in all.
    fn exact_size(&self, boards: usize) -> String {
        let width = self.width();
        let height = self.height(boards);
        format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#)
    }

    fn draw(
        &mut self,
        output: &mut impl Write,
        assembler: &mut Assembler,
        placement: &[usize],
    ) -> io::Result<()> {
        self.begin_board(output, placement.len())?;
        assembler.write(output, placement)
    }

    /// Draws a board with no queens on the next tile, and leaves its group open. A square there has
    /// side 1.
    fn begin_board(&mut self, output: &mut impl Write, n: usize) -> io::Result<()> {
        let x = self.offset(self.drawn % self.across);
        let y = self.offset(self.drawn / self.across);
        self.drawn += 1;
        let scale = self.tile as f64 / n.max(1) as f64;
        writeln!(output, r#"<g transform="translate({x} {y}) scale({scale})">"#)?;
        writeln!(
            output,
            r##"<rect width="{n}" height="{n}" fill="url(#squares)" stroke="#6b4a2f" stroke-width=".06"/>"##
        )
    }
}
