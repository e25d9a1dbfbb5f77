//! The pigeonhole argument: k rows need k different columns between them.
//!
//! A search takes about k! steps to see that they lack one. A bipartite matching sees it at once.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Whether each of `lines` can have a crossing line of its own, from the allowed `pairs` of a line
/// and a crossing line.
pub(super) fn has_matching(
    lines: &BTreeSet<usize>,
    pairs: impl Iterator<Item = (usize, usize)>,
) -> bool {
    let pairs: BTreeSet<_> = pairs.collect();
    // By crossing line, the line that has it.
    let mut owners = BTreeMap::new();
    lines.iter().all(|&newcomer| {
        // Look for a chain of owners that can each move on, and that ends at a free crossing line.
        // For each that is reached, this holds who wants it, and what that one would give up.
        let mut claims = BTreeMap::new();
        let mut claimants = VecDeque::from([(newcomer, None)]);
        while let Some((line, held)) = claimants.pop_front() {
            for &(_, crossing) in pairs.range((line, 0)..(line + 1, 0)) {
                if claims.contains_key(&crossing) {
                    continue;
                }
                claims.insert(crossing, (line, held));
                if let Some(&owner) = owners.get(&crossing) {
                    claimants.push_back((owner, Some(crossing)));
                    continue;
                }
                let mut freed = Some(crossing);
                while let Some(crossing) = freed {
                    owners.insert(crossing, claims[&crossing].0);
                    freed = claims[&crossing].1;
                }
                return true;
            }
        }
        false
    })
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn it_agrees_with_trying_every_assignment() {
        // Each bit allows one pair of four lines and four crossing lines.
        for allowed in 0..=u16::MAX {
            let allows =
                |&(line, crossing): &(usize, usize)| allowed >> (4 * line + crossing) & 1 == 1;
            let expected = (0..4)
                .permutations(4)
                .any(|order| order.into_iter().enumerate().all(|pair| allows(&pair)));
            assert_eq!(
                has_matching(&(0..4).collect(), iproduct!(0..4, 0..4).filter(allows)),
                expected
            );
        }
    }
}
