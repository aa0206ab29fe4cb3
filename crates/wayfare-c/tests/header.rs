//! The header that users include is the one that the source makes.

use std::path::Path;

#[test]
fn the_header_is_current() {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(home.join("cbindgen.toml")).unwrap();
    let header = cbindgen::Builder::new().with_config(config).with_src(home.join("src/lib.rs"));
    let changed =
        header.generate().unwrap().write_to_file(home.join("../../bindings/c/include/wayfare.h"));
    assert!(!changed, "wayfare.h was out of date, and is now rewritten; commit it");
}
