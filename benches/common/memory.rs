//! How much memory a process has held.

/// The peak resident size so far, in megabytes, of the process with this ID. Only Linux tells.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}
