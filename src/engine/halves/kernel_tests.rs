//! Every kernel that the CPU has agrees with plain loops, and so with every other kernel.

use std::ops::Range;

use itertools::iproduct;
use quickcheck::{Gen, QuickCheck, Testable};

use super::join::{Fold, Operand};
use super::masks::{Masks, low_bits};
use super::probe::Tables;
use super::split::Cut;
use crate::simd::Kernel;

fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(24, 1848)).tests(cases).quickcheck(property);
}

/// Masks with about a quarter of their bits set, also past any width that is in use.
fn random_masks(rng: &mut fastrand::Rng, len: Range<usize>) -> Vec<u64> {
    (0..rng.usize(len)).map(|_| rng.u64(..) & rng.u64(..)).collect()
}

fn list(masks: &[u64]) -> Masks {
    let mut list = Masks::default();
    list.reserve(0);
    masks.iter().for_each(|&mask| list.push(mask));
    list
}

fn contents(list: &Masks, width: u32) -> Vec<u64> {
    list.to_vec(0..list.len, low_bits(width))
}

#[test]
fn joining_gives_the_union_of_each_disjoint_pair() {
    fn property(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let masks = random_masks(&mut rng, 0..300);
        let width = 2 * rng.u32(2..32);
        let middle = rng.usize(..=masks.len());
        let fold = Fold { width, replaced: rng.u32(..4) };
        let first = Operand { masks: 0..middle, bits: rng.u64(..) & low_bits(width) };
        let second = Operand { masks: middle..masks.len(), bits: rng.u64(..) & low_bits(width) };

        let masks_of = |operand: &Operand| -> Vec<u64> {
            masks[operand.masks.clone()].iter().map(|mask| mask & operand.bits).collect()
        };
        let folded = |mask: u64| {
            let replaced = u64::from(fold.replaced);
            let highest_two = mask >> (width - 2);
            ((mask & !replaced) | (highest_two & replaced)) & low_bits(width - 2)
        };
        let mut expected: Vec<_> = iproduct!(masks_of(&first), masks_of(&second))
            .filter(|(a, b)| a & b == 0)
            .map(|(a, b)| folded(a | b))
            .collect();
        expected.sort_unstable();

        let added = (1 << rng.u32(..63)) | (1 << rng.u32(..63));
        let extended: Vec<_> = masks[middle..]
            .iter()
            .filter(|&mask| mask & added == 0)
            .map(|mask| (mask | added) & low_bits(63))
            .collect();

        let pairs = [[first, second]];
        for kernel in Kernel::supported() {
            let mut to = list(&[]);
            kernel.join(&list(&masks), &pairs, fold, &mut to);
            let mut joined = contents(&to, width - 2);
            joined.sort_unstable();
            assert_eq!(joined, expected, "{kernel:?}");

            to.truncate(0);
            kernel.extend(&list(&masks), middle..masks.len(), added, &mut to);
            assert_eq!(contents(&to, 63), extended, "{kernel:?}");
        }
    }
    check(200, property as fn(_));
}

#[test]
fn splitting_divides_by_a_bit_and_cuts_it_out() {
    fn property(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let masks = random_masks(&mut rng, 0..100);
        let width = rng.u32(1..=62);
        let cut = Cut { bit: rng.u32(..width), width };

        let narrowed = |mask: &u64| {
            let highest = (mask >> (width - 1)) & 1;
            ((mask & !(1 << cut.bit)) | (highest << cut.bit)) & low_bits(width - 1)
        };
        let has_bit = |mask: &u64| (mask >> cut.bit) & 1 == 1;
        let all: Vec<_> = masks.iter().map(narrowed).collect();
        let having: Vec<_> = masks.iter().filter(|mask| has_bit(mask)).map(narrowed).collect();
        let lacking: Vec<_> = masks.iter().filter(|mask| !has_bit(mask)).map(narrowed).collect();

        for kernel in Kernel::supported() {
            let mut from = list(&masks);
            let mut to = list(&[1, 2, 3]);
            kernel.move_having(&mut from, cut, &mut to);
            assert_eq!(contents(&from, width - 1), lacking, "{kernel:?}");
            assert_eq!(contents(&to, width - 1), having, "{kernel:?}");

            from = list(&masks);
            kernel.copy_lacking(&mut from, cut, &mut to);
            assert_eq!(contents(&from, width - 1), all, "{kernel:?}");
            assert_eq!(contents(&to, width - 1), lacking, "{kernel:?}");
        }
    }
    check(300, property as fn(_));
}

#[test]
fn a_sample_that_covers_the_list_gives_its_frequencies() {
    let masks = random_masks(&mut fastrand::Rng::with_seed(1), 112..113);
    let expected: [u8; 64] =
        std::array::from_fn(|bit| masks.iter().map(|mask| ((mask >> bit) & 1) as u8).sum());
    for kernel in Kernel::supported() {
        assert_eq!(kernel.frequencies(&list(&masks), 64), expected, "{kernel:?}");
    }
}

#[test]
fn probing_counts_the_disjoint_pairs() {
    fn property(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let tabled = random_masks(&mut rng, 0..1100);
        let probes = random_masks(&mut rng, 0..1100);
        let width = rng.u32(..=62);
        let expected =
            iproduct!(&tabled, &probes).filter(|&(a, b)| a & b & low_bits(width) == 0).count();
        let mut tables = Tables::new();
        for kernel in Kernel::supported() {
            let pairs =
                kernel.count_disjoint(&mut list(&tabled), &list(&probes), width, &mut tables);
            assert_eq!(pairs, expected as u64, "{kernel:?}");
        }
    }
    check(300, property as fn(_));
}
