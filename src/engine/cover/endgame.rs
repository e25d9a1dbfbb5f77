//! The bottom of the search, where nearly all its nodes are, on a position packed into vectors.
//!
//! Every line that needs a queen gets a 16-bit *lane*: a flag, and a bit for each live square. So
//! a square has a bit in its row's lane, and another in its column's. For each square there is a
//! mask of all that a queen there would spare, and placing her is one AND over the lanes.
//!
//! ```text
//!                 row 0   row 1   row 2   column 0  ...
//! position        1 111   1 011   1 111   1 011
//! spared by her   0 000   1 101   1 010   0 000          her own lanes lose their flags
//! child           0 000   1 001   1 010   0 000          row 1 has one square left: go there
//! ```
//!
//! Nothing is undone, and no branch depends on a lane, so the compiler uses vector instructions.

use itertools::izip;

use super::grid::{Cell, Grid};

/// The bit of a lane which says that its line has yet to get a queen.
const NEEDY: u16 = 1 << 15;

/// The other bits of a lane stand for this many squares.
const MAX_COUNT: u32 = 15;

/// A lane's index must fit in a byte.
const MAX_LANES: usize = 256;

/// The lanes in the narrowest vector that processors have. Positions are padded to whole vectors.
const VECTOR: usize = 8;

/// A suspended search of a small position, which always branches on a line with fewest squares.
#[derive(Clone, Debug)]
pub(super) struct Endgame {
    /// The number of lanes in a position or a mask.
    width: usize,
    cells: Vec<Cell>,
    /// For each of `cells`, the mask of the bits that survive a queen there.
    spared: Vec<u16>,
    /// For each lane, the index in `cells` of the square that each bit stands for.
    bits: Vec<[u16; 16]>,
    /// The position at each frame, and one more below the last.
    positions: Vec<u16>,
    frames: Vec<Frame>,
    /// How many queens have been tried.
    pub(super) nodes: u64,
    /// How many may be tried. A solution lifts the limit, as giving up after that would repeat it.
    budget: u64,
}

/// The loop over the squares of one lane.
#[derive(Clone, Copy, Debug)]
struct Frame {
    lane: usize,
    untried: u16,
    /// The index in `cells` of the square that is being tried.
    queen: u16,
}

impl Endgame {
    /// Packs the grid's position, if it fits. `lines` are its needy lines, best to branch on first.
    pub(super) fn new(grid: &Grid, lines: &[usize], budget: u64) -> Option<Self> {
        if lines.len() > MAX_LANES || lines.iter().any(|&line| grid.count(line) > MAX_COUNT) {
            return None;
        }
        let width = lines.len().next_multiple_of(VECTOR);
        let mut positions = vec![0; (lines.len() + 1) * width];
        let mut lanes = vec![None; grid.line_count()];
        // For each line, the mask of the bits that survive a queen on it.
        let mut spared_by = vec![u16::MAX; grid.line_count() * width];
        for (lane, &line) in lines.iter().enumerate() {
            lanes[line] = Some(lane);
            positions[lane] = NEEDY;
            spared_by[line * width + lane] = 0;
        }

        let cells = grid.live().to_vec();
        let mut bits = vec![[0; 16]; lines.len()];
        for (index, cell) in (0..).zip(&cells) {
            let [row, column, ..] = cell.lines();
            for lane in [lanes[row], lanes[column]].into_iter().flatten() {
                let bit = positions[lane].trailing_ones();
                positions[lane] |= 1 << bit;
                bits[lane][bit as usize] = index;
                for line in cell.lines() {
                    spared_by[line * width + lane] &= !(1 << bit);
                }
            }
        }

        let mut spared = Vec::with_capacity(cells.len() * width);
        for cell in &cells {
            let ([a, b, c, d], by) = (cell.lines(), |line| &spared_by[line * width..][..width]);
            spared.extend(izip!(by(a), by(b), by(c), by(d)).map(|(a, b, c, d)| a & b & c & d));
        }
        let mut frames = Vec::with_capacity(lines.len());
        frames.push(Frame { lane: 0, untried: positions[0] & !NEEDY, queen: 0 });
        Some(Self { width, cells, spared, bits, positions, frames, nodes: 0, budget })
    }

    /// The queens that this search has placed.
    pub(super) fn queens(&self) -> impl Iterator<Item = Cell> + '_ {
        self.frames.iter().map(|frame| self.cells[usize::from(frame.queen)])
    }

    /// Runs to the next solution and says whether there was one, unless the budget runs out.
    pub(super) fn advance(&mut self) -> Option<bool> {
        // With the width a constant, the loop over the lanes is unrolled.
        match self.width {
            16 => self.run(16),
            24 => self.run(24),
            32 => self.run(32),
            40 => self.run(40),
            48 => self.run(48),
            56 => self.run(56),
            width => self.run(width),
        }
    }

    #[inline(always)]
    fn run(&mut self, width: usize) -> Option<bool> {
        while let Some(depth) = self.frames.len().checked_sub(1) {
            let frame = &mut self.frames[depth];
            if frame.untried == 0 {
                self.frames.pop();
                continue;
            }
            if self.nodes >= self.budget {
                return None;
            }
            self.nodes += 1;
            frame.queen = self.bits[frame.lane][frame.untried.trailing_zeros() as usize];
            frame.untried &= frame.untried - 1;

            let spared = &self.spared[usize::from(frame.queen) * width..][..width];
            let (position, child) =
                self.positions[depth * width..][..2 * width].split_at_mut(width);
            let Some(lane) = place(position, spared, child) else {
                self.budget = u64::MAX;
                return Some(true);
            };
            let untried = child[lane] & !NEEDY;
            if untried != 0 {
                self.frames.push(Frame { lane, untried, queen: 0 });
            }
        }
        Some(false)
    }
}

/// Fills in `child`, and returns the first of its needy lanes that have the fewest squares.
#[inline(always)]
fn place(position: &[u16], spared: &[u16], child: &mut [u16]) -> Option<usize> {
    // A lane's key has its number of bits in the high byte, and its index in the low one. Keys
    // start from here and wrap, so that the lanes with no bits, which need no queen, come last.
    const NO_BITS: i16 = 0x7f00;
    let (mut key, mut least) = (NO_BITS, i16::MAX);
    for ((position, spared), child) in position.iter().zip(spared).zip(child) {
        *child = position & spared;
        least = least.min(key.wrapping_add((child.count_ones() as i16) << 8));
        key = key.wrapping_add(1);
    }
    (least < NO_BITS).then_some(usize::from(least as u8))
}
