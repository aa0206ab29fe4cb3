//! Reporting how far a long job has come.

/// A stretch of the progress from 0 to 1.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub progress: &'a dyn Fn(f64),
    pub start: f64,
    pub end: f64,
}

impl Task<'_> {
    fn at(self, share: f64) -> f64 {
        self.start + share * (self.end - self.start)
    }

    pub fn part(self, start: f64, end: f64) -> Self {
        Self { start: self.at(start), end: self.at(end), ..self }
    }

    pub fn report(self, share: f64) {
        (self.progress)(self.at(share));
    }
}
