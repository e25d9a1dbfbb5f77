//! Shards add up to the total, and a merge never gives a wrong one.

use queens::{Counter, Diagonal, Error, Merger, Method, Problem, Shard, ShardCount};

use crate::common::{AnyProblem, check};

fn empty(n: usize) -> Problem {
    Problem::new(n).unwrap()
}

fn lines(problem: &Problem, fundamental: bool, shards: u64) -> Vec<String> {
    let line = |index| {
        let counter = Counter::new(problem);
        let counter = if fundamental { counter.fundamental() } else { counter };
        counter.run_shard(Shard::new(index, shards).unwrap()).unwrap().to_string()
    };
    (0..shards).map(line).collect()
}

fn merge(text: impl AsRef<[u8]>) -> Result<u128, Error> {
    let mut merger = Merger::new();
    merger.read(text.as_ref())?;
    merger.total()
}

#[track_caller]
fn assert_refused(text: String, cause: &str) {
    let error = merge(text).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn shards_of_any_problem_add_up() {
    fn property(AnyProblem(problem): AnyProblem<14>, shards: u8) -> bool {
        let walked = problem.solutions().fold(0, |count, _| count + 1);
        merge(lines(&problem, false, u64::from(shards % 20) + 1).join("\n")).unwrap() == walked
    }
    check(60, property as fn(_, _) -> _);
}

#[test]
fn shards_of_every_size_add_up_also_where_they_outnumber_the_units() {
    for n in 0..=15 {
        let classes = empty(n).solutions().fundamental().count() as u128;
        for shards in [1, 7, 1000] {
            assert_eq!(
                merge(lines(&empty(n), false, shards).join("\n")).unwrap(),
                empty(n).count()
            );
            assert_eq!(merge(lines(&empty(n), true, shards).join("\n")).unwrap(), classes);
        }
    }
}

#[test]
fn shards_of_a_wide_board_add_up() {
    let solution = queens::AnyOrder::new(70).next().unwrap();
    let problem =
        (15..70).fold(empty(70), |problem, row| problem.queen(row, solution[row]).unwrap());
    let walked = problem.solutions().fold(0, |count, _| count + 1);
    assert_eq!(merge(lines(&problem, false, 5).join("\n")).unwrap(), walked);
}

#[test]
fn order_duplicates_and_the_way_a_file_is_saved_do_not_matter() {
    let [a, b, c] = lines(&empty(14), false, 3).try_into().unwrap();
    let text = format!(
        "\u{FEFF}# fourteen\r\n{c}\r\n\r\n  {a}  \r\n{c}\r\n{}",
        b.replace("\",\"", "\", \"")
    );
    assert_eq!(merge(&text).unwrap(), 365_596);
    assert_eq!(merge(text.replace('\n', "")).unwrap(), 365_596);
    assert_eq!(merge(format!("\u{FEFF}{a}\n\u{FEFF}{b}\n\u{FEFF}{c}\n")).unwrap(), 365_596);
    assert_eq!(
        merge(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(),
        365_596
    );
}

#[test]
fn a_json_tool_may_rewrite_a_line() {
    let line = lines(&empty(8), false, 1).remove(0);
    let object: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!(object["count"], "92");
    assert_ne!(object.to_string(), line);
    assert_eq!(merge(object.to_string()).unwrap(), 92);
}

#[test]
fn missing_shards_are_listed_for_sbatch() {
    let all = lines(&empty(14), false, 10);
    assert_refused(
        [1, 5, 7].map(|index| &*all[index]).join("\n"),
        "missing 7 of 10 shards: 0,2-4,6,8-9",
    );
    assert!(matches!(merge(""), Err(Error::NoShards)));
}

#[test]
fn shards_of_different_counts_do_not_mix() {
    let first = lines(&empty(14), false, 2).remove(0);
    let with = |other: Vec<String>| format!("{first}\n{}", other[1]);
    assert_refused(
        with(lines(&empty(15), false, 2)),
        r#"line 2, column 1: shard 1/2 is not of the same count as the first: its problem is "n=15", not "n=14""#,
    );
    assert_refused(
        with(lines(&empty(14).exclude(Diagonal::Difference(-1)).unwrap(), false, 2)),
        "n=14 difference=-1",
    );
    assert_refused(with(lines(&empty(14), true, 2)), "it counts \"eighths of classes\"");
    assert_refused(with(lines(&empty(14), false, 3)), "that has 2 shards");
}

/// `line` with one change, and a checksum that fits it.
fn reissued(line: &str, from: &str, to: &str) -> String {
    let body = line.split(",\"crc32\"").next().unwrap().replacen(from, to, 1);
    format!("{body},\"crc32\":\"{:08x}\"}}", crc32fast::hash(body.as_bytes()))
}

#[test]
fn intact_lines_that_disagree_are_refused() {
    let line = lines(&empty(8), false, 1).remove(0);
    assert_refused(
        format!("{line}\n{}", reissued(&line, "\"92\"", "\"93\"")),
        "two different counts: 92 and 93",
    );
    assert_refused(
        format!("{line}\n{}", reissued(&line, "whole/1", "halves/9")),
        "its division is",
    );
    assert_refused(reissued(&line, "\"version\":1", "\"version\":2"), "format version is 2");
    assert_refused(reissued(&lines(&empty(8), true, 1)[0], "\"96\"", "\"97\""), "no whole number");
}

#[test]
fn no_altered_or_torn_line_is_accepted() {
    let line = lines(&empty(8).queen(0, 0).unwrap(), false, 1).remove(0);
    for index in 0..line.len() {
        assert!(line[..index].parse::<ShardCount>().is_err());
        for byte in (b'!'..=b'~').filter(|&byte| byte != line.as_bytes()[index]) {
            let mut altered = line.clone().into_bytes();
            altered[index] = byte;
            assert!(merge(&altered).is_err(), "{}", String::from_utf8_lossy(&altered));
        }
    }
    assert_refused(line.replace("\"4\"", "\"5\""), "checksum does not match");
    assert_refused(line.replace('{', "{\"note\":1,"), "checksum does not match");
}

#[test]
fn a_shard_must_exist() {
    for text in ["2/2", "0/0", "-1/2", "1", "1/2/3", "a/b", "0.5/2", "0/1000000001", ""] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

/// The files in `tests/fixtures` are what format version 1 wrote. They must never change.
#[test]
fn stored_shards_still_merge_and_mix_with_new_ones() {
    let constrained = empty(15).queen(3, 5).unwrap().block(0, 0).unwrap();
    let constrained =
        constrained.exclude(Diagonal::Sum(20)).unwrap().exclude(Diagonal::Difference(-7)).unwrap();
    let walked = constrained.solutions().fold(0, |count, _| count + 1);
    for (stored, problem, method, fundamental, total) in [
        (include_str!("../fixtures/v1/8.shards"), empty(8), Method::Branches, false, 92),
        (include_str!("../fixtures/v1/15.shards"), empty(15), Method::Halves, false, 2_279_184),
        (
            include_str!("../fixtures/v1/16-classes.shards"),
            empty(16),
            Method::Halves,
            true,
            1_846_955,
        ),
        (
            include_str!("../fixtures/v1/15-constrained.shards"),
            constrained,
            Method::Prefixes,
            false,
            walked,
        ),
    ] {
        assert_eq!(merge(stored).unwrap(), total);
        for stored in stored.lines().map(|line| line.parse::<ShardCount>().unwrap()) {
            let counter = Counter::new(&problem).method(method);
            let counter = if fundamental { counter.fundamental() } else { counter };
            assert_eq!(counter.run_shard(stored.shard()).unwrap(), stored);
        }
    }
    // From n = 22 the units are numbered in another order.
    for (stored, n) in include_str!("../fixtures/v1/large.shards").lines().zip([22, 23]) {
        let stored: ShardCount = stored.parse().unwrap();
        let counter = Counter::new(&empty(n)).method(Method::Halves);
        assert_eq!(counter.run_shard(stored.shard()).unwrap(), stored);
    }
}

#[test]
fn json_of_any_depth_or_magnitude_is_refused_as_a_shards_line() {
    let line = lines(&empty(8), false, 1).remove(0);
    assert_refused("[".repeat(1_000_000), "not a whole JSON object");
    for number in ["1e99999999999", "-1", "0.5", "99999999999999999999999"] {
        assert_refused(line.replace("\"shard\":0", &format!("\"shard\":{number}")), "line 1");
    }
}
