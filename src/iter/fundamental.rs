//! The adapter that keeps one solution of each symmetry class.

use std::iter::FusedIterator;

use crate::board::is_fundamental;

/// An iterator of the solutions that are the least of their rotations and reflections, from
/// [`SolutionsExt::fundamental`](crate::SolutionsExt::fundamental).
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Fundamental<I> {
    placements: I,
    /// Counts the classes among `placements` without visiting them, where that can be done.
    count_classes: fn(&I) -> Option<usize>,
}

impl<I> Fundamental<I> {
    pub(super) fn new(placements: I, count_classes: fn(&I) -> Option<usize>) -> Self {
        Self { placements, count_classes }
    }
}

impl<I: Iterator<Item = Vec<usize>>> Iterator for Fundamental<I> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.placements.find(|placement| is_fundamental(placement))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.placements.size_hint().1)
    }

    fn count(self) -> usize {
        (self.count_classes)(&self.placements).unwrap_or_else(|| {
            self.placements.filter(|placement| is_fundamental(placement)).count()
        })
    }
}

impl<I: DoubleEndedIterator<Item = Vec<usize>>> DoubleEndedIterator for Fundamental<I> {
    fn next_back(&mut self) -> Option<Vec<usize>> {
        self.placements.rfind(|placement| is_fundamental(placement))
    }
}

impl<I: FusedIterator<Item = Vec<usize>>> FusedIterator for Fundamental<I> {}
