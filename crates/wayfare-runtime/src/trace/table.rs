//! A trace as a textbook table: one row for each node that is popped.

use std::io::{self, Write};

use wayfare::EventKind;

use super::TraceEvent;
use crate::short;

pub const HEADER: [&str; 6] = ["step", "pop", "g", "h", "f", "what changed"];
const MAX_ROWS: usize = 1000;

#[derive(Debug, Default)]
pub struct Table {
    rows: Vec<[String; 6]>,
    pops: usize,
    /// The pops that came after the table was full.
    left_out: usize,
    has_written: bool,
}

impl Table {
    pub fn add(
        &mut self,
        event: &TraceEvent,
        f: f64,
        is_first: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if is_first {
            self.flush(out)?;
            self.rows.push(["0", "-", "", "", "", ""].map(String::from));
        }
        let is_pop = matches!(event.kind, EventKind::Expand | EventKind::Goal);
        if self.left_out > 0 || is_pop && self.pops == MAX_ROWS {
            self.left_out += usize::from(is_pop);
            return Ok(());
        }
        let node = event.node.on(event.map).to_string();
        let [g, h, f] = [event.g, event.h, f]
            .map(|cost| short(if cost < 1.0 { cost } else { (cost * 1e3).round() / 1e3 }));
        if is_pop {
            self.pops += 1;
            let change = if event.kind == EventKind::Goal { "the goal" } else { "" };
            self.rows.push([self.pops.to_string(), node, g, h, f, change.to_owned()]);
        } else if let Some([.., changes]) = self.rows.last_mut() {
            changes.extend((!changes.is_empty()).then_some("; "));
            changes.push_str(&match event.kind {
                EventKind::Stale => format!("skip an old entry for {node}"),
                kind @ (EventKind::Push
                | EventKind::Improve
                | EventKind::Reopen
                | EventKind::Expand
                | EventKind::Goal) => format!("{kind} {node} (g {g}, f {f})"),
            });
        }
        Ok(())
    }

    /// Writes the table of the last query, if there was one.
    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let Self { mut rows, left_out, has_written, .. } = std::mem::take(self);
        self.has_written = true;
        rows.insert(0, HEADER.map(String::from));
        let widths =
            [0, 1, 2, 3, 4].map(|column| rows.iter().map(|row| row[column].chars().count()).max());
        let [a, b, c, d, e] = widths.map(Option::unwrap_or_default);
        if has_written {
            writeln!(out)?;
        }
        for [step, pop, g, h, f, changes] in &rows {
            let changes = if changes.is_empty() { "nothing" } else { changes };
            writeln!(out, "{step:>a$}  {pop:<b$}  {g:>c$}  {h:>d$}  {f:>e$}  {changes}")?;
        }
        match left_out {
            0 => Ok(()),
            more => writeln!(out, "and {more} more steps; a trace in JSON Lines has them all"),
        }
    }
}
