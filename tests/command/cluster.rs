//! The scripts in `examples/cluster`, run for real. Here `sbatch` is a stand-in, and
//! `tests/slurm/run` has a real one.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use itertools::Itertools;

use crate::{finish, program, queens, queens_in, scratch};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A folder that is empty but for a `queens` that fails on demand.
fn with_unreliable_queens(name: &str) -> PathBuf {
    let folder = scratch(name);
    symlink(Path::new(ROOT).join("tests/command/unreliable.sh"), folder.join("queens")).unwrap();
    folder
}

fn script(name: &str, folder: &Path, arguments: &str) -> Command {
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths(iter::once(folder.to_owned()).chain(env::split_paths(&path)));
    let mut script = program(Path::new(ROOT).join("examples/cluster").join(name), arguments);
    script.current_dir(folder).env("PATH", path.unwrap());
    script.env("REAL_QUEENS", env!("CARGO_BIN_EXE_queens"));
    script.env("PARALLEL_HOME", folder).env_remove("PARALLEL");
    script.env_remove("LOCK_WAIT").env_remove("TASKS");
    script
}

fn has_gnu_parallel() -> bool {
    let version = Command::new("parallel").arg("--version").output();
    let is_there = version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel"));
    if !is_there {
        assert!(env::var_os("QUEENS_REQUIRE_PARALLEL").is_none(), "GNU parallel is not installed");
        // Unlike `eprintln!`, this shows although the test passes.
        io::stderr().write_all(b"skipped: GNU parallel is not installed\n").unwrap();
    }
    is_there
}

#[test]
fn gnu_parallel_retries_a_shard_and_resumes_after_a_failure() {
    if !has_gnu_parallel() {
        return;
    }
    let folder = with_unreliable_queens("gnu parallel");
    let run = || finish(&mut script("parallel.sh", &folder, "work 4 14 --fundamental"), b"");
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let attempts = || [0, 1, 2, 3].map(|i| read("calls").matches(&format!(" {i}/4 ")).count());

    fs::write(folder.join("fail-once-1"), "").unwrap();
    fs::write(folder.join("fail-2"), "").unwrap();
    run().refusal("missing 1 of 4 shards: 2");
    assert_eq!(attempts(), [1, 2, 3, 1]);
    assert!(folder.join("work/2.journal").exists());

    fs::remove_file(folder.join("fail-2")).unwrap();
    for _ in 0..2 {
        assert_eq!(run().success(), "45752\n");
        assert_eq!(attempts(), [1, 2, 4, 1]);
    }
    let log = read("work/jobs.log");
    let statuses: Vec<_> = log.lines().map(|job| job.split('\t').nth(6).unwrap()).collect();
    assert_eq!(statuses[0], "Exitval");
    assert_eq!((statuses.len(), statuses.iter().filter(|&&status| status == "0").count()), (6, 4));
}

#[test]
fn the_folder_of_another_count_is_refused() {
    if !has_gnu_parallel() {
        return;
    }
    let folder = with_unreliable_queens("other folder");
    let run = |arguments| finish(&mut script("parallel.sh", &folder, arguments), b"");
    fs::write(folder.join("puzzle"), "1Q2/4/4/4").unwrap();
    assert_eq!(run("work 1 --from puzzle").success(), "1\n");
    assert_eq!(run("work 1 4 --queen 0,1 --threads 1").success(), "1\n");

    run("work 2 --from puzzle").refusal("in 1 shards, not 2");
    run("work 1 4").refusal("another count");
    fs::write(folder.join("puzzle"), "Q3/4/4/4").unwrap();
    run("work 1 --from puzzle").refusal("another count");
    fs::remove_file(folder.join("work/problem")).unwrap();
    run("work 1 4").refusal("unknown count");
    run("new 0 4").refusal("SHARDS");
}

#[test]
fn a_shard_waits_for_the_process_that_still_has_its_journal() {
    let folder = with_unreliable_queens("requeued");
    let journal = File::create(folder.join("1.journal")).unwrap();
    journal.lock().unwrap();
    let mut task = script("shard.sh", &folder, ". 1 3 14").spawn().unwrap();
    let said = BufReader::new(task.stderr.as_mut().unwrap()).lines().next();
    let had_result = folder.join("1.shard").exists();
    journal.unlock().unwrap();

    assert!(task.wait().unwrap().success() && !had_result);
    assert!(said.unwrap().unwrap().contains("waiting"));
    let result = fs::read_to_string(folder.join("1.shard")).unwrap();
    assert_eq!(result, queens("count 14 --shard 1/3").success());
}

#[test]
fn a_task_gives_up_on_a_lock_that_stays_and_counts_its_other_shards() {
    let folder = with_unreliable_queens("dead node");
    fs::write(folder.join("foreign"), "").unwrap();
    queens_in(&folder, "count 14 --shard 0/2 --journal 0.journal").success();
    let journal = File::open(folder.join("0.journal")).unwrap();
    journal.lock().unwrap();
    let run = || {
        let mut task = script("count.sbatch", &folder, "");
        task.arg(Path::new(ROOT).join("examples/cluster/shard.sh")).args([".", "1", "2", "14"]);
        finish(task.env("SLURM_ARRAY_TASK_ID", "0").env("LOCK_WAIT", "1"), b"")
    };
    let first = run();
    assert_eq!(first.status, 1, "{first:?}");
    assert!(first.stderr.contains("0.journal is still locked after 1 s"), "{first:?}");
    assert!(!folder.join("0.shard").exists() && folder.join("1.shard").exists());

    // The lock stays with the file that is replaced.
    fs::copy(folder.join("0.journal"), folder.join("copy")).unwrap();
    fs::rename(folder.join("copy"), folder.join("0.journal")).unwrap();
    run().success();
    assert_eq!(queens_in(&folder, "merge 0.shard 1.shard").success(), "365596\n");
}

#[test]
fn a_wait_that_is_no_number_of_seconds_is_refused() {
    let folder = with_unreliable_queens("bad wait");
    let run = finish(script("shard.sh", &folder, ". 0 1 8").env("LOCK_WAIT", "5m"), b"");
    assert!(run.status == 1 && run.stderr.contains("LOCK_WAIT must be"), "{run:?}");
}

/// The arguments of each call of `sbatch` that `slurm.sh` makes. Job IDs count from 1.
fn submissions(folder: &Path, tasks: u32, arguments: &str) -> Vec<String> {
    let sbatch = folder.join("sbatch");
    let calls = folder.join("submitted");
    let text = "#!/bin/sh\necho \"$*\" >>submitted\necho \"$(wc -l <submitted);cluster\"\n";
    fs::write(&sbatch, text).unwrap();
    fs::set_permissions(&sbatch, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(&calls, "").unwrap();
    finish(script("slurm.sh", folder, arguments).env("TASKS", tasks.to_string()), b"").success();
    fs::read_to_string(calls).unwrap().lines().map(String::from).collect()
}

/// The value of `--array` in a call of `sbatch`.
fn array(call: &str) -> &str {
    call.split(' ').find_map(|word| word.strip_prefix("--array=")).unwrap()
}

fn mark_finished(work: &Path, shards: impl IntoIterator<Item = u32>) {
    shards.into_iter().for_each(|i| fs::write(work.join(format!("{i}.shard")), "done").unwrap());
}

#[test]
fn slurm_gets_its_tasks_as_ranges() {
    let folder = with_unreliable_queens("ranges");
    let calls = submissions(&folder, 1042, "100% 1042 14");
    assert_eq!((calls.len(), array(&calls[0])), (2, "0-1041"));
    assert!(calls[0].contains("/100%%/logs/%a.log"), "{calls:?}");

    mark_finished(&folder.join("100%"), [1, 3, 4, 7, 1040]);
    assert_eq!(array(&submissions(&folder, 1042, "100% 1042 14")[0]), "0,2,5-6,8-1039,1041");

    mark_finished(&folder.join("100%"), 0..1042);
    let calls = submissions(&folder, 1042, "100% 1042 14");
    assert!(calls.len() == 1 && !calls[0].contains("--dependency"), "{calls:?}");
}

#[test]
fn scattered_tasks_go_to_slurm_in_several_arrays_and_the_merge_waits_for_all() {
    let folder = with_unreliable_queens("scattered");
    submissions(&folder, 4000, "work 4000 14");
    mark_finished(&folder.join("work"), (1..4000).step_by(2));
    let mut calls = submissions(&folder, 4000, "work 4000 14");
    let merge = calls.pop().unwrap();
    assert!(merge.contains("--dependency=afterany:1:2:3 "), "{merge}");
    assert!(calls.iter().all(|call| array(call).len() < 4096));
    assert_eq!(calls.iter().map(|call| array(call)).join(","), (0..4000).step_by(2).join(","));
}

#[test]
fn gnu_parallel_leaves_the_names_of_folders_and_files_alone() {
    if !has_gnu_parallel() {
        return;
    }
    let folder = with_unreliable_queens("odd {} names");
    for (work, file) in [("a{}b", "{.}"), ("{#} 'é' $HOME", ":::"), ("{=1=}\\", "{1}\n*")] {
        fs::write(folder.join(file), "1Q2/4/4/4").unwrap();
        let mut parallel = script("parallel.sh", &folder, "");
        assert_eq!(finish(parallel.args([work, "2", "--from", file]), b"").success(), "1\n");
    }
}

/// The total that `parallel.sh` prints for the folder `work`, and the method of its last shard.
fn total_and_method(folder: &Path, arguments: &str) -> (String, String) {
    let total = finish(&mut script("parallel.sh", folder, &format!("work 2 {arguments}")), b"");
    let total = total.success().trim().to_owned();
    let line = fs::read_to_string(folder.join("work/1.shard")).unwrap();
    fs::remove_file(folder.join("work/1.shard")).unwrap();
    fs::remove_file(folder.join("work/1.journal")).unwrap();
    let division = line.split_once(r#""division":""#).unwrap().1;
    (total, division.split_once('/').unwrap().0.to_owned())
}

#[test]
fn a_new_folder_takes_the_default_or_the_named_method_and_keeps_to_it() {
    if !has_gnu_parallel() {
        return;
    }
    for (flag, method, other) in [
        ("", "whole", "halves"),
        ("--method colours", "colours", "halves"),
        ("--method=halves", "halves", "colours"),
    ] {
        let folder = with_unreliable_queens("methods");
        let expected = ("14200".to_owned(), method.to_owned());
        assert_eq!(total_and_method(&folder, &format!("12 {flag}")), expected);
        assert_eq!(total_and_method(&folder, "12"), expected);
        let mut changed = script("parallel.sh", &folder, &format!("work 2 12 --method {other}"));
        finish(&mut changed, b"").refusal("another count");
    }
}

#[test]
fn a_new_folder_does_without_colours_on_a_board_too_large_for_them() {
    if !has_gnu_parallel() {
        return;
    }
    let folder = with_unreliable_queens("too large for colours");
    fs::write(folder.join("puzzle"), queens("puzzle 33 --seed 1").success()).unwrap();
    let (total, method) = total_and_method(&folder, "--from puzzle");
    assert!(total == "1" && method != "colours", "{total} by {method}");
}

/// The folders in `tests/fixtures/folders` were begun by earlier releases, with no method named.
/// Each has one finished shard of three, and one that has only a journal.
#[test]
fn a_folder_of_an_earlier_release_is_finished_with_what_it_holds() {
    if !has_gnu_parallel() {
        return;
    }
    for (name, problem) in [
        ("first-whole", "12 --fundamental"),
        ("first-halves", "14"),
        ("first-prefixes", "16 --block 0,0 --block 1,5 --queen 8,8"),
        ("second-colours", "12 --block 0,0"),
    ] {
        let folder = with_unreliable_queens("released");
        fs::create_dir(folder.join("work")).unwrap();
        for file in fs::read_dir(Path::new(ROOT).join("tests/fixtures/folders").join(name)).unwrap()
        {
            let file = file.unwrap();
            fs::write(folder.join("work").join(file.file_name()), fs::read(file.path()).unwrap())
                .unwrap();
        }
        let total = finish(&mut script("parallel.sh", &folder, &format!("work 3 {problem}")), b"");
        assert_eq!(total.success(), queens(&format!("count {problem}")).success(), "{name}");
        assert!(!fs::read_to_string(folder.join("calls")).unwrap().contains(" 0/3 "), "{name}");

        // A journal also goes on by itself, with no method named.
        let line =
            queens_in(&folder, &format!("count {problem} --shard 0/3 --journal work/0.journal"));
        assert_eq!(line.success(), fs::read_to_string(folder.join("work/0.shard")).unwrap());
    }
}

#[test]
fn a_new_folder_of_a_sparse_problem_is_not_counted_by_colours() {
    let folder = with_unreliable_queens("sparse");
    let row = |row: usize| {
        (0..28).map(move |column| if (column + 26 * row) % 28 < 4 { '.' } else { 'x' })
    };
    fs::write(folder.join("band"), (0..28).map(|number| String::from_iter(row(number))).join("\n"))
        .unwrap();
    assert!(submissions(&folder, 10, "work 10 --from band")[0].ends_with(" --method branches"));
}

#[test]
fn slurm_tasks_are_told_the_method_of_their_folder_with_no_warning() {
    let folder = with_unreliable_queens("slurm methods");
    assert!(submissions(&folder, 10, "new 10 26")[0].ends_with(" 26 --method colours"));
    submissions(&folder, 10, "work 10 26 --method halves");
    assert!(submissions(&folder, 10, "work 10 26")[0].ends_with(" 26 --method halves"));
}

#[test]
fn a_full_disk_leaves_no_half_written_result() {
    let folder = with_unreliable_queens("half written");
    let line = queens_in(&folder, "count 14 --shard 0/1 --journal 0.journal").success();
    let task = || script("shard.sh", &folder, ". 0 1 14");
    let mut cramped = program("prlimit", "--fsize=100 --core=0");
    let plain = task();
    cramped.arg(plain.get_program()).args(plain.get_args()).current_dir(&folder);
    cramped.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    assert!(!cramped.output().unwrap().status.success());

    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let torn = files.filter(|file| fs::read(file).unwrap() == line.as_bytes()[..100]);
    assert!(torn.count() == 1 && !folder.join("0.shard").exists());
    finish(&mut task(), b"").success();
    assert_eq!(queens_in(&folder, "merge 0.shard").success(), "365596\n");
}
