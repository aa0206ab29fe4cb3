//! Collects the output of one table.

use super::plot::Panel;

/// Markdown that is printed as it is measured, and also kept for the page.
#[derive(Default)]
pub struct Markdown {
    text: String,
    has_rows: bool,
    /// The panels of the plot that goes with the table, if it has one.
    pub panels: Vec<Panel>,
}

impl Markdown {
    /// Begins a table. Every column but the first is aligned right.
    pub fn header(&mut self, names: &[&str]) {
        if !self.text.is_empty() {
            self.line("");
        }
        self.line(&format!("| {} |", names.join(" | ")));
        self.line(&format!("|---|{}", "--:|".repeat(names.len() - 1)));
    }

    pub fn row(&mut self, row: String) {
        self.has_rows = true;
        self.line(&row);
    }

    /// Adds text below a table.
    pub fn paragraph(&mut self, text: &str) {
        self.line("");
        self.line(text);
    }

    pub fn has_rows(&self) -> bool {
        self.has_rows
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn line(&mut self, line: &str) {
        println!("{line}");
        self.text.extend([line, "\n"]);
    }
}
