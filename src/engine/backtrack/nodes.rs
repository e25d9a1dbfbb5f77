//! Nodes in vectors, and the words that they take on a stack.
//!
//! On a wide subtree, each mask of a node is a word on the stack and a lane in a vector. On a narrow
//! subtree a mask needs only half of either, which halves both the moving and the computing. Two
//! vectors of nodes, a and b, then become one by swapping halves:
//!
//! ```text
//!    on the stack                      in the search
//!    [ vacant a | untried a ]          [ untried b | untried a ]
//!    [ vacant b | untried b ]   <->    [ vacant b  | vacant a  ]
//! ```

use super::search::Node;
use crate::simd::{Simd, Vector};

const HALF: u32 = u32::BITS / 2;
const LOW_HALF: u32 = u32::MAX >> HALF;

/// How many bits the masks of a subtree need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    /// Half a word.
    Narrow,
    Wide,
}

impl Width {
    /// Rightward diagonals past the vacant columns never come back, so those may be cut off.
    pub(super) fn of(node: Node) -> Self {
        if (node.vacant | node.leftward) >> HALF == 0 { Self::Narrow } else { Self::Wide }
    }

    /// How many masks share a word, and so how many nodes share a lane.
    pub(super) const fn sharing(self) -> usize {
        if matches!(self, Self::Narrow) { 2 } else { 1 }
    }

    /// The words that hold the four masks of a node.
    pub(super) const fn mask_words(self) -> usize {
        4 / self.sharing()
    }

    /// The bits that the number of a column takes.
    pub(super) const fn column_bits(self) -> u32 {
        (u32::BITS / self.sharing() as u32).ilog2()
    }

    pub(super) const fn columns_in_word(self) -> usize {
        (u32::BITS / self.column_bits()) as usize
    }
}

/// The word of a node whose lowest bits are its untried squares.
pub(super) const UNTRIED_WORD: usize = 0;

/// The words of a vector of nodes: up to four for the masks, and then up to two for the path.
pub(super) type Words<V> = [V; 6];

/// A vector of each mask of a [`Node`].
#[derive(Clone, Copy)]
pub(super) struct Nodes<V> {
    pub(super) vacant: V,
    pub(super) leftward: V,
    pub(super) rightward: V,
    pub(super) untried: V,
}

/// The operations on vectors that treat each mask by itself. The width is a constant wherever these
/// are inlined, so each is one instruction or a few.
#[derive(Clone, Copy)]
pub(super) struct MaskOps<S> {
    pub(super) simd: S,
    pub(super) width: Width,
}

impl<V: Vector, S: Simd<Vector = V>> MaskOps<S> {
    #[inline(always)]
    fn is_narrow(self) -> bool {
        self.width == Width::Narrow
    }

    #[inline(always)]
    pub(super) fn splat(self, mask: u32) -> V {
        self.simd.splat(if self.is_narrow() { mask << HALF | mask & LOW_HALF } else { mask })
    }

    #[inline(always)]
    pub(super) fn shl(self, masks: V, bits: u32) -> V {
        if self.is_narrow() { masks.shl_halves(bits) } else { masks.shl(bits) }
    }

    #[inline(always)]
    pub(super) fn shr(self, masks: V, bits: u32) -> V {
        if self.is_narrow() { masks.shr_halves(bits) } else { masks.shr(bits) }
    }

    /// Zero in exactly the masks where either is zero.
    #[inline(always)]
    pub(super) fn both_nonzero(self, a: V, b: V) -> V {
        if self.is_narrow() { a.both_halves_nonzero(b) } else { a.both_nonzero(b) }
    }

    /// All ones in each mask that is zero, and zero in the others.
    #[inline(always)]
    pub(super) fn if_zero(self, masks: V) -> V {
        if self.is_narrow() { masks.zero_halves() } else { masks.zero_lanes() }
    }

    /// Clears the lowest set bit of each mask.
    #[inline(always)]
    pub(super) fn without_lowest(self, masks: V) -> V {
        let minus_one = self.splat(u32::MAX);
        masks
            & if self.is_narrow() {
                masks.add_halves(minus_one)
            } else {
                masks.wrapping_add(minus_one)
            }
    }

    /// The nodes whose words are `a` and, if they are narrow, `b`.
    #[inline(always)]
    pub(super) fn unpack(self, [a, b]: &[Words<V>; 2]) -> Nodes<V> {
        if !self.is_narrow() {
            return Nodes { untried: a[0], vacant: a[1], leftward: a[2], rightward: a[3] };
        }
        let [untried, vacant] = self.swap_halves(a[0], b[0]);
        let [leftward, rightward] = self.swap_halves(a[1], b[1]);
        Nodes { vacant, leftward, rightward, untried }
    }

    /// The inverse of [`Self::unpack`]. It leaves the words of the paths as they are.
    #[inline(always)]
    pub(super) fn pack(self, nodes: Nodes<V>, [a, b]: &mut [Words<V>; 2]) {
        if self.is_narrow() {
            [a[0], b[0]] = self.swap_halves(nodes.untried, nodes.vacant);
            [a[1], b[1]] = self.swap_halves(nodes.leftward, nodes.rightward);
        } else {
            [a[0], a[1], a[2], a[3]] =
                [nodes.untried, nodes.vacant, nodes.leftward, nodes.rightward];
        }
    }

    /// Selects the nodes that have a square to try.
    #[inline(always)]
    pub(super) fn unfinished(self, words: &Words<V>) -> u32 {
        let untried =
            if self.is_narrow() { words[UNTRIED_WORD].shl(HALF) } else { words[UNTRIED_WORD] };
        self.simd.splat(0).zeros() ^ untried.zeros()
    }

    /// The low halves of `a` and `b`, and their high halves.
    #[inline(always)]
    fn swap_halves(self, a: V, b: V) -> [V; 2] {
        let low = self.simd.splat(LOW_HALF);
        [a & low | b.shl(HALF), a.shr(HALF) | b & self.simd.splat(!LOW_HALF)]
    }
}
