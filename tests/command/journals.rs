//! However a count with a journal is stopped, the same command brings it to the exact total.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Child;
use std::time::Duration;
use std::{fs, thread};

use crate::{finish, program, queens_in, scratch};

const QUEENS: &str = env!("CARGO_BIN_EXE_queens");

/// A count in the background, whose journal is `j` in its folder. It ends with the test.
struct Running<'a> {
    child: Child,
    folder: &'a Path,
}

impl<'a> Running<'a> {
    fn start(folder: &'a Path, variables: &str, arguments: &str) -> Self {
        // Where the tests themselves run in the background, Ctrl-C would be ignored.
        let mut env = program("env", &format!("--default-signal=INT {variables}"));
        env.arg(QUEENS).args(["count", "--journal", "j"]).args(arguments.split_whitespace());
        Self { child: env.current_dir(folder).spawn().unwrap(), folder }
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        finish(program("sh", "-c").arg(kill), b"").success();
    }

    /// Lets it work a little, and then holds it until an entry is due. So a short count will do.
    fn dawdle(&self) {
        thread::sleep(Duration::from_millis(60));
        self.signal("STOP");
        thread::sleep(Duration::from_secs(1));
        self.signal("CONT");
    }

    /// Waits until the journal has this many whole lines. False if the count ends first.
    fn reaches(&mut self, lines: usize) -> bool {
        while self.child.try_wait().unwrap().is_none() {
            if whole_lines(self.folder).lines().count() >= lines {
                return true;
            }
            thread::sleep(Duration::from_millis(2));
        }
        false
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// The journal, but for a torn last line.
fn whole_lines(folder: &Path) -> String {
    let text = fs::read_to_string(folder.join("j")).unwrap_or_default();
    text.split_inclusive('\n').filter(|line| line.ends_with('\n')).collect()
}

/// Stops a count at several points. False if it was over before the last of them.
fn interrupt(folder: &Path, n: usize) -> bool {
    // The first comes before there is a journal, and the second before that has any work.
    for (lines, signal, variables, threads) in [
        (0, "KILL", "", 1),
        (1, "KILL", "", 2),
        (2, "KILL", "", 1),
        (3, "KILL", "QUEENS_SIMD=portable", 3),
        (4, "INT", "QUEENS_SIMD=avx2", 2),
    ] {
        let before = whole_lines(folder);
        let mut count = Running::start(folder, variables, &format!("{n} --threads {threads}"));
        if lines > 1 {
            count.dawdle();
        }
        if count.reaches(lines) {
            count.signal(signal);
        }
        let status = count.child.wait().unwrap();
        assert!(whole_lines(folder).starts_with(&before), "finished work was lost");
        if status.success() {
            return false;
        }
        assert_eq!(status.signal(), Some(if signal == "INT" { 2 } else { 9 }));
    }
    true
}

#[test]
fn a_count_that_is_killed_again_and_again_ends_exactly() {
    // A machine that is too quick for one size gets the next.
    let sizes = [(18, "666090624\n"), (19, "4968057848\n"), (20, "39029188884\n")];
    let was_interrupted = sizes.into_iter().any(|(n, total)| {
        let folder = scratch("killed");
        let was_interrupted = interrupt(&folder, n);
        let before = whole_lines(&folder);
        let resume = format!("count {n} --journal j");
        // On a slow machine, this run also says how long it will take.
        let resumed = queens_in(&folder, &resume);
        assert_eq!((resumed.status, &*resumed.stdout), (0, total), "{resumed:?}");

        // No work was lost. None was done twice either, or the journal would now be refused.
        let finished = whole_lines(&folder);
        assert!(finished.starts_with(&before));
        assert_eq!(queens_in(&folder, &resume).success(), total);
        was_interrupted && finished != before
    });
    assert!(was_interrupted);
}

#[test]
fn a_finished_journal_gives_its_total_without_counting() {
    // To count this would take centuries. The entry claims that all units add up to 7.
    let folder = scratch("finished");
    Running::start(&folder, "", "32 --threads 1").reaches(1);
    let header = whole_lines(&folder).lines().next().unwrap().to_owned();
    let entry = "0-150289698 7";
    let checksum = crc32fast::hash(format!("{header}{entry}").as_bytes());
    let journal = format!("{header}\n{entry} {checksum:08x}\n");
    fs::write(folder.join("j"), &journal).unwrap();
    assert_eq!(queens_in(&folder, "count 32 --journal j").success(), "7\n");
    assert_eq!(whole_lines(&folder), journal);
}

#[test]
fn a_full_disk_stops_the_count_and_spoils_nothing() {
    let folder = scratch("full disk");
    let with_room_for = |bytes: usize, n: usize| {
        let line = format!("trap '' XFSZ; prlimit --fsize={bytes} \"$0\" count {n} --journal j");
        finish(program("sh", "-c").args([&line, QUEENS]).current_dir(&folder), b"")
    };
    // Nothing fits, then part of the header, then part of the first entry.
    for bytes in [0, 50, 145] {
        with_room_for(bytes, 15).refusal("journal j: File too large");
        assert_eq!(fs::read(folder.join("j")).unwrap().len(), bytes);
    }
    assert_eq!(whole_lines(&folder).lines().count(), 1);
    for _ in 0..2 {
        assert_eq!(queens_in(&folder, "count 15 --journal j").success(), "2279184\n");
    }

    // It does not count on for hours with nowhere to write.
    fs::remove_file(folder.join("j")).unwrap();
    with_room_for(145, 23).refusal("intact");
}

#[test]
fn a_journal_is_refused_for_as_long_as_another_process_has_it() {
    let folder = scratch("in use");
    let mut first = Running::start(&folder, "", "23 --threads 1");
    assert!(first.reaches(1));
    let before = whole_lines(&folder);
    queens_in(&folder, "count 23 --journal j").refusal("journal j: another process is using it");
    assert!(whole_lines(&folder).starts_with(&before));

    drop(first);
    queens_in(&folder, "count 8 --journal j").refusal("it belongs to another count");
}

#[test]
fn a_file_that_is_not_this_counts_journal_is_refused_and_left_alone() {
    let folder = scratch("wrong journals");
    let shard = queens_in(&folder, "count 14 --shard 0/1 --journal j").success();
    let journal = whole_lines(&folder);
    for (text, arguments, cause) in [
        (&*journal, "15", r#"its problem is "n=14", not "n=15""#),
        (&journal, "14 --queen 0,0", "queen=0,0"),
        (&journal, "14 --fundamental", r#"it counts "solutions""#),
        (&journal, "14 --shard 1/2", "its shard is 0/1, not 1/2"),
        (&journal.replace("\n0-", "\n1-"), "14", "line 2 is damaged"),
        (&journal.replace("n=14", "n=15"), "15", "altered"),
        (&journal.replace(r#""version":1"#, r#""version":2"#), "14", "version is 2"),
        (&shard, "14", "a shard's result, not a journal"),
        ("my notes", "14", "not a journal"),
    ] {
        fs::write(folder.join("j"), text).unwrap();
        queens_in(&folder, &format!("count {arguments} --journal j")).refusal(cause);
        assert_eq!(fs::read_to_string(folder.join("j")).unwrap(), text);
    }
    queens_in(&folder, "count 14 --journal .").refusal("not a regular file");
    queens_in(&folder, "count 14 --journal nowhere/j").refusal("journal nowhere/j: ");
}

/// The command, on a system whose C library has `function` in place of its own.
fn queens_with(function: &str, folder: &Path, arguments: &str) -> crate::Run {
    let headers = "#include <errno.h>\n#include <stdio.h>\n#include <sys/stat.h>\n";
    let mut compiler = program("cc", "-shared -fPIC -o library.so -x c -");
    finish(compiler.current_dir(folder), format!("{headers}{function}").as_bytes()).success();
    let mut queens = program(QUEENS, arguments);
    finish(queens.env("LD_PRELOAD", "./library.so").current_dir(folder), b"")
}

#[test]
fn a_journal_works_where_the_file_system_has_no_locks() {
    // NFS with no lock daemon, and Cray's DVS.
    for code in ["ENOLCK", "524"] {
        let flock = format!("int flock(int file, int how) {{ errno = {code}; return -1; }}");
        let run = queens_with(&flock, &scratch("no locks"), "count 14 --journal j");
        assert_eq!(run.success(), "365596\n");
    }
}

#[test]
fn a_journal_works_where_the_file_system_cannot_sync_but_not_where_the_disk_fails() {
    let count_with = |code| {
        let fdatasync = format!("int fdatasync(int file) {{ errno = {code}; return -1; }}");
        queens_with(&fdatasync, &scratch("no sync"), "count 14 --journal j")
    };
    assert_eq!(count_with("EINVAL").success(), "365596\n");
    assert_eq!(count_with("ENOTSUP").success(), "365596\n");
    count_with("EIO").refusal("Input/output error");
}

#[test]
fn the_folder_of_a_new_journal_is_synced() {
    let fsync = r#"int fsync(int file) {
        struct stat about;
        return fstat(file, &about) || (S_ISDIR(about.st_mode) && fputs("folder", stderr) < 0);
    }"#;
    let folder = scratch("synced");
    let said = || queens_with(fsync, &folder, "count 8 --journal j").stderr;
    assert_eq!([said(), said()], ["folder", ""]);
}

#[test]
fn a_read_only_journal_serves_only_if_it_is_finished() {
    // Permissions would not stop a test that runs as root.
    let open = "int openat(int, const char *, int, ...);
        int open64(const char *path, int flags, int mode) {
            if (flags & 3) { errno = EROFS; return -1; }
            return openat(-100, path, flags, mode);
        }";
    let folder = scratch("read-only");
    queens_in(&folder, "count 14 --journal j").success();
    assert_eq!(queens_with(open, &folder, "count 14 --journal j").success(), "365596\n");
    fs::write(folder.join("j"), whole_lines(&folder).split_inclusive('\n').next().unwrap())
        .unwrap();
    queens_with(open, &folder, "count 14 --journal j").refusal("Read-only");
}
