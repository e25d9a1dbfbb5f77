//! Puzzles: given queens that have exactly one completion.

use super::Random;
use crate::board::{Square, squares};
use crate::engine::{Cover, Outcome, policy};
use crate::error::Error;
use crate::lazy;
use crate::problem::{OpenSquares, Problem};
use crate::rng::Rng;

/// The largest size for which [`Problem::puzzle`] makes a puzzle.
pub const MAX_PUZZLE_SIZE: usize = 1000;

impl Problem {
    /// A puzzle of size `n`: given queens that have exactly one completion, and would have more
    /// without any one of them. A seed gives the same puzzle on every machine, within one version
    /// of this crate. Every solution is equally likely to be the completion: exactly so up to n = 11,
    /// and beyond that as far as tests can tell. It is the first board of [`random`](Self::random) with
    /// that seed, except from n = 12 to 16, where that board is slow to draw.
    ///
    /// ```
    /// let puzzle = queens::Problem::puzzle(12, 7)?;
    /// assert!(puzzle.queens().count() < 12);
    /// assert_eq!(puzzle.count(), 1);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// It costs n proofs of uniqueness: well under a second in all, at any size.
    ///
    /// # Errors
    /// If `n` is 2 or 3, which have no solution, or is past [`MAX_PUZZLE_SIZE`].
    pub fn puzzle(n: usize, seed: u64) -> Result<Self, Error> {
        if n > MAX_PUZZLE_SIZE {
            return Err(Error::PuzzleTooLarge { size: n, limit: MAX_PUZZLE_SIZE });
        }
        let mut puzzle = Self::new(n)?;
        let is_exact = policy::draws_puzzle_exactly(n);
        let mut draws = if is_exact { puzzle.random(seed) } else { Random::walking(&puzzle, seed) };
        let solution = draws.next().ok_or(Error::NoPuzzle { size: n })?;
        let mut queens: Vec<_> = squares(&solution).collect();
        // With another seed, the order is independent of the solution.
        Rng::new(!seed).shuffle(&mut queens);

        // Lift each queen in turn, and put her back if the position then has a second completion. One
        // pass is enough, since lifting other queens later cannot take that completion away.
        let mut open = OpenSquares::new(&puzzle);
        open.place(&queens);
        for queen in queens {
            open.lift(queen);
            if can_do_without(&open, queen) {
                open.place(&[queen]);
                puzzle = puzzle.queen(queen.row, queen.column)?;
            }
        }
        Ok(puzzle)
    }
}

/// Whether the position has a completion with no queen on `square`.
fn can_do_without(open: &OpenSquares, square: Square) -> bool {
    lazy::finish(async {
        let mut squares = open.squares(MAX_PUZZLE_SIZE.pow(2)).await.expect("no puzzle has more");
        squares.retain(|&other| other != square);
        let mut cover = Cover::new(open.size(), &open.rows, &open.columns, squares).await;
        cover.advance(None).await == Outcome::Solution
    })
}
