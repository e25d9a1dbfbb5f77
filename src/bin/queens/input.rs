//! A file or standard input, whose errors carry its name.

use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::outcome::Failure;

/// The path of a file, or `-` for standard input.
#[derive(Clone, Debug)]
pub struct Input(PathBuf);

impl Input {
    pub fn open(&self) -> Result<Box<dyn Read>, Failure> {
        if self.is_standard() {
            return Ok(Box::new(io::stdin().lock()));
        }
        Ok(Box::new(File::open(&self.0).map_err(|error| Failure::within(self, error))?))
    }

    pub fn is_standard(&self) -> bool {
        self.0.as_os_str() == "-"
    }
}

impl From<&OsStr> for Input {
    fn from(path: &OsStr) -> Self {
        Self(path.into())
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_standard() { f.write_str("standard input") } else { self.0.display().fmt(f) }
    }
}
