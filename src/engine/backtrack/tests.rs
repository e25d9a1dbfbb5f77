//! Every kernel that the CPU has agrees with a plain recursion.

use quickcheck::{Gen, QuickCheck};

use super::*;

/// All ways to fill `rows` from the `vacant` columns, in order.
fn fillings(rows: &[Row], vacant: u32, placed: &mut Vec<u32>, found: &mut Vec<Vec<u32>>) {
    let Some(row) = rows.get(placed.len()) else { return found.push(placed.clone()) };
    for column in (0..32).filter(|column| (vacant & row.allowed) >> column & 1 == 1) {
        let attacks =
            |(above, &queen): (&Row, &u32)| queen.abs_diff(column) == row.number - above.number;
        if !rows.iter().zip(&*placed).any(attacks) {
            placed.push(column);
            fillings(rows, vacant ^ 1 << column, placed, found);
            placed.pop();
        }
    }
}

#[test]
fn backtracking_counts_and_lists_every_filling() {
    fn property(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let height = rng.usize(1..=MAX_LISTED_ROWS);
        let size = rng.u32(height as u32..=32);
        let [mut numbers, columns] = [(); 2].map(|()| {
            let mut lines: Vec<_> = (0..size).collect();
            rng.shuffle(&mut lines);
            lines[..height].to_vec()
        });
        numbers.sort_unstable();
        let vacant = columns.iter().map(|column| 1 << column).sum();
        let mut allowed = || rng.u32(..) | if height < 10 { rng.u32(..) } else { 0 };
        let rows: Vec<_> =
            numbers.into_iter().map(|number| Row { number, allowed: allowed() }).collect();
        let node = Node { vacant, untried: vacant & rows[0].allowed, ..Node::default() };
        let mut expected = Vec::new();
        fillings(&rows, vacant, &mut Vec::new(), &mut expected);

        for kernel in Kernel::supported() {
            let (mut backtracker, mut paths) = (Backtracker::new(kernel), Vec::new());
            assert_eq!(backtracker.count(&rows, node, 1) > 0, !expected.is_empty(), "{kernel:?}");
            assert_eq!(
                backtracker.count(&rows, node, u64::MAX),
                expected.len() as u64,
                "{kernel:?}"
            );
            backtracker.list(&rows, node, &mut paths);
            let columns = |path: Path| {
                let mut unpacked = vec![0; height];
                path.unpack(columns.iter().sum::<u32>() as usize, &mut unpacked);
                unpacked.into_iter().map(|column| column as u32).collect::<Vec<_>>()
            };
            assert!(paths.into_iter().map(columns).eq(expected.iter().cloned()), "{kernel:?}");
        }
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(24, 1848))
        .tests(150)
        .quickcheck(property as fn(_));
}
