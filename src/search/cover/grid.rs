//! The squares that can still take a queen, indexed by the lines that cross them.

use std::ops::Range;

use crate::board::Square;

/// A square's index among those of a [`Grid`].
pub(super) type SquareId = u32;
/// A line's index among those of a [`Grid`].
pub(super) type LineId = u32;

/// Added to the count of a line that can do without a queen, and of one that has got its queen.
const SATISFIED: u32 = 1 << 30;

/// A set of squares that shrinks as queens are placed, and grows back as they are lifted.
///
/// Only the lines that matter are numbered, so memory is linear in the number of squares.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    squares: Vec<Square>,
    /// The row, column, sum and difference through each square.
    lines_of: Vec<[LineId; 4]>,
    /// The lines of each direction, in the order of `lines_of`.
    directions: [Range<usize>; 4],
    /// The squares of line l are `members[starts[l]..starts[l + 1]]`.
    members: Vec<SquareId>,
    starts: Vec<u32>,
    /// Whether each square can still take a queen.
    live: Vec<bool>,
    /// The number of live squares on each line, plus [`SATISFIED`] unless it needs a queen.
    counts: Vec<u32>,
    /// Its first `removed` entries are the squares that are not live, oldest first.
    trail: Vec<SquareId>,
    removed: usize,
    queens: Vec<SquareId>,
    /// Every line that needs a queen and has at most one live square is among the first `urgent`.
    agenda: Vec<LineId>,
    urgent: usize,
}

/// A state of a [`Grid`] to return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    removed: usize,
    queens: usize,
}

impl Grid {
    /// Each of `rows` and `columns` needs a queen on one of `squares`, on a board of this size.
    pub(super) fn new(
        size: usize,
        rows: &[usize],
        columns: &[usize],
        squares: Vec<Square>,
    ) -> Self {
        let mut lines_of = vec![[0; 4]; squares.len()];
        let mut counts = Vec::new();
        let needy = [rows, columns, &[], &[]];
        let directions = std::array::from_fn(|direction| {
            let first = counts.len();
            // One more than the id of each line of this direction, or 0 until it is met.
            let mut ids: Vec<LineId> = vec![0; 2 * size];
            for &line in needy[direction] {
                counts.push(0);
                ids[line] = counts.len() as LineId;
            }
            for (&Square { row, column }, lines) in squares.iter().zip(&mut lines_of) {
                let id = &mut ids[[row, column, row + column, size + row - column][direction]];
                if *id == 0 {
                    counts.push(SATISFIED);
                    *id = counts.len() as LineId;
                }
                lines[direction] = *id - 1;
                counts[*id as usize - 1] += 1;
            }
            first..counts.len()
        });

        // Each line's slice is filled from its end, which leaves `starts` at its start.
        let mut end = 0;
        let mut starts: Vec<u32> = (counts.iter().chain(&[0]))
            .map(|count| {
                end += count % SATISFIED;
                end
            })
            .collect();
        let mut members = vec![0; 4 * squares.len()];
        for (square, lines) in lines_of.iter().enumerate().rev() {
            for &line in lines {
                starts[line as usize] -= 1;
                members[starts[line as usize] as usize] = square as SquareId;
            }
        }

        let mut agenda: Vec<_> =
            (0..).zip(&counts).filter(|&(_, &count)| count <= 1).map(|(line, _)| line).collect();
        let urgent = agenda.len();
        // A line is listed when it falls to one square, and again when it falls to none.
        agenda.resize(2 * directions[1].end + 1, 0);
        Self {
            live: vec![true; squares.len()],
            trail: vec![0; squares.len() + 1],
            removed: 0,
            queens: Vec::with_capacity(rows.len()),
            squares,
            lines_of,
            directions,
            members,
            starts,
            counts,
            agenda,
            urgent,
        }
    }

    /// The queens that have been placed.
    pub(super) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.queens.iter().map(|&queen| self.squares[queen as usize])
    }

    /// The ids of the rows, the columns, the sums and the differences.
    pub(super) fn directions(&self) -> &[Range<usize>; 4] {
        &self.directions
    }

    /// Whether `line` is a row or column that has yet to get its queen.
    pub(super) fn needs_queen(&self, line: usize) -> bool {
        self.counts[line] < SATISFIED
    }

    /// The number of live squares on `line`.
    pub(super) fn count(&self, line: usize) -> u32 {
        self.counts[line] % SATISFIED
    }

    /// The live squares of `line`, in the order in which they were given.
    pub(super) fn live_on(&self, line: usize) -> impl Iterator<Item = SquareId> + '_ {
        self.members[self.span(line)].iter().copied().filter(|&square| self.live[square as usize])
    }

    /// Every square, with whether it is live and its four lines.
    pub(super) fn all_squares(&self) -> impl Iterator<Item = (bool, [LineId; 4])> + '_ {
        self.live.iter().copied().zip(self.lines_of.iter().copied())
    }

    pub(super) fn lines_of(&self, square: SquareId) -> [LineId; 4] {
        self.lines_of[square as usize]
    }

    pub(super) fn live_count(&self) -> usize {
        self.squares.len() - self.removed
    }

    /// Puts a queen on a live square, and removes all that she attacks.
    pub(super) fn place(&mut self, queen: SquareId) {
        self.queens.push(queen);
        let mut removed = self.removed;
        for line in self.lines_of(queen) {
            self.counts[line as usize] += SATISFIED;
            for &square in &self.members[self.span(line as usize)] {
                // Writing first and counting after spares a branch that cannot be predicted.
                self.trail[removed] = square;
                removed += usize::from(std::mem::take(&mut self.live[square as usize]));
            }
        }
        self.uncount(removed);
    }

    /// Rules out a live square.
    pub(super) fn remove(&mut self, square: SquareId) {
        self.live[square as usize] = false;
        self.trail[self.removed] = square;
        self.uncount(self.removed + 1);
    }

    /// Places queens for as long as some line has only one square left for the queen it needs.
    /// The error is a line that has none.
    pub(super) fn place_forced(&mut self) -> Result<(), usize> {
        let mut next = 0;
        while next < self.urgent {
            let line = self.agenda[next] as usize;
            next += 1;
            if self.needs_queen(line) {
                let square = self.live_on(line).next().ok_or(line)?;
                self.place(square);
            }
        }
        self.urgent = 0;
        Ok(())
    }

    /// The present state, in which no queen may be forced.
    pub(super) fn mark(&self) -> Mark {
        Mark { removed: self.removed, queens: self.queens.len() }
    }

    /// Undoes all that was placed and removed since `mark`.
    pub(super) fn undo(&mut self, mark: Mark) {
        for &square in &self.trail[mark.removed..self.removed] {
            self.live[square as usize] = true;
            for line in self.lines_of[square as usize] {
                self.counts[line as usize] += 1;
            }
        }
        for queen in self.queens.drain(mark.queens..) {
            for line in self.lines_of[queen as usize] {
                self.counts[line as usize] -= SATISFIED;
            }
        }
        self.removed = mark.removed;
        self.urgent = 0;
    }

    /// Takes the squares that have joined the trail, up to `end`, off their lines' counts.
    fn uncount(&mut self, end: usize) {
        let mut urgent = self.urgent;
        for &square in &self.trail[self.removed..end] {
            let [row, column, sum, difference] = self.lines_of[square as usize];
            for line in [row, column] {
                let count = &mut self.counts[line as usize];
                *count -= 1;
                self.agenda[urgent] = line;
                urgent += usize::from(*count <= 1);
            }
            self.counts[sum as usize] -= 1;
            self.counts[difference as usize] -= 1;
        }
        (self.removed, self.urgent) = (end, urgent);
    }

    fn span(&self, line: usize) -> Range<usize> {
        self.starts[line] as usize..self.starts[line + 1] as usize
    }
}
