//! Lays out the module's memory.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The stack that the program has. It comes first in memory, so an overflow traps.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        // A refusal is a message, whereas a browser may end a tab that takes much more.
        println!("cargo::rustc-link-arg=--max-memory={}", 2_u64 << 30);
        // Or every index and address is padded to five bytes. The linker then keeps no debug data.
        println!("cargo::rustc-link-arg=--compress-relocations");
        println!("cargo::rustc-link-arg=--strip-debug");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
