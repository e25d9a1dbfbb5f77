//! Chooses the vector kernels to compile.
//!
//! | `cfg` | Set for |
//! |---|---|
//! | `optimised` | Any optimised build. Without it there is no vector kernel |
//! | `x86_kernels` | One for x86-64 |
//! | `neon_kernel` | One for little-endian 64-bit ARM |
//!
//! Unoptimised, vector code is slow to build and slower to run than plain loops. The compiler's
//! own `debug_assertions` cannot tell: tests are optimised, and have them on.

fn main() {
    let variable = |name| std::env::var(name).unwrap_or_default();
    let target = |arch, feature| {
        variable("CARGO_CFG_TARGET_ARCH") == arch
            && variable("CARGO_CFG_TARGET_ENDIAN") == "little"
            && variable("CARGO_CFG_TARGET_FEATURE").split(',').any(|name| name == feature)
    };
    let optimised = variable("OPT_LEVEL") != "0";

    println!("cargo::rerun-if-changed=src/build.rs");
    for (name, is_set) in [
        ("optimised", optimised),
        ("x86_kernels", optimised && target("x86_64", "sse2")),
        ("neon_kernel", optimised && target("aarch64", "neon")),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
