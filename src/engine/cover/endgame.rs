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
//! Each node must still wait for its parent, which leaves most of a processor idle. So a search that
//! has grown is shared out between a few *strands*: depth-first searches that take turns, and whose
//! nodes overlap in time.

use itertools::izip;

use super::Outcome;
use super::grid::{Cell, Grid};
use crate::simd::{Job, Kernel, Simd};

/// The bit of a lane which says that its line has yet to get a queen.
const NEEDY: u16 = 1 << 15;

/// The most squares that a line may have: one for each other bit of its lane.
const MAX_COUNT: u32 = 15;

/// The most lanes in a position. A lane's index and the number of queens must each fit in a byte.
const MAX_LANES: usize = 255;

/// The lanes in a vector of 256 bits. Positions and masks are padded to whole vectors.
const LANES: usize = 16;

/// The number of strands. More keep a wide processor busier, and stray from the likeliest branch.
const STRANDS: usize = 4;

/// The first strand takes this many nodes alone, which is all that an easy solution needs.
const SOLO_NODES: u64 = 32;

/// A suspended search of a small position, which always branches on a line with fewest squares.
#[derive(Clone, Debug)]
pub(super) struct Endgame {
    squares: Packed,
    /// Between them, the strands hold every branch that is yet to be searched.
    strands: [Strand; STRANDS],
    /// The queens of the latest solution, as indices of squares.
    solution: Vec<u16>,
    /// How many queens have been tried.
    nodes: u64,
    /// About how many queens may be tried. A solution lifts this limit: if the endgame were dropped
    /// after that, the solution would be found again.
    max_nodes: Option<u64>,
}

/// The live squares of the position that the endgame starts from.
#[derive(Clone, Debug)]
struct Packed {
    /// The number of lanes in a position or a mask.
    width: usize,
    cells: Vec<Cell>,
    /// For each of `cells`, the mask of the bits that survive a queen there.
    spared: Vec<u16>,
    /// For each lane, the index in `cells` of the square that each bit stands for.
    bits: Vec<[u16; 16]>,
}

/// A depth-first search of some of the branches.
#[derive(Clone, Debug, Default)]
struct Strand {
    /// How many of the `frames` are in use. Each of those has a square left to try.
    height: usize,
    frames: Vec<Frame>,
    /// A position for each number of queens. The frames' depths rise, so no two frames share one.
    positions: Vec<u16>,
    /// The queens on the way to the latest node, as indices of squares. A frame's position has the
    /// first `depth` of them.
    queens: Vec<u16>,
}

/// The loop over the squares of one lane.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    /// The number of queens in the frame's position.
    depth: u8,
    lane: u8,
    /// The bits of the lane that are yet to be tried.
    untried: u16,
}

impl Endgame {
    /// Whether the grid's position can be packed.
    pub(super) fn fits(grid: &Grid) -> bool {
        grid.needy_lines()
            .enumerate()
            .all(|(at, line)| at < MAX_LANES && grid.count(line) <= MAX_COUNT)
    }

    /// Packs a position that fits. `lines` are its needy lines, with the best to branch on first.
    pub(super) fn new(grid: &Grid, lines: &[usize], max_nodes: u64) -> Self {
        let width = lines.len().next_multiple_of(LANES);
        let mut positions = vec![0; (lines.len() + 1) * width];
        let position = &mut positions[..width];
        let mut lanes = vec![None; grid.line_count()];
        // For each line, the mask of the bits that survive a queen on that line.
        let mut spared_by = vec![u16::MAX; grid.line_count() * width];
        for (lane, &line) in lines.iter().enumerate() {
            lanes[line] = Some(lane);
            position[lane] = NEEDY;
            spared_by[line * width + lane] = 0;
        }

        let cells = grid.live().to_vec();
        let mut bits = vec![[0; 16]; lines.len()];
        for (index, cell) in (0..).zip(&cells) {
            let [row, column, ..] = cell.lines();
            for lane in [lanes[row], lanes[column]].into_iter().flatten() {
                let bit = position[lane].trailing_ones();
                position[lane] |= 1 << bit;
                bits[lane][bit as usize] = index;
                for line in cell.lines() {
                    spared_by[line * width + lane] &= !(1 << bit);
                }
            }
        }

        let mut spared = Vec::with_capacity(cells.len() * width);
        let by_line = |line: usize| &spared_by[line * width..][..width];
        for cell in &cells {
            let [row, column, sum, difference] = cell.lines();
            let masks = izip!(by_line(row), by_line(column), by_line(sum), by_line(difference));
            spared.extend(masks.map(|(a, b, c, d)| a & b & c & d));
        }

        let mut frames = vec![Frame::default(); lines.len() + 1];
        frames[0].untried = position[0] & !NEEDY;
        let mut strands: [Strand; STRANDS] = Default::default();
        strands[0] = Strand { height: 1, frames, positions, queens: vec![0; lines.len()] };
        let squares = Packed { width, cells, spared, bits };
        Self { squares, strands, solution: Vec::new(), nodes: 0, max_nodes: Some(max_nodes) }
    }

    /// How many queens have been tried.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The queens of the solution that was just found, without those on the grid.
    pub(super) fn queens(&self) -> impl Iterator<Item = Cell> + '_ {
        self.solution.iter().map(|&queen| self.squares.cells[usize::from(queen)])
    }

    /// Runs to the next solution, or to the limit on nodes.
    pub(super) fn advance(&mut self) -> Outcome {
        Kernel::best().run(self)
    }

    /// The loop of [`Self::advance`]. The caller passes in the width, so that it can be a constant.
    #[inline(always)]
    fn search(&mut self, width: usize) -> Outcome {
        while self.max_nodes.is_none_or(|max_nodes| self.nodes < max_nodes) {
            if self.strands.iter().any(|strand| strand.height == 0) {
                if self.strands.iter().all(|strand| strand.height == 0) {
                    return Outcome::Exhausted;
                }
                if self.nodes >= SOLO_NODES {
                    self.share();
                }
            }
            for strand in &mut self.strands {
                if strand.height == 0 {
                    continue;
                }
                self.nodes += 1;
                if let Some(solution) = strand.step(&self.squares, width) {
                    solution.clone_into(&mut self.solution);
                    self.max_nodes = None;
                    return Outcome::Solution;
                }
            }
        }
        Outcome::OutOfWork
    }

    /// Gives an empty strand the bottom frame of a strand that has more than one.
    #[inline(never)]
    fn share(&mut self) {
        let Some(empty) = self.strands.iter().position(|strand| strand.height == 0) else { return };
        let Some(rich) = self.strands.iter().position(|strand| strand.height > 1) else { return };
        let [empty, rich] = self.strands.get_disjoint_mut([empty, rich]).expect("heights differ");
        let width = self.squares.width;
        empty.frames.resize(rich.frames.len(), Frame::default());
        empty.positions.resize(rich.positions.len(), 0);

        let frame = rich.frames[0];
        let position = usize::from(frame.depth) * width..usize::from(frame.depth + 1) * width;
        empty.frames[0] = frame;
        empty.positions[position.clone()].copy_from_slice(&rich.positions[position]);
        empty.queens.clone_from(&rich.queens);
        empty.height = 1;
        rich.frames.copy_within(1..rich.height, 0);
        rich.height -= 1;
    }
}

impl Strand {
    /// Tries the next square of the top frame, and returns all the queens if they are a solution.
    ///
    /// Which nodes are dead ends cannot be predicted, so the strand moves by arithmetic: every node
    /// writes a frame for its child, and the height decides whether that frame counts.
    #[inline(always)]
    fn step(&mut self, squares: &Packed, width: usize) -> Option<&[u16]> {
        let top = self.height - 1;
        let Frame { depth, lane, untried } = self.frames[top];
        // The remainder changes nothing, but spares a bounds check.
        let queen = squares.bits[usize::from(lane)][untried.trailing_zeros() as usize % 16];
        let others = untried & (untried - 1);
        self.frames[top].untried = others;
        // A frame is popped as soon as it has no square left to try.
        self.height = top + usize::from(others != 0);

        let spared = &squares.spared[usize::from(queen) * width..][..width];
        let both = &mut self.positions[usize::from(depth) * width..][..2 * width];
        let (position, child) = both.split_at_mut(width);
        self.queens[usize::from(depth)] = queen;
        let Some(lane) = place(position, spared, child) else {
            return Some(&self.queens[..=usize::from(depth)]);
        };
        let untried = child[usize::from(lane)] & !NEEDY;
        self.frames[self.height] = Frame { depth: depth + 1, lane, untried };
        self.height += usize::from(untried != 0);
        None
    }
}

/// The search is the same plain loop for every kernel. A kernel only lets the compiler use its
/// wider vectors, and its way of counting bits.
impl Job for &mut Endgame {
    type Output = Outcome;

    fn scalar(self) -> Outcome {
        self.search(self.squares.width)
    }

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Outcome {
        // With the width a constant, the loop over the lanes is unrolled. These widths take nearly
        // all the time on hard problems.
        match self.squares.width {
            32 => self.search(32),
            48 => self.search(48),
            64 => self.search(64),
            80 => self.search(80),
            96 => self.search(96),
            width => self.search(width),
        }
    }
}

/// Fills in `child`, and returns the first of its needy lanes that have the fewest squares.
#[inline(always)]
fn place(position: &[u16], spared: &[u16], child: &mut [u16]) -> Option<u8> {
    // A lane's key has the number of its bits in the high byte, and its index in the low byte. Keys
    // start from here and wrap, so that the lanes with no bits, which need no queen, come last.
    const NO_BITS: i16 = 0x7f00;
    let mut key = NO_BITS;
    let mut least = i16::MAX;
    for ((position, spared), child) in position.iter().zip(spared).zip(child) {
        *child = position & spared;
        least = least.min(key.wrapping_add((child.count_ones() as i16) << 8));
        key = key.wrapping_add(1);
    }
    (least < NO_BITS).then_some(least as u8)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::board::{Square, squares};
    use crate::{lazy, reference};

    #[test]
    fn every_kernel_finds_all_solutions_in_the_same_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut shared = 0;
        for n in 1..=10 {
            let all = iproduct!(0..n, 0..n).map(|(row, column)| Square { row, column });
            let open = all.filter(|square| square.column == 0 || rng.u8(..8) > 0).collect_vec();
            let is_open = |board: &Vec<usize>| squares(board).all(|queen| open.contains(&queen));
            let expected = reference::by_backtracking(n).filter(is_open).collect_vec();
            let lines = (0..n).collect_vec();
            let grid = lazy::finish(Grid::new(n, &lines, &lines, open));

            let search = |kernel: Kernel| {
                let needy = grid.needy_lines().collect_vec();
                let mut endgame = Endgame::new(&grid, &needy, u64::MAX);
                let mut found = Vec::new();
                while kernel.run(&mut endgame) == Outcome::Solution {
                    let queens = endgame.queens().map(|queen| grid.square(queen)).sorted();
                    found.push(queens.map(|queen| queen.column).collect_vec());
                }
                shared += usize::from(!endgame.strands[1].frames.is_empty());
                found
            };
            let found = Kernel::supported().into_iter().map(search).all_equal_value().unwrap();
            assert!(found.into_iter().sorted().eq(expected), "n = {n}");
        }
        assert!(shared > 0, "no search has used a second strand");
    }
}
