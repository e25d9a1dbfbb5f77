//! Every overridden method gives what repeated `next` would.

use queens::{Board, Problem, Solutions, SolutionsExt};
use quickcheck::{Arbitrary, Gen};

use crate::common::{AnyProblem, check};

/// Forwards only `next` and `next_back`, so that every other method is built from those two.
#[derive(Clone)]
struct Plain<I>(I);

impl<I: Iterator> Iterator for Plain<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Plain<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.0.next_back()
    }
}

/// A call of one of an iterator's methods.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Next,
    NextBack,
    Nth(usize),
    NthBack(usize),
    Clone,
}

impl Call {
    /// Makes this call on `iterator`, and returns the item. `Clone` puts a clone in the iterator's
    /// place, and has no item.
    pub fn make<I: DoubleEndedIterator + Clone>(self, iterator: &mut I) -> Option<I::Item> {
        match self {
            Self::Next => iterator.next(),
            Self::NextBack => iterator.next_back(),
            Self::Nth(n) => iterator.nth(n),
            Self::NthBack(n) => iterator.nth_back(n),
            Self::Clone => {
                *iterator = iterator.clone();
                None
            }
        }
    }
}

impl Arbitrary for Call {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        match *self {
            Self::Nth(n) => Box::new(n.shrink().map(Self::Nth)),
            Self::NthBack(n) => Box::new(n.shrink().map(Self::NthBack)),
            Self::Next | Self::NextBack | Self::Clone => quickcheck::empty_shrinker(),
        }
    }

    fn arbitrary(g: &mut Gen) -> Self {
        let number = usize::from(u16::arbitrary(g));
        let limit = g.choose(&[2, 5, 30, 200, 2000]).unwrap();
        let n = number % limit;
        *g.choose(&[Self::Next, Self::NextBack, Self::Nth(n), Self::NthBack(n), Self::Clone])
            .unwrap()
    }
}

/// Whether `fast` answers the first few `calls`, and then each method that consumes an iterator, as
/// a plain list of its items does.
fn agrees<I>(mut fast: I, calls: &[Call]) -> bool
where
    I: DoubleEndedIterator<Item: Clone + Ord> + Clone,
{
    let items: Vec<_> = Plain(fast.clone()).collect();
    let mut plain = Plain(items.into_iter());
    let push = |mut items: Vec<_>, item| {
        items.push(item);
        items
    };
    let steps_agree = calls.iter().take(8).all(|&call| match call {
        Call::Next => fast.next() == plain.next(),
        Call::NextBack => fast.next_back() == plain.next_back(),
        Call::Nth(n) => fast.nth(n) == plain.nth(n),
        Call::NthBack(n) => fast.nth_back(n) == plain.nth_back(n),
        Call::Clone => {
            fast = fast.clone();
            fast.clone().count() == plain.clone().count()
        }
    });
    steps_agree
        && fast.clone().count() == plain.clone().count()
        && fast.clone().last() == plain.clone().last()
        && fast.clone().min() == plain.clone().min()
        && fast.clone().max() == plain.clone().max()
        && fast.fold(Vec::new(), push) == plain.fold(Vec::new(), push)
}

#[test]
fn any_sequence_of_calls_agrees_with_plain_next() {
    fn property(AnyProblem(problem): AnyProblem<12>, calls: Vec<Call>) -> bool {
        agrees(problem.solutions(), &calls)
    }
    check(500, property as fn(_, _) -> _);
}

#[test]
fn any_sequence_of_calls_on_an_adapter_agrees_with_plain_next() {
    fn property(AnyProblem(problem): AnyProblem<10>, calls: Vec<Call>) -> bool {
        agrees(problem.solutions().boards(), &calls)
            && agrees(problem.solutions().fundamental(), &calls)
    }
    check(200, property as fn(_, _) -> _);
}

#[test]
fn any_sequence_of_calls_on_a_resumed_search_agrees_with_plain_next() {
    fn property(AnyProblem(problem): AnyProblem<11>, start: u16, calls: Vec<Call>) -> bool {
        let all: Vec<_> = problem.solutions().collect();
        let Some(rank) = usize::from(start).checked_rem(all.len()) else { return true };
        let resumed = problem.solutions_after(&all[rank]).unwrap();
        problem.rank(&all[rank]).unwrap() == rank as u128
            && resumed.clone().eq(all[rank + 1..].iter().cloned())
            && agrees(resumed, &calls)
    }
    check(300, property as fn(_, _, _) -> _);
}

#[test]
fn long_skips_land_where_walking_does() {
    let all: Vec<_> = Solutions::new(14).collect();
    let problem = Problem::new(14).unwrap();
    for n in [70_000, 182_797, 182_798, 200_000, 300_000, 365_595, 365_596, usize::MAX] {
        let mut forward = Solutions::new(14);
        let mut backward = Solutions::new(14);
        assert_eq!(forward.nth(n).as_ref(), all.get(n));
        assert_eq!(backward.nth_back(n).as_ref(), all.iter().rev().nth(n));
        let left = all.len().saturating_sub(n.saturating_add(1));
        assert_eq!(forward.clone().count(), left);
        assert_eq!(backward.count(), left);
        assert_eq!(forward.next().as_ref(), all.get(n.saturating_add(1)));
        if let Some(placement) = all.get(n) {
            assert_eq!(problem.rank(placement).unwrap(), n as u128);
        }
    }
}

#[test]
fn far_skips_land_right_around_the_middle_and_both_ends() {
    for n in [13, 14] {
        let all: Vec<_> = Solutions::new(n).collect();
        let total = all.len();
        let landmarks = [total / 3, total / 2, total * 3 / 4, total * 9 / 10, total - 3, total];
        for rank in landmarks.into_iter().flat_map(|rank| rank - 2..rank + 2) {
            // Each end has moved: the front by one solution, and the back by three.
            let mut solutions = Solutions::new(n);
            assert!(solutions.next().is_some() && solutions.nth_back(2).is_some());
            let mut expected = all[1..total - 3].iter().cloned();
            assert_eq!(solutions.nth(rank - 1), expected.nth(rank - 1), "n = {n}, rank {rank}");
            assert_eq!(solutions.next(), expected.next());
            assert_eq!(solutions.count(), expected.len());
            assert_eq!(Solutions::new(n).nth_back(rank).as_ref(), all.iter().nth_back(rank));
        }
    }
}

#[test]
fn skipping_on_a_large_board_counts_only_what_it_passes() {
    for n in [20, 27] {
        assert_eq!(Solutions::new(n).nth(5000), Plain(Solutions::new(n)).nth(5000));
    }
}

#[test]
fn a_finished_iterator_stays_finished() {
    let mut solutions = Solutions::new(4);
    assert!(solutions.next().is_some());
    assert!(solutions.next_back().is_some());
    for _ in 0..3 {
        assert_eq!(solutions.next(), None);
        assert_eq!(solutions.next_back(), None);
        assert_eq!(solutions.next_ref(), None);
    }
    assert_eq!(solutions_left(solutions), 0);
}

/// Compiles only for an iterator with all the promised traits.
fn solutions_left(
    solutions: impl std::iter::FusedIterator + Clone + std::fmt::Debug + Send + Sync,
) -> usize {
    solutions.count()
}

#[test]
fn the_classes_of_a_started_iterator_are_those_of_the_plain_filter() {
    fn property(n: u8, before: Vec<Call>, after: Vec<Call>) -> bool {
        let mut solutions = Solutions::new(usize::from(n % 12));
        for call in before.iter().take(3) {
            call.make(&mut solutions);
        }
        let filtered =
            Plain(solutions.clone()).boards().filter(Board::is_fundamental).map(Vec::from);
        solutions.clone().fundamental().eq(filtered) && agrees(solutions.fundamental(), &after)
    }
    check(200, property as fn(_, _, _) -> _);
}

#[test]
fn min_and_max_look_only_at_the_ends_of_billions() {
    assert_eq!(Solutions::new(22).min(), Solutions::new(22).next());
    assert_eq!(Solutions::new(22).max(), Solutions::new(22).next_back());
    assert_eq!(Solutions::new(22).boards().max().map(Vec::from), Solutions::new(22).next_back());
}

#[test]
fn the_last_class_of_a_large_board_is_found_without_a_walk_through_half_of_it() {
    let last = Solutions::new(19).fundamental().boards().next_back().unwrap();
    assert_eq!(last, last.symmetries()[0]);
    assert_eq!(last[0], 8);
}
