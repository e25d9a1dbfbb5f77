//! Shards merge to the total, or to an error, and never to a wrong number.

use std::fs;

use crate::{command, finish, queens, queens_in, queens_reading, scratch};

/// The line of each shard of a count.
fn lines(count: &str, shards: usize) -> Vec<String> {
    (0..shards).map(|i| queens(&format!("count {count} --shard {i}/{shards}")).success()).collect()
}

#[test]
fn shards_add_up_to_the_whole_count() {
    for count in ["0", "1", "3", "8", "14", "9 --fundamental", "15 --fundamental", "15 --queen 3,5"]
    {
        let whole = queens(&format!("count {count}")).success();
        assert_eq!(queens_reading("merge", lines(count, 3).concat()).success(), whole, "{count}");
    }
}

#[test]
fn shards_come_from_files_and_standard_input_in_any_order_and_twice() {
    let folder = scratch("merge");
    let lines = lines("14", 3);
    fs::write(folder.join("a"), lines[2].clone() + &lines[0]).unwrap();
    fs::write(folder.join("b"), &lines[1]).unwrap();
    fs::write(folder.join("empty"), "").unwrap();
    assert_eq!(queens_in(&folder, "merge b empty a b").success(), "365596\n");

    let mut mixed = command("merge a -");
    let run = finish(mixed.current_dir(&folder), lines[1].as_bytes());
    assert_eq!(run.success(), "365596\n");
    queens_in(&folder, "merge a b lost").refusal("lost: ");
}

#[test]
fn a_shard_with_a_journal_prints_the_same_line_each_time() {
    let folder = scratch("shard journal");
    for (name, count) in [("a", "14 --fundamental"), ("b", "15 --queen 3,5"), ("c", "8")] {
        let line = queens(&format!("count {count} --shard 1/3")).success();
        for _ in 0..2 {
            let arguments = format!("count {count} --shard 1/3 --journal {name}");
            assert_eq!(queens_in(&folder, &arguments).success(), line);
        }
        queens_in(&folder, &format!("merge {name}")).refusal("this is a journal");
    }
}

#[test]
fn a_log_with_both_output_streams_merges() {
    let warning = "warning: this count will take a while: 9 seconds more, at its pace so far\n";
    let log = warning.to_owned() + &lines("8", 1)[0];
    assert_eq!(queens_reading("merge", log).success(), "92\n");
}

#[test]
fn missing_shards_are_listed_for_sbatch() {
    let lines = lines("8", 9);
    let run = queens_reading("merge", [1, 5, 6].map(|index| &*lines[index]).concat());
    assert_eq!(run.stderr, "error: missing 6 of 9 shards: 0,2-4,7-8\n");
    run.refusal("missing");
    queens("merge").refusal("no shards");
}

#[test]
fn lines_that_do_not_belong_are_refused_by_file_and_line() {
    let folder = scratch("bad shards");
    let good = lines("8", 2);
    let recounted = good[0].split_once(r#","crc32""#).unwrap().0.replace(r#""92""#, r#""93""#);
    let checksum = crc32fast::hash(recounted.as_bytes());
    for (line, cause) in [
        (&*format!(r#"{recounted},"crc32":"{checksum:08x}"}}"#), "two different counts"),
        (&good[0].replace(r#""92""#, r#""93""#), "altered"),
        (&good[0][..60], "not a whole JSON object"),
        (&lines("9", 2)[1], r#"its problem is "n=9""#),
        (&lines("8 --fundamental", 2)[1], "eighths of classes"),
        (&lines("8", 3)[1], "2 shards"),
        ("92", "expected a shard's line"),
    ] {
        fs::write(folder.join("all"), good.concat() + line).unwrap();
        let run = queens_in(&folder, "merge all");
        assert!(run.stderr.starts_with("error: all: line 3"), "{run:?}");
        run.refusal(cause);
    }
}

#[test]
fn shards_that_do_not_exist_are_refused() {
    for shard in ["2/2", "0/0", "-1/2", "1", "a/b", "0/1000000001"] {
        queens(&format!("count 8 --shard {shard}")).refusal("--shard");
    }
}

#[test]
fn each_method_has_shards_of_its_own() {
    let [halves, colours] =
        ["halves", "colours"].map(|name| lines(&format!("15 --method {name}"), 2));
    assert_eq!(colours, lines("15", 2));
    assert_eq!(queens_reading("merge", halves.concat()).success(), "2279184\n");
    queens_reading("merge", halves[0].clone() + &colours[1]).refusal("--method halves");
    queens("count 15 --queen 0,0 --method halves").refusal("empty board");
}

#[test]
fn a_shard_with_no_method_takes_the_quickest_on_every_kernel_and_warns_of_nothing() {
    let dead_row: String = (0..28).map(|column| format!(" --block 27,{column}")).collect();
    for (count, division) in [
        ("22", "colours/"),
        ("20 --block 0,0", "colours/"),
        ("17", "colours/"),
        (&format!("28{dead_row}"), "branches/"),
    ] {
        for kernel in ["scalar", "portable", ""] {
            let mut shard = command(&format!("count {count} --shard 999999/1000000"));
            let line = finish(shard.env("QUEENS_SIMD", kernel), b"").success();
            assert!(line.contains(division), "{line}");
        }
    }
}

#[test]
fn shards_of_an_earlier_default_finish_with_the_method_that_merge_names() {
    let count = "16 --block 0,0";
    let earlier = lines(&format!("{count} --method prefixes"), 2);
    let refused = queens_reading("merge", earlier[0].clone() + &lines(count, 2)[1]);
    refused.refusal("all with --method prefixes, or all with --method colours");
    assert_eq!(
        queens_reading("merge", earlier.concat()).success(),
        queens(&format!("count {count}")).success()
    );
}
