//! Sets `cfg(optimised)`, without which no vector kernel is compiled.
//!
//! Unoptimised, vector code is slow to build and slower to run than plain loops. The compiler's
//! own `debug_assertions` cannot tell: tests are optimised, and have them on.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
