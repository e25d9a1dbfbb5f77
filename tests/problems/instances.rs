//! The published CSPLib instances, with their verdicts.

use std::fs::{self, File};
use std::path::Path;

use queens::Problem;

/// The problems in the folder `blocked` or `diagonals`, each with whether it has a solution.
/// `None`, with a note, where the data is absent.
pub fn read(set: &str) -> Option<Vec<(Problem, bool)>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(set);
    let Ok(answers) = fs::read_to_string(folder.join("answers.txt")) else {
        eprintln!("skipped: {} is absent", folder.display());
        return None;
    };
    let instance = |line: &str| {
        let open = |name| File::open(folder.join(name)).unwrap();
        let (problem, verdict) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, verdict] => (Problem::read(open(name)), verdict),
            [name, count, verdict] => {
                (Problem::read_with_diagonals(open(name), count.parse().unwrap()), verdict)
            }
            _ => panic!("not an answer: {line}"),
        };
        (problem.unwrap(), verdict == "yes")
    };
    Some(answers.lines().filter(|line| !line.starts_with('#')).map(instance).collect())
}
