//! The manual: its commands print what it shows, its Rust runs, and its links lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap().replace("\r\n", "\n")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

fn is_page(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "md")
}

/// The Markdown files at the top of the repository, and all those under `docs`.
fn pages() -> Vec<PathBuf> {
    let mut pages = Vec::from_iter(entries(&root()).filter(|file| is_page(file)));
    let mut folders = vec![root().join("docs")];
    while let Some(folder) = folders.pop() {
        folders.extend(entries(&folder).filter(|entry| entry.is_dir()));
        pages.extend(entries(&folder).filter(|file| is_page(file)));
    }
    pages
}

/// Runs the `console` blocks of a page in a new folder that holds the examples, and counts the commands.
///
/// `$ cat FILE` creates the file with the text below it, or checks that text if the file exists.
/// `$ wayfare ...` must print the text below it, in which `…` stands for anything.
fn check_transcripts(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let examples = folder.path().join("examples");
    fs::create_dir(&examples).unwrap();
    for file in entries(&root().join("examples")) {
        fs::copy(&file, examples.join(file.file_name().unwrap())).unwrap();
    }
    let text = read(page);
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let mut count = 0;
    for entry in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (line, shown) = entry.split_once('\n').unwrap_or((entry, ""));
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["cat", name] => match folder.path().join(name) {
                file if file.exists() => assert_eq!(read(&file).trim_end(), shown, "{page:?}"),
                file => fs::write(file, format!("{shown}\n")).unwrap(),
            },
            ["wayfare", ref arguments @ ..] => {
                let mut command = Command::new(env!("CARGO_BIN_EXE_wayfare"));
                let output = command.args(arguments).current_dir(&folder).output().unwrap();
                let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                let is_error = output.status.code() == Some(2);
                let rest = (shown.split('…'))
                    .try_fold(printed.as_str(), |rest, part| Some(rest.split_once(part)?.1));
                assert!(
                    rest.is_some() && is_error == shown.contains("error"),
                    "{page:?}: `{line}` should print:\n{shown}\nbut printed:\n{printed}"
                );
            }
            _ => panic!("{page:?}: `{line}` cannot be checked; use `cat` or `wayfare`"),
        }
        count += 1;
    }
    count
}

#[test]
fn commands_print_what_the_pages_show() {
    assert!(pages().iter().map(|page| check_transcripts(page)).sum::<usize>() > 40);
}

#[test]
fn every_page_with_rust_runs_as_a_doctest() {
    let libraries = entries(&root().join("crates")).map(|folder| folder.join("src/lib.rs"));
    let sources = String::from_iter(libraries.filter(|file| file.exists()).map(|file| read(&file)));
    for page in pages().iter().filter(|page| read(page).contains("```rust\n")) {
        let name = page.strip_prefix(root()).unwrap().to_string_lossy().replace('\\', "/");
        assert!(sources.contains(&format!("../{name}\")]")), "add {name} to a `struct Docs`");
    }
}

/// The lines of a page that are outside its code blocks.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// The file and the anchor of each link that stays in the repository. The anchor may be empty.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = prose(page);
    let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let resolve = |target: &str| {
        let (name, anchor) = target.split_once('#').unwrap_or((target, ""));
        let file = if name.is_empty() { page.into() } else { page.parent().unwrap().join(name) };
        (file.canonicalize().unwrap_or(file), anchor.to_string())
    };
    targets.filter(|target| !target.contains("://")).map(resolve).collect()
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for (file, anchor) in links(&page) {
            if !file.exists() || !anchor.is_empty() && !anchors(&file).contains(&anchor) {
                broken.push(format!("{}: {}#{anchor}", page.display(), file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_can_be_reached_from_the_readme() {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![root().join("README.md")]);
    while let Some(file) = pending.pop() {
        if is_page(&file) && file.exists() && reached.insert(file.clone()) {
            pending.extend(links(&file).into_iter().map(|(file, _)| file));
        }
    }
    let lost = Vec::from_iter(pages().into_iter().filter(|page| !reached.contains(page)));
    assert!(lost.is_empty(), "{lost:#?}");
}
