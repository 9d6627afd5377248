//! Writes a documented module for each Rust block in `docs/` and the READMEs.
//!
//! Whole pages will not do, since rustdoc takes an indented diagram for Rust too.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    env::set_current_dir("../..")?;
    // Watching the folder notices a new page.
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = vec![Path::new("README.md").to_owned()];
    for entry in fs::read_dir("docs")?.chain(fs::read_dir("crates")?) {
        let path = entry?.path();
        pages.push(if path.is_dir() { path.join("README.md") } else { path });
    }
    pages.retain(|page| page.extension().is_some_and(|ending| ending == "md") && page.exists());

    let mut modules = String::new();
    for page in pages {
        println!("cargo::rerun-if-changed=../../{}", page.display());
        let name = page.to_string_lossy().to_lowercase();
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        for (line, block) in rust_blocks(&fs::read_to_string(&page)?) {
            modules += &format!("#[doc = {block:?}]\nmod {name}_line_{line} {{}}\n");
        }
    }
    assert!(!modules.is_empty(), "no page has a Rust block");
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("blocks.rs"), modules)
}

/// Each block with its line. One with no `main` may use `?`.
fn rust_blocks(page: &str) -> Vec<(usize, String)> {
    let mut blocks = Vec::new();
    let mut lines = page.lines().map(str::trim_start).zip(1..);
    while let Some((fence, number)) = lines.find(|(line, _)| line.starts_with("```rust")) {
        let code = lines.by_ref().map(|(line, _)| line).take_while(|&line| line != "```");
        let mut code = code.collect::<Vec<_>>().join("\n");
        if !code.contains("fn main(") {
            code += "\nOk::<(), Box<dyn std::error::Error>>(())";
        }
        blocks.push((number, format!("{fence}\n{code}\n```")));
    }
    blocks
}
