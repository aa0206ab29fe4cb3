//! Embeds the playground: its pages always, and its engine where WebAssembly can be had.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const TARGET: &str = "wasm32-unknown-unknown";
/// What the engine is built from, beside this crate.
const SOURCES: [&str; 10] = [
    "wayfare/src",
    "wayfare-bake/src",
    "wayfare-crowd/src",
    "wayfare-fleet/src",
    "wayfare-vehicle/src",
    "wayfare-runtime/src",
    "wayfare-formats/src",
    "wayfare-wasm",
    "../Cargo.toml",
    "../Cargo.lock",
];
/// The second module, which is built beside the engine's.
const READERS: &str = "wayfare_readers.wasm";
const INSTALL: &str = "`cargo install --force --path crates/wayfare-cli`";

fn main() -> io::Result<()> {
    let [home, out] = ["CARGO_MANIFEST_DIR", "OUT_DIR"].map(variable);
    let site = home.join("web/site");
    watch(&site);
    let mut pages = String::new();
    list(&site, "", &mut pages)?;
    let engine = match engine(&home.join(".."), &out) {
        Ok(file) => {
            let readers = file.with_file_name(READERS);
            format!("Ok([include_bytes!({file:?}), include_bytes!({readers:?})])")
        }
        Err(step) => format!("Err({step:?})"),
    };
    let code = format!(
        "const PAGES: &[(&str, &[u8])] = &[{pages}];\nstatic ENGINE: Result<[&[u8]; 2], &str> = {engine};\n"
    );
    fs::write(out.join("playground.rs"), code)
}

fn variable(name: &str) -> PathBuf {
    env::var_os(name).unwrap_or_else(|| panic!("cargo sets {name}")).into()
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn list(folder: &Path, prefix: &str, pages: &mut String) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (format!("{prefix}{}", entry.file_name().display()), entry.path());
        if path.is_dir() {
            list(&path, &format!("{name}/"), pages)?;
        } else {
            pages.push_str(&format!("({name:?}, include_bytes!({path:?})),"));
        }
    }
    Ok(())
}

/// The engine's file, or else the step that would provide it.
fn engine(crates: &Path, out: &Path) -> Result<PathBuf, String> {
    println!("cargo::rerun-if-env-changed=WAYFARE_WASM");
    if let Some(file) = env::var_os("WAYFARE_WASM").filter(|file| !file.is_empty()) {
        let file = PathBuf::from(file);
        assert!(
            file.is_absolute() && file.is_file() && file.with_file_name(READERS).is_file(),
            "WAYFARE_WASM is {file:?}; give the absolute path of wayfare_wasm.wasm, with {READERS} beside it"
        );
        watch(&file);
        watch(&file.with_file_name(READERS));
        return Ok(file);
    }
    let manifest = crates.join("wayfare-wasm/Cargo.toml");
    if !manifest.is_file() {
        return Err(format!(
            "in a clone of its repository, run `rustup target add {TARGET}` and then {INSTALL}"
        ));
    } else if !has_target() {
        return Err(format!("run `rustup target add {TARGET}`, then install again with {INSTALL}"));
    } else if env::var("PROFILE").as_deref() != Ok("release") {
        return Err(format!("only a release build makes it, so add --release or run {INSTALL}"));
    }
    SOURCES.iter().for_each(|source| watch(&crates.join(source)));
    let mut cargo = Command::new(variable("CARGO"));
    cargo.args(["build", "--profile", "wasm", "--target", TARGET, "--manifest-path"]).arg(manifest);
    // The outer build holds the lock on its own folders, and its flags are for another target.
    cargo.arg("--target-dir").arg(out).env("CARGO_BUILD_BUILD_DIR", out);
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(name);
    }
    if cargo.status().is_ok_and(|status| status.success()) {
        return Ok(out.join(TARGET).join("wasm/wayfare_wasm.wasm"));
    }
    let step = format!(
        "it did not compile; `cargo build -p wayfare-wasm --profile wasm --target {TARGET}` says why"
    );
    println!("cargo::warning=`wayfare play` will have no engine: {step}");
    Err(step)
}

fn has_target() -> bool {
    let printed = Command::new(variable("RUSTC")).args(["--print", "sysroot"]).output();
    let Ok(printed) = printed else { return false };
    let targets = Path::new(String::from_utf8_lossy(&printed.stdout).trim()).join("lib/rustlib");
    // So that adding the target runs this script again.
    watch(&targets);
    targets.join(TARGET).join("lib").is_dir()
}
