//! The scripts in `examples/cluster`, run for real. Those for Slurm are in `tests/slurm/run`.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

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
