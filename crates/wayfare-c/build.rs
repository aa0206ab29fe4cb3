//! Keeps the relocations in the WebAssembly build. The npm package needs them to split it into parts.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target == "wasm32-unknown-unknown") {
        println!("cargo::rustc-link-arg-cdylib=--emit-relocs");
    }
}
