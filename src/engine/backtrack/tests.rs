//! Every kernel that the CPU has agrees with a plain recursion.

use quickcheck::{Gen, QuickCheck};

use super::*;

/// The squares of `row` that are open, vacant, and on none of the diagonals of `root`, which is a
/// node of the row `top`.
fn safe_at_root(root: Node, top: OpenRow, row: OpenRow) -> u32 {
    let distance = row.number - top.number;
    root.vacant & row.allowed & !(root.leftward >> distance | root.rightward << distance)
}

/// All ways to fill `rows` below `root`, in order.
fn fillings(rows: &[OpenRow], root: Node, placed: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    let Some(&row) = rows.get(placed.len()) else { return found.push(placed.clone()) };
    for column in ones(safe_at_root(root, rows[0], row)) {
        let attacks = |(above, &queen): (&OpenRow, &usize)| {
            queen == column || queen.abs_diff(column) == (row.number - above.number) as usize
        };
        if !rows.iter().zip(&*placed).any(attacks) {
            placed.push(column);
            fillings(rows, root, placed, found);
            placed.pop();
        }
    }
}

/// `count` different numbers below `end`, in rising order.
fn choose(rng: &mut fastrand::Rng, end: u32, count: usize) -> Vec<u32> {
    let mut numbers: Vec<_> = (0..end).collect();
    rng.shuffle(&mut numbers);
    numbers.truncate(count);
    numbers.sort_unstable();
    numbers
}

/// Random rows and a node of the first. They are as often narrow as wide, and as often neighbours
/// with every square open as not.
fn random_subtree(rng: &mut fastrand::Rng) -> (Vec<OpenRow>, Node) {
    let is_plain = rng.bool();
    let is_narrow = rng.bool();
    let height = rng.usize(1..=if is_plain { 10 } else { MAX_LISTED_ROWS });
    let widest = if is_narrow { 16 } else { 32 };
    let size = rng.u32(height as u32..=widest);

    let columns = choose(rng, size, height);
    let numbers = choose(rng, if is_plain { height as u32 } else { size }, height);
    // Taller subtrees get fewer squares, so that they stay quick.
    let mut allowed = || match height {
        _ if is_plain => u32::MAX,
        ..10 => rng.u32(..) | rng.u32(..),
        _ => rng.u32(..),
    };
    let rows: Vec<_> =
        numbers.into_iter().map(|number| OpenRow { number, allowed: allowed() }).collect();

    // A diagonal may start to the right of every vacant column.
    let mut root = Node {
        vacant: columns.iter().map(|column| 1 << column).sum(),
        leftward: 1 << rng.u32(..(size + 2).min(32)),
        rightward: 1 << rng.u32(..size),
        untried: 0,
    };
    root.untried = safe_at_root(root, rows[0], rows[0]);
    (rows, root)
}

#[test]
fn backtracking_counts_and_lists_every_filling() {
    fn property(seed: u64) {
        let (rows, root) = random_subtree(&mut fastrand::Rng::with_seed(seed));
        let mut expected = Vec::new();
        fillings(&rows, root, &mut Vec::new(), &mut expected);
        let unpack = |paths: &Paths, index| {
            let mut columns = [0; MAX_LISTED_ROWS];
            paths.unpack(index, &mut columns);
            columns[..rows.len()].to_vec()
        };

        for kernel in Kernel::supported() {
            let memory = &mut Vec::new();
            let mut search = |enough, paths: Option<&mut Paths>| {
                SubtreeTask { rows: &rows, node: root, enough, paths, memory }
                    .run_on(kernel)
                    .solutions
            };
            let mut paths = Paths::default();
            assert_eq!(search(1, None) > 0, !expected.is_empty(), "{kernel:?}");
            assert_eq!(search(u64::MAX, None), expected.len() as u64, "{kernel:?}");
            search(u64::MAX, Some(&mut paths));
            let listed = (0..paths.len()).map(|index| unpack(&paths, index));
            assert!(listed.eq(expected.iter().cloned()), "{kernel:?}");
        }
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(24, 1848))
        .tests(300)
        .quickcheck(property as fn(_));
}
