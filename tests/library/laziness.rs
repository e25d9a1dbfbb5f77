//! Work and memory follow demand. Allocations are counted on the test's own thread.

use allocation_counter::measure;
use queens::{MAX_SIZE, Problem, Solutions, SolutionsExt};

#[test]
fn creating_an_iterator_does_nothing() {
    let used = measure(|| {
        let _ = Solutions::new(MAX_SIZE).fundamental().boards().skip(1 << 30).take(3);
        let _ = Problem::new(MAX_SIZE).unwrap().solutions().rev();
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn the_first_small_board_needs_only_the_stack() {
    let used = measure(|| assert!(Solutions::new(11).next().is_some()));
    assert!(used.count_total <= 3 && used.bytes_max < 1000, "{used:?}");
}

#[test]
fn a_few_boards_of_billions_hold_few_others() {
    let used = measure(|| assert_eq!(Solutions::new(22).take(10).collect::<Vec<_>>().len(), 10));
    assert!(used.bytes_max < 1 << 20, "{used:?}");
}

#[test]
fn lending_allocates_nothing_for_an_item_and_memory_does_not_grow() {
    let used = measure(|| {
        let mut solutions = Solutions::new(15);
        let mut lent = 0;
        while solutions.next_ref().is_some() {
            lent += 1;
        }
        assert_eq!(lent, 2_279_184);
    });
    assert!(used.count_total < 100 && used.bytes_max < 1 << 20, "{used:?}");
}

#[test]
fn counting_and_skipping_build_no_placements() {
    let counting = measure(|| assert_eq!(Solutions::new(13).boards().count(), 73_712));
    let skipping = measure(|| assert!(Solutions::new(13).boards().nth(30_000).is_some()));
    assert!(counting.count_total < 100, "{counting:?}");
    assert!(skipping.count_total < 1000, "{skipping:?}");
}
