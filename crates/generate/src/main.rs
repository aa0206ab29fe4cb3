//! Writes the parts of the bindings and the manual that follow from the option table and the C interface.
//!
//! `cargo run -p wayfare-generate` rewrites the files that are out of date. Each language has one module.

mod c;
mod cpp;
mod csharp;
mod manual;
mod output;
mod python;
mod text;
mod typescript;

use output::Output;

fn outputs() -> Vec<Output> {
    let interface = c::Interface::read();
    let languages = [
        c::outputs(&interface),
        cpp::outputs(&interface),
        csharp::outputs(&interface),
        typescript::outputs(&interface),
        python::outputs(),
        manual::outputs(),
    ];
    languages.into_iter().flatten().collect()
}

fn main() -> std::io::Result<()> {
    for output in outputs() {
        if output.rewrite()? {
            println!("wrote {}", output.path);
        }
    }
    Ok(())
}

#[test]
fn generated_files_are_current() {
    let is_stale = |output: &Output| output.update().expect(output.path).is_some();
    let stale = Vec::from_iter(outputs().into_iter().filter(is_stale).map(|output| output.path));
    assert!(stale.is_empty(), "{stale:?} are out of date; run `cargo run -p wayfare-generate`");
}
