//! Memory that starts a cache line, and whose length is chosen at run time.

use super::table::{CacheLine, LINE};

/// A buffer of lanes. Unlike a vector of [`CacheLine`]s, it can be read at any index, and a large one
/// takes no memory for the pages that are never used.
#[derive(Default)]
pub(super) struct Aligned {
    lanes: Vec<u32>,
    /// The lanes before the first cache line.
    skipped: usize,
}

impl Aligned {
    /// So many zeros.
    #[inline(never)]
    pub(super) fn new(len: usize) -> Self {
        let lanes = vec![0; len + LINE];
        let skipped = lanes.as_ptr().align_offset(align_of::<CacheLine>()).min(LINE);
        Self { lanes, skipped }
    }

    /// The first `len` lanes.
    #[inline(always)]
    pub(super) fn first(&mut self, len: usize) -> &mut [u32] {
        &mut self.lanes[self.skipped..][..len]
    }

    /// The first `LEN` lanes, which are made if the buffer is empty.
    #[inline(always)]
    pub(super) fn array<const LEN: usize>(&mut self) -> &mut [u32; LEN] {
        if self.lanes.is_empty() {
            *self = Self::new(LEN);
        }
        self.first(LEN).try_into().expect("the lengths are the same")
    }
}
