//! A file of lines that one process appends to, and that outlasts a crash.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

/// `ENOTSUP` on Apple's systems, where the standard library gives it no kind.
const APPLE_UNSUPPORTED: i32 = 45;

/// A file that no other process may write to. The lock goes when the process does.
pub(super) struct LockedFile {
    file: File,
    /// Why the file could be opened only for reading.
    read_only: Option<io::Error>,
}

impl LockedFile {
    /// Opens or makes the file at `path`. One that can only be read is no error yet.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe or a device could wait for ever.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let writable =
            File::options().read(true).write(true).create(true).truncate(false).open(path);
        let opened = match writable {
            Ok(file) => Self { file, read_only: None },
            Err(error) => match File::open(path) {
                Ok(file) => Self { file, read_only: Some(error) },
                Err(_) => return Err(error),
            },
        };
        let file = &opened.file;
        match if opened.read_only.is_some() { file.try_lock_shared() } else { file.try_lock() } {
            Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is using it")),
            // Some cluster file systems have no locks, and each says so in its own way. Two writers
            // then break a journal's chain of checksums.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(opened),
        }
    }

    /// Reads the file from its start.
    pub(super) fn reader(&self) -> io::Result<BufReader<&File>> {
        (&self.file).rewind()?;
        Ok(BufReader::new(&self.file))
    }

    /// Drops all but the first `length` bytes, and gets ready to append.
    pub(super) fn cut_at(&mut self, length: u64) -> io::Result<()> {
        if let Some(error) = self.read_only.take() {
            return Err(error);
        }
        if length < self.file.metadata()?.len() {
            self.file.set_len(length)?;
        }
        self.file.seek(SeekFrom::Start(length)).map(drop)
    }

    /// Adds a line, and waits until the disk has it. Some network file systems cannot be asked to
    /// do that, and there it does not wait.
    pub(super) fn append(&mut self, line: &str) -> io::Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes())?;
        self.file
            .sync_data()
            .or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
    }

    /// Makes the name of a new file safe from a power cut, on the systems that can.
    pub(super) fn sync_folder_of(path: &Path) {
        if let Ok(path) = path.canonicalize()
            && let Some(Ok(folder)) = path.parent().map(File::open)
        {
            folder.sync_all().ok();
        }
    }
}

/// Whether a failure to sync is `EINVAL` or `ENOTSUP`, and so no sign of lost data.
fn is_unsupported(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
        || cfg!(target_vendor = "apple") && error.raw_os_error() == Some(APPLE_UNSUPPORTED)
}
