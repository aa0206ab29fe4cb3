//! Replaces the tables of the performance page.
//!
//! The table NAME is the text between the lines `<!-- table NAME -->` and `<!-- end -->`.

use std::ops::Range;

use super::summary;

const SUMMARY: &str = "summary";
const END: &str = "<!-- end -->";

pub struct Page(String);

impl Page {
    /// Fails unless the text has markers for the summary and for each of these tables.
    pub fn new(text: String, mut tables: impl Iterator<Item = String>) -> Result<Self, String> {
        let page = Self(text);
        page.find(SUMMARY)?;
        tables.try_for_each(|name| page.find(&name).map(drop))?;
        Ok(page)
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Replaces one table, and derives the summary again from all the tables of the page.
    pub fn set_table(&mut self, name: &str, table: &str) -> Result<(), String> {
        self.0.replace_range(self.find(name)?, table);
        self.0.replace_range(self.find(SUMMARY)?, &self.summary());
        Ok(())
    }

    fn summary(&self) -> String {
        summary::derive(|name| self.find(name).ok().map(|range| &self.0[range]))
    }

    fn find(&self, name: &str) -> Result<Range<usize>, String> {
        let marker = format!("<!-- table {name} -->");
        let range = || {
            let at = self.0.find(&marker)?;
            let start = at + self.0[at..].find('\n')? + 1;
            // The next comment must be the end marker, or the text up to a later table would be lost.
            let end = start + self.0[start..].find("<!--")?;
            self.0[end..].starts_with(END).then_some(start..end)
        };
        range().ok_or_else(|| {
            format!("there is no place for the table {name}; add the lines {marker} and {END}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str =
        "<!-- table summary -->\n<!-- end -->\nMethod.\n<!-- table flow -->\nold\n<!-- end -->\n";

    fn page(text: &str, table: &str) -> Result<Page, String> {
        Page::new(text.into(), [table.into()].into_iter())
    }

    #[test]
    fn new_table_replaces_the_old_one_and_updates_the_summary() {
        let table =
            "| Map | Speed-up |\n|---|--:|\n| a | 2.0 |\n| **Geometric mean** | **12.5** |\n";
        let mut page = page(PAGE, "flow").unwrap();
        page.set_table("flow", table).unwrap();
        let (summary, rest) = page.text().split_once("Method.\n").unwrap();
        assert!(summary.ends_with("| 12.5 |\n<!-- end -->\n"), "{summary}");
        assert_eq!(rest, format!("<!-- table flow -->\n{table}<!-- end -->\n"));
    }

    #[test]
    fn page_with_a_missing_marker_is_refused() {
        assert!(page(PAGE, "speed").is_err());
        assert!(page(&PAGE.replacen(END, "", 1), "flow").is_err());
    }

    #[test]
    fn published_summary_and_readme_agree_with_the_tables() {
        let page = page(include_str!("../../../../docs/performance.md"), SUMMARY).unwrap();
        let summary = page.summary();
        assert_eq!(page.text()[page.find(SUMMARY).unwrap()], summary);

        let readme = include_str!("../../../../README.md").replace("docs/performance.md#", "#");
        let quoted = Vec::from_iter(
            readme.lines().filter(|line| line.starts_with("| [") && line.contains("](#")),
        );
        assert!(!quoted.is_empty());
        for row in quoted {
            assert!(summary.contains(row), "the README's row is not in the summary: {row}");
        }
    }
}
