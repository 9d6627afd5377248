fn main() {
    // The files borrowed from boardgames-ai then include their checks.
    println!("cargo::rustc-check-cfg=cfg(bare)\ncargo::rustc-cfg=bare");
}
