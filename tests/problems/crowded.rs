//! Problems in which some rows have few squares. The tests and the benchmarks share them.

use fastrand::Rng;
use itertools::iproduct;
use queens::Problem;

/// Where some of the rows or columns of a board lie.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    First,
    Scattered,
}

impl Spread {
    /// All `n` lines, of which the first few lie so.
    fn lines(self, n: usize, seed: u64) -> Vec<usize> {
        let mut lines: Vec<_> = (0..n).collect();
        if let Self::Scattered = self {
            Rng::with_seed(seed).shuffle(&mut lines);
        }
        lines
    }
}

fn blocking(n: usize, squares: impl Iterator<Item = (usize, usize)>) -> Problem {
    squares.fold(Problem::new(n).unwrap(), |problem, (r, c)| problem.block(r, c).unwrap())
}

/// The blocked squares of `problem`, with rows and columns swapped.
pub fn transposed(problem: &Problem) -> Problem {
    blocking(problem.size(), problem.blocked().map(|square| (square.column, square.row)))
}

/// So many `rows` may use only so many `columns`.
pub fn confined(n: usize, rows: usize, columns: usize, spread: Spread) -> Problem {
    let all_rows = spread.lines(n, 1);
    let all_columns = spread.lines(n, 2);
    blocking(n, iproduct!(&all_rows[..rows], &all_columns[columns..]).map(|(&r, &c)| (r, c)))
}

/// The first `rows` keep `kept` squares each, at random. The last few keep only the columns in
/// their lists, counted from the middle of the board.
pub fn forced(n: usize, rows: usize, kept: usize, last: &[&[usize]]) -> Problem {
    let random = (0..rows).flat_map(|row| {
        Spread::Scattered.lines(n, row as u64).into_iter().skip(kept).map(move |c| (row, c))
    });
    let listed = (n - last.len()..).zip(last).flat_map(|(row, columns)| {
        let is_kept = move |c: &usize| columns.iter().any(|column| n / 2 + column == *c);
        (0..n).filter(move |c| !is_kept(c)).map(move |c| (row, c))
    });
    blocking(n, random.chain(listed))
}

/// A board on which each row keeps about `kept` squares, chosen at random.
pub fn sparse(n: usize, kept: u32, seed: u64) -> Problem {
    let mut rng = Rng::with_seed(seed);
    blocking(n, iproduct!(0..n, 0..n).filter(|_| rng.u32(..n as u32) >= kept))
}

/// A square is open if (column − 2 row) mod n is less than `width`.
pub fn band(n: usize, width: usize) -> Problem {
    blocking(n, iproduct!(0..n, 0..n).filter(|&(r, c)| (c + 2 * (n - r)) % n >= width))
}

/// Only the white squares are open, and every square of the `spared` rows.
pub fn white_squares(n: usize, spared: &[usize]) -> Problem {
    blocking(n, iproduct!(0..n, 0..n).filter(|&(r, c)| (r + c) % 2 == 1 && !spared.contains(&r)))
}

/// Last rows for [`forced`] that have no solution, though each can have a column of its own.
pub const ON_ONE_DIAGONAL: &[&[usize]] = &[&[0], &[1]];
pub const THREE_QUEENS: &[&[usize]] = &[&[0, 1, 2], &[0, 1, 2], &[0, 1, 2]];
pub const SIX_QUEENS_WITH_A_CORNER: &[&[usize]] = &[&[0, 5], SIX, SIX, SIX, SIX, SIX];
const SIX: &[usize] = &[0, 1, 2, 3, 4, 5];

/// Families of structured boards, each of which stalls some search, by name.
pub fn structured(n: usize) -> [(&'static str, Problem); 6] {
    let from_edge = |line: usize| line.min(n - 1 - line);
    let with = |is_blocked: &dyn Fn(usize, usize) -> bool| {
        blocking(n, iproduct!(0..n, 0..n).filter(|&(r, c)| is_blocked(r, c)))
    };
    [
        ("band", with(&|r, c| r.abs_diff(c) > n / 2)),
        ("centre", with(&|r, c| from_edge(r).min(from_edge(c)) > n / 4)),
        ("corner", with(&|r, c| r < 4 && c >= 4)),
        ("corners", with(&|r, c| r.max(c).min(n - 1 - r.min(c)) < 7 * n / 20)),
        ("cross", with(&|r, c| r.abs_diff(c).min((r + c).abs_diff(n - 1)) <= n / 20)),
        ("thirds", with(&|r, c| r % 3 != 0 && r % 3 == c % 3)),
    ]
}
