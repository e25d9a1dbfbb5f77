//! Refuses a board that has no room, since memory that runs out later aborts the process.
//!
//! On a huge board, the memory of every search is in proportion to the rows. So the command asks
//! the system for that much before it starts, and gives it back at once.

use std::hint::black_box;

use queens::Problem;

use crate::outcome::Failure;

/// The bytes for each row that solutions in any order take.
pub const ANY_ORDER: usize = 26;

/// The bytes for each row where each board is copied, as symmetry classes and draws from an empty board are.
pub const COPIED: usize = 35;

/// The bytes for each row of a search that also sets up exact cover on the whole board.
pub const WHOLE_SEARCH: usize = 50;

/// The further bytes for each row where the constraints could all but fill a line. The search then
/// matches rows with columns first.
const CROWDED: usize = 70;

/// The address space that a thread may take: its stack, and what the allocator sets aside for it
/// wherever there is twice as much room.
const THREAD: usize = 68 << 20;

/// The threads beside a search: one flushes the output, and one watches the time.
const THREADS: usize = 2;

/// Checks that there is room for a search of `problem` that takes so many `bytes_per_row`.
///
/// This must come before any thread starts. Else a thread's share could be counted twice, and the
/// amount that the error names would be refused in turn.
pub fn check(problem: &Problem, bytes_per_row: usize) -> Result<(), Failure> {
    let size = problem.size();
    let constraints =
        problem.queens().chain(problem.blocked()).take(size).count() + problem.excluded().count();
    let further = if constraints >= size / 4 { CROWDED } else { 0 };
    let rows = size.saturating_mul(bytes_per_row + further);
    let bytes = rows.saturating_add(THREADS * rows.min(THREAD));
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(bytes);
    // The compiler may otherwise leave out an allocation that is never used.
    black_box(room);
    reserved.map_err(|_| {
        let megabytes = bytes.div_ceil(1_000_000);
        Failure::new(format_args!(
            "a board of size {size} needs {megabytes} MB of memory, so allow that much or choose a smaller size"
        ))
    })
}
