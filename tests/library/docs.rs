//! The Rust blocks of the manual run as documentation tests, which `src/lib.rs` sets up.

use std::fs;

#[test]
fn every_page_with_rust_in_it_is_a_documentation_test() {
    let mut pages = 0;
    for page in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let page = page.unwrap();
        if fs::read_to_string(page.path()).unwrap().contains("```rust") {
            let included = format!("include_str!(\"../docs/{}\")", page.file_name().display());
            assert!(include_str!("../../src/lib.rs").contains(&included), "{page:?}");
            pages += 1;
        }
    }
    assert!(pages > 0);
}

#[test]
fn each_rust_block_of_the_readme_is_a_whole_program() {
    let blocks = include_str!("../../README.md").split("```rust").skip(1);
    let blocks: Vec<_> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(block.contains("fn main()"), "{block}");
        assert!(!block.contains("\n#"), "a README shows the lines that rustdoc hides: {block}");
    }
}
