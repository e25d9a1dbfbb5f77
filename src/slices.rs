//! Long loops that can be cancelled, and go on where they stopped.

use std::ops::Range;

use crate::parallel::{Cancelled, Effort};

/// The turns of a loop between two polls. More are quicker, and later to stop.
const SLICE: usize = 1024;

/// Takes slices from the front of `left` for `work`, until none is left. It does one before it
/// first polls, so that a caller who always cancels at once still gets to the end.
#[inline]
pub(crate) fn in_slices(
    left: &mut Range<usize>,
    effort: Effort<'_>,
    mut work: impl FnMut(Range<usize>),
) -> Result<(), Cancelled> {
    while left.start < left.end {
        let slice = left.start..left.end.min(left.start + SLICE);
        left.start = slice.end;
        work(slice);
        effort.check()?;
    }
    Ok(())
}
