//! The textbook bitmask search that speeds are measured against: three masks, the lowest set bit
//! first, no symmetry. The search works for n from 1 to 32.

/// The squares of one row that are attacked from above.
#[derive(Clone, Copy, Default)]
struct Attacked {
    columns: u32,
    leftward: u32,
    rightward: u32,
}

impl Attacked {
    /// The squares of the row that are not attacked. `full` has a bit for each column.
    fn free(self, full: u32) -> u32 {
        full & !(self.columns | self.leftward | self.rightward)
    }

    /// The attacks on the next row, once this row has a queen on the bit `queen`.
    fn below(self, queen: u32) -> Self {
        Self {
            columns: self.columns | queen,
            leftward: (self.leftward | queen) >> 1,
            rightward: (self.rightward | queen) << 1,
        }
    }
}

/// Counts the solutions that start with `prefix`, recursively.
pub fn count(n: usize, prefix: &[usize]) -> u64 {
    fn count_below(attacked: Attacked, full: u32) -> u64 {
        if attacked.columns == full {
            return 1;
        }
        let mut free = attacked.free(full);
        let mut count = 0;
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            count += count_below(attacked.below(queen), full);
        }
        count
    }
    let start = prefix.iter().fold(Attacked::default(), |above, column| above.below(1 << column));
    count_below(start, u32::MAX >> (32 - n))
}

/// Visits the solutions that have no prefix which `is_cut` cuts off, recursively.
#[allow(dead_code, reason = "only one benchmark prunes")]
pub fn visit_uncut(n: usize, is_cut: impl Fn(&[usize]) -> bool, visit: impl Fn(Vec<usize>)) {
    fn below(
        prefix: &mut Vec<usize>,
        attacked: Attacked,
        full: u32,
        is_cut: &impl Fn(&[usize]) -> bool,
        visit: &impl Fn(Vec<usize>),
    ) {
        if attacked.columns == full {
            return visit(prefix.clone());
        }
        let mut free = attacked.free(full);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            prefix.push(queen.trailing_zeros() as usize);
            if !is_cut(prefix) {
                below(prefix, attacked.below(queen), full, is_cut, visit);
            }
            prefix.pop();
        }
    }
    below(&mut Vec::new(), Attacked::default(), u32::MAX >> (32 - n), &is_cut, &visit);
}

/// A row on the stack of an [`Iter`].
struct Row {
    attacked: Attacked,
    /// The free squares that are yet to be tried.
    untried: u32,
}

/// The textbook search as an iterator over an explicit stack.
pub struct Iter {
    /// A bit for each column.
    full: u32,
    stack: Vec<Row>,
    placement: Vec<usize>,
}

impl Iter {
    pub fn new(n: usize) -> Self {
        let full = u32::MAX >> (32 - n);
        let mut stack = Vec::with_capacity(n);
        stack.push(Row { attacked: Attacked::default(), untried: full });
        Self { full, stack, placement: vec![0; n] }
    }
}

impl Iterator for Iter {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while let Some(row) = self.stack.len().checked_sub(1) {
            let Row { attacked, untried } = &mut self.stack[row];
            if *untried == 0 {
                self.stack.pop();
                continue;
            }
            let queen = *untried & untried.wrapping_neg();
            *untried ^= queen;
            self.placement[row] = queen.trailing_zeros() as usize;
            let below = attacked.below(queen);
            if below.columns == self.full {
                return Some(self.placement.clone());
            }
            self.stack.push(Row { attacked: below, untried: below.free(self.full) });
        }
        None
    }
}
