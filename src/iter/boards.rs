//! The adapter that makes placements printable.

use std::iter::FusedIterator;

use crate::board::Board;

/// An iterator of [`Board`]s, from [`SolutionsExt::boards`](crate::SolutionsExt::boards).
///
/// Counting and skipping are left to the iterator of placements, and so run at its full speed.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Boards<I> {
    placements: I,
}

impl<I> Boards<I> {
    pub(super) fn new(placements: I) -> Self {
        Self { placements }
    }
}

/// Checks `placement`, and panics if it is no solution.
#[inline(always)]
fn board(placement: Vec<usize>) -> Board {
    Board::try_from(placement).unwrap_or_else(|error| panic!("not a solution: {error}"))
}

impl<I: Iterator<Item = Vec<usize>>> Iterator for Boards<I> {
    type Item = Board;

    #[inline(always)]
    fn next(&mut self) -> Option<Board> {
        Some(board(self.placements.next()?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.placements.size_hint()
    }

    fn count(self) -> usize {
        self.placements.count()
    }

    fn nth(&mut self, n: usize) -> Option<Board> {
        self.placements.nth(n).map(board)
    }

    fn last(self) -> Option<Board> {
        self.placements.last().map(board)
    }

    fn min(self) -> Option<Board> {
        self.placements.min().map(board)
    }

    fn max(self) -> Option<Board> {
        self.placements.max().map(board)
    }

    fn fold<B, F: FnMut(B, Board) -> B>(self, init: B, f: F) -> B {
        self.placements.map(board).fold(init, f)
    }
}

impl<I: DoubleEndedIterator<Item = Vec<usize>>> DoubleEndedIterator for Boards<I> {
    fn next_back(&mut self) -> Option<Board> {
        self.placements.next_back().map(board)
    }

    fn nth_back(&mut self, n: usize) -> Option<Board> {
        self.placements.nth_back(n).map(board)
    }
}

impl<I: FusedIterator<Item = Vec<usize>>> FusedIterator for Boards<I> {}
