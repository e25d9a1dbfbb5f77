//! The bottom of the search, where nearly all its nodes are, on a position packed into vectors.
//!
//! Every line that needs a queen gets a 16-bit *lane*: a flag, and a bit for each live square. So
//! a square has a bit in its row's lane, and another in its column's. For each square there is a
//! mask of all that a queen there would spare, and placing her is one AND over the lanes.
//!
//! ```text
//!                 row 0   row 1   row 2   column 0  ...
//! position        1 111   1 011   1 111   1 011
//! spared by her   0 001   1 101   1 010   0 000          her own lanes lose their flags
//! child           0 001   1 001   1 010   0 000          row 1 has one square left: go there
//! ```
//!
//! She spares her own square in one lane. So a position with no flag left is a solution, and its
//! bits are the queens.
//!
//! Nothing is undone, and no branch depends on a lane, so the compiler uses vector instructions.
//! Each node must still wait for its parent, which leaves most of a processor idle. So a search that
//! has grown is shared out between two stacks, which take turns, and whose nodes overlap in time.

use std::iter::zip;

use itertools::izip;

use super::Outcome;
use super::grid::{Cell, Grid};
use crate::simd::{Job, Kernel, Simd};

/// The bit of a lane which says that its line has yet to get a queen.
const NEEDY: u16 = 1 << 15;

/// The most squares that a line may have: one for each other bit of its lane.
const MAX_COUNT: u32 = 15;

/// The most lanes in a position, as a lane's index must fit in a byte.
const MAX_LANES: usize = 256;

/// The lanes in a vector of 256 bits. Positions and masks are padded to whole vectors.
const LANES: usize = 16;

type Vector = [u16; LANES];

/// The number of stacks. More are no quicker, and stray further from the likeliest branch.
const STACKS: usize = 2;

/// The first stack takes this many nodes alone, which is all that most solutions need.
const SOLO_NODES: u64 = 256;

/// A suspended search of a small position, which always branches on a line with fewest squares.
#[derive(Clone, Debug)]
pub(super) struct Endgame {
    squares: Packed,
    /// Between them, the stacks hold every branch that is yet to be searched.
    stacks: [Stack; STACKS],
    /// The position of the latest node.
    latest: Vec<Vector>,
    /// How many queens have been tried.
    nodes: u64,
    /// About how many queens may be tried. A solution lifts this limit: if the endgame were dropped
    /// after that, the solution would be found again.
    max_nodes: Option<u64>,
}

/// The live squares of the position that the endgame starts from.
#[derive(Clone, Debug)]
struct Packed {
    /// The number of vectors in a position or a mask.
    width: usize,
    cells: Vec<Cell>,
    /// For each of `cells`, the mask of the bits that survive a queen there.
    spared: Vec<Vector>,
    /// For each lane, the index in `cells` of the square that each bit stands for.
    bits: Vec<[u16; 16]>,
}

/// The first `height` frames, each of which has a square left to try.
#[derive(Clone, Debug, Default)]
struct Stack {
    height: usize,
    frames: Vec<Frame>,
    /// The position of each frame.
    positions: Vec<Vector>,
}

/// The loop over the squares of one lane.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    lane: u16,
    /// The bits of the lane that are yet to be tried.
    untried: u16,
}

impl Endgame {
    /// Packs the grid's position, if it fits. `lines` are its needy lines, best to branch on first.
    pub(super) fn new(grid: &Grid, lines: &[usize], max_nodes: u64) -> Option<Self> {
        if lines.len() > MAX_LANES || lines.iter().any(|&line| grid.count(line) > MAX_COUNT) {
            return None;
        }
        let width = lines.len().div_ceil(LANES);
        let mut positions = vec![[0; LANES]; (lines.len() + 1) * width];
        let position = positions.as_flattened_mut();
        let mut lanes = vec![None; grid.line_count()];
        // For each line, the mask of the bits that survive a queen on that line.
        let mut spared_by = vec![[u16::MAX; LANES]; grid.line_count() * width];
        let mut clear = |line: usize, lane: usize, bits: u16| {
            spared_by[line * width + lane / LANES][lane % LANES] &= !bits;
        };
        for (lane, &line) in lines.iter().enumerate() {
            lanes[line] = Some(lane);
            position[lane] = NEEDY;
            clear(line, lane, u16::MAX);
        }

        let cells = grid.live().to_vec();
        let mut bits = vec![[0; 16]; lines.len()];
        // For each square, the lane and the bit that will stand for a queen there.
        let mut own_bits = vec![(0, 0); cells.len()];
        for (index, cell) in (0..).zip(&cells) {
            let [row, column, ..] = cell.lines();
            for lane in [lanes[row], lanes[column]].into_iter().flatten() {
                let bit = position[lane].trailing_ones();
                position[lane] |= 1 << bit;
                bits[lane][bit as usize] = index;
                own_bits[usize::from(index)] = (lane, bit);
                for line in cell.lines() {
                    clear(line, lane, 1 << bit);
                }
            }
        }

        let mut spared = vec![[0; LANES]; cells.len() * width];
        for (cell, mask, (own_lane, own_bit)) in izip!(&cells, spared.chunks_mut(width), own_bits) {
            let mask = mask.as_flattened_mut();
            let by_line = |line: usize| spared_by[line * width..][..width].as_flattened();
            let [a, b, c, d] = cell.lines();
            for (lane, a, b, c, d) in
                izip!(&mut *mask, by_line(a), by_line(b), by_line(c), by_line(d))
            {
                *lane = a & b & c & d;
            }
            mask[own_lane] |= 1 << own_bit;
        }

        let mut frames = vec![Frame::default(); lines.len() + 1];
        frames[0].untried = position[0] & !NEEDY;
        let mut stacks: [Stack; STACKS] = Default::default();
        stacks[0] = Stack { height: 1, frames, positions };
        let squares = Packed { width, cells, spared, bits };
        let latest = vec![[0; LANES]; width];
        Some(Self { squares, stacks, latest, nodes: 0, max_nodes: Some(max_nodes) })
    }

    /// How many queens have been tried.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The queens of the solution that was just found, without those on the grid.
    pub(super) fn queens(&self) -> impl Iterator<Item = Cell> + '_ {
        let lanes = zip(self.latest.as_flattened(), &self.squares.bits);
        lanes.filter(|&(&lane, _)| lane != 0).map(|(lane, bits)| {
            self.squares.cells[usize::from(bits[lane.trailing_zeros() as usize])]
        })
    }

    /// Runs to the next solution, or to the limit on nodes.
    pub(super) fn advance(&mut self) -> Outcome {
        Kernel::best().run(self)
    }

    /// The loop of [`Self::advance`]. The caller passes in the width, so that it can be a constant.
    #[inline(always)]
    fn search(&mut self, width: usize) -> Outcome {
        while self.max_nodes.is_none_or(|max_nodes| self.nodes < max_nodes) {
            if self.stacks.iter().any(|stack| stack.height == 0) {
                if self.stacks.iter().all(|stack| stack.height == 0) {
                    return Outcome::Exhausted;
                }
                if self.nodes >= SOLO_NODES {
                    self.share();
                }
            }
            for stack in &mut self.stacks {
                if stack.height == 0 {
                    continue;
                }
                self.nodes += 1;
                if stack.step(&self.squares, &mut self.latest[..width]) {
                    self.max_nodes = None;
                    return Outcome::Solution;
                }
            }
        }
        Outcome::OutOfWork
    }

    /// Gives an empty stack the bottom frame of a stack that has more than one.
    #[inline(never)]
    fn share(&mut self) {
        let empty = self.stacks.iter().position(|stack| stack.height == 0);
        let rich = self.stacks.iter().position(|stack| stack.height > 1);
        let (Some(empty), Some(rich)) = (empty, rich) else { return };
        let [empty, rich] = self.stacks.get_disjoint_mut([empty, rich]).expect("heights differ");
        let width = self.squares.width;
        empty.frames.resize(rich.frames.len(), Frame::default());
        empty.positions.resize(rich.positions.len(), [0; LANES]);

        empty.frames[0] = rich.frames[0];
        empty.positions[..width].copy_from_slice(&rich.positions[..width]);
        empty.height = 1;
        rich.frames.copy_within(1..rich.height, 0);
        rich.positions.copy_within(width..rich.height * width, 0);
        rich.height -= 1;
    }
}

impl Stack {
    /// Tries the next square of the top frame, which gives the new `position`. Says whether that
    /// position is a solution.
    ///
    /// Which nodes are dead ends cannot be predicted, so the stack moves by arithmetic: every node
    /// writes a frame for its child, and the height decides whether that frame counts.
    #[inline(always)]
    fn step(&mut self, squares: &Packed, position: &mut [Vector]) -> bool {
        let width = position.len();
        let parent = self.height - 1;
        let Frame { lane, untried } = self.frames[parent];
        let queen = squares.bits[usize::from(lane)][untried.trailing_zeros() as usize];
        let others = untried & (untried - 1);
        self.frames[parent].untried = others;

        // The child of a frame's last square takes the place of that frame.
        let child = parent + usize::from(others != 0);
        let spared = &squares.spared[usize::from(queen) * width..][..width];
        let before = &self.positions[parent * width..][..width];
        let lane = place(before.as_flattened(), spared.as_flattened(), position.as_flattened_mut());
        self.positions[child * width..][..width].copy_from_slice(position);

        let bits = position.as_flattened()[usize::from(lane)];
        if bits & NEEDY == 0 {
            self.height = child;
            return true;
        }
        let untried = bits & !NEEDY;
        self.frames[child] = Frame { lane: lane.into(), untried };
        self.height = child + usize::from(untried != 0);
        false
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
        // With the width a constant, the loop over the lanes is unrolled.
        match self.squares.width {
            1 => self.search(1),
            2 => self.search(2),
            3 => self.search(3),
            4 => self.search(4),
            width => self.search(width),
        }
    }
}

/// Fills in `child`, and returns the first of its needy lanes that have the fewest squares. If no lane
/// is needy, it returns some other lane.
#[inline(always)]
fn place(position: &[u16], spared: &[u16], child: &mut [u16]) -> u8 {
    // A lane's key has the lane's flag as its sign, the number of its bits in the rest of the high
    // byte, and its index in the low byte.
    let mut least = i16::MAX;
    let mut index = 0_u16;
    for ((position, spared), child) in position.iter().zip(spared).zip(child) {
        *child = position & spared;
        let key = (*child & NEEDY) | ((child.count_ones() as u16) << 8) | index;
        least = least.min(key as i16);
        index = index.wrapping_add(1);
    }
    least as u8
}
