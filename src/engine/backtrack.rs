//! Row-by-row backtracking on a board whose rows fit a vector lane.

use fastrand::Rng;

use crate::board::Square;
use crate::kernel::{Backtracker, Kernel, MAX_WIDTH, Node, Path, Row};
use crate::problem::{OpenSquares, Problem};

/// How many random descents estimate a subtree. More are closer, and delay each small count.
const DESCENTS: u32 = 32;

/// The open rows of a problem of size [`MAX_WIDTH`] at most, with all its constraints folded in.
#[derive(Clone, Debug)]
pub(crate) struct RowMasks {
    /// For each open row, its number and its allowed squares.
    numbers: [u8; MAX_WIDTH],
    allowed: [u32; MAX_WIDTH],
    len: usize,
    /// The columns that have no given queen.
    vacant: u32,
}

impl RowMasks {
    #[inline]
    pub(crate) fn new(problem: &Problem) -> Self {
        const NUMBERS: [u8; MAX_WIDTH] = {
            let (mut numbers, mut row) = ([0; MAX_WIDTH], 0);
            while row < MAX_WIDTH {
                numbers[row] = row as u8;
                row += 1;
            }
            numbers
        };
        if problem.is_constrained() {
            return Self::constrained(&OpenSquares::new(problem));
        }
        let vacant = ((1_u64 << problem.size()) - 1) as u32;
        Self { numbers: NUMBERS, allowed: [vacant; MAX_WIDTH], len: problem.size(), vacant }
    }

    fn constrained(open: &OpenSquares) -> Self {
        let vacant = open.columns.iter().map(|column| 1 << column).sum();
        let mut masks = Self { numbers: [0; _], allowed: [0; _], len: open.rows.len(), vacant };
        for (depth, &row) in open.rows.iter().enumerate() {
            masks.numbers[depth] = row as u8;
            masks.allowed[depth] =
                open.squares_in_row(row).map(|Square { column, .. }| 1 << column).sum();
        }
        masks
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn at(&self, depth: usize) -> Row {
        Row { number: self.numbers[depth].into(), allowed: self.allowed[depth] }
    }
}

/// Searches the subtrees below prefixes that leave a row open, and whose queens are safe.
#[derive(Clone)]
pub(super) struct Backtrack {
    rows: Vec<Row>,
    root: Node,
    kernel: Backtracker,
}

impl Backtrack {
    pub(super) fn new(problem: &Problem, kernel: Kernel) -> Self {
        let masks = RowMasks::new(problem);
        let root = Node { vacant: masks.vacant, untried: masks.allowed[0], ..Node::default() };
        let rows = (0..masks.len).map(|depth| masks.at(depth)).collect();
        Self { rows, root, kernel: Backtracker::new(kernel) }
    }

    /// The number of solutions. It may stop at any number from `enough` on.
    pub(super) fn count(&mut self, prefix: &[usize], enough: u64) -> u64 {
        let node = self.node(prefix);
        self.kernel.count(&self.rows[prefix.len()..], node, enough)
    }

    /// The number of solutions of an empty board, by half of its first row.
    pub(super) fn count_by_mirror(&mut self) -> u64 {
        let n = self.rows.len() as u32;
        if n == 0 {
            return 1;
        }
        // Mirroring swaps the left and the right columns. A middle column is its own image.
        let [left, middle] = [(1 << (n / 2)) - 1, (n % 2) << (n / 2)]
            .map(|untried| self.kernel.count(&self.rows, Node { untried, ..self.root }, u64::MAX));
        2 * left + middle
    }

    /// Replaces `paths` with the solutions, in order. Returns what the columns of each add up to.
    pub(super) fn list(&mut self, prefix: &[usize], paths: &mut Vec<Path>) -> usize {
        let node = self.node(prefix);
        self.kernel.list(&self.rows[prefix.len()..], node, paths);
        (0..MAX_WIDTH).filter(|column| node.vacant >> column & 1 == 1).sum()
    }

    /// The nodes searched since the last call.
    pub(super) fn take_work(&mut self) -> u64 {
        self.kernel.take_work()
    }

    /// Knuth's estimate of the nodes of the textbook search: follow random paths, and suppose that
    /// every node of a row has as many children as the one on the path.
    pub(super) fn estimate(&self, prefix: &[usize]) -> f64 {
        let (top, mut rng, mut nodes) = (self.node(prefix), Rng::with_seed(0), 0.0);
        for _ in 0..DESCENTS {
            let (mut node, mut breadth) = (top, 1.0);
            for depth in prefix.len()..self.rows.len() - 1 {
                let choices = node.untried.count_ones();
                if choices == 0 {
                    break;
                }
                breadth *= f64::from(choices);
                nodes += breadth;
                let rest = (0..rng.u32(..choices)).fold(node.untried, |rest, _| rest & (rest - 1));
                node = self.child(node, depth, rest.trailing_zeros() as usize);
            }
        }
        nodes / f64::from(DESCENTS)
    }

    fn node(&self, prefix: &[usize]) -> Node {
        (0..prefix.len()).fold(self.root, |node, depth| self.child(node, depth, prefix[depth]))
    }

    fn child(&self, node: Node, depth: usize, column: usize) -> Node {
        let (queen, below) = (1 << column, self.rows[depth + 1]);
        let gap = below.number - self.rows[depth].number;
        let vacant = node.vacant ^ queen;
        let leftward = (node.leftward | queen) >> gap;
        let rightward = (node.rightward | queen) << gap;
        let untried = vacant & below.allowed & !(leftward | rightward);
        Node { vacant, leftward, rightward, untried }
    }
}
