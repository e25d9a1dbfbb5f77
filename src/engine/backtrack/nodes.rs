//! A vector of nodes, and the words that it takes on a stack.
//!
//! Moving words to and from the stacks takes half of the search's time. So on a narrow board, two
//! masks share a word.

use super::search::Node;
use crate::simd::{Simd, Vector};

/// The most columns for which two masks share a word.
pub(super) const NARROW_WIDTH: u32 = u32::BITS / 2;

/// A [`Node`] in each lane.
#[derive(Clone, Copy)]
pub(super) struct Nodes<V> {
    pub(super) vacant: V,
    pub(super) leftward: V,
    pub(super) rightward: V,
    pub(super) untried: V,
}

/// The word of a node whose lowest bits are its untried squares.
pub(super) const UNTRIED_WORD: usize = 0;

impl<V: Vector> Nodes<V> {
    #[inline(always)]
    pub(super) fn splat(simd: impl Simd<Vector = V>, node: Node) -> Self {
        Self {
            vacant: simd.splat(node.vacant),
            leftward: simd.splat(node.leftward),
            rightward: simd.splat(node.rightward),
            untried: simd.splat(node.untried),
        }
    }

    /// Puts the masks into two `words` or four.
    #[inline(always)]
    pub(super) fn pack(self, words: &mut [V]) {
        if let [squares, diagonals] = words {
            *squares = self.untried | self.vacant.shl(NARROW_WIDTH);
            *diagonals = self.leftward | self.rightward.shl(NARROW_WIDTH);
        } else {
            words.copy_from_slice(&[self.untried, self.vacant, self.leftward, self.rightward]);
        }
    }

    /// The inverse of [`Self::pack`].
    #[inline(always)]
    pub(super) fn unpack(simd: impl Simd<Vector = V>, words: &[V]) -> Self {
        match *words {
            [squares, diagonals] => Self {
                untried: low_half(simd, squares),
                vacant: squares.shr(NARROW_WIDTH),
                leftward: low_half(simd, diagonals),
                rightward: diagonals.shr(NARROW_WIDTH),
            },
            [untried, vacant, leftward, rightward] => Self { vacant, leftward, rightward, untried },
            _ => unreachable!("the masks take two words or four"),
        }
    }
}

#[inline(always)]
fn low_half<V: Vector>(simd: impl Simd<Vector = V>, lanes: V) -> V {
    lanes & simd.splat(u32::MAX >> NARROW_WIDTH)
}
