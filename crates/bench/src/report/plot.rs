//! Draws query time against preparation time, as SVG.

/// One library's preparation time in seconds, and query time in microseconds.
pub struct Dot {
    pub name: &'static str,
    pub seconds: f64,
    pub micros: f64,
}

/// The dots of one map.
pub struct Panel {
    pub title: String,
    pub dots: Vec<Dot>,
}

const WIDTH: f64 = 330.0;
const HEIGHT: f64 = 310.0;

/// Draws the panels side by side, on the same logarithmic axes.
pub fn svg(panels: &[Panel]) -> String {
    let width = WIDTH * panels.len() as f64;
    let body: String =
        (0..).zip(panels).map(|(index, panel)| draw(panel, WIDTH * f64::from(index))).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{HEIGHT}' font-family='sans-serif' font-size='11'>\n\
         <rect width='{width}' height='{HEIGHT}' fill='white'/>\n{body}</svg>\n"
    )
}

fn draw(panel: &Panel, left: f64) -> String {
    let x = |seconds: f64| left + 65.0 + (seconds.log10() + 4.0) * 35.0;
    let y = |micros: f64| 265.0 - (micros.log10() + 1.0) * 32.0;
    let text = |x: f64, y: f64, anchor, text: &str| {
        format!("<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}'>{text}</text>\n")
    };
    let line = |[x1, y1, x2, y2]: [f64; 4]| {
        format!("<path d='M{x1:.0} {y1:.0}L{x2:.0} {y2:.0}' stroke='#ddd'/>\n")
    };
    let mut svg =
        text(x(0.3), 18.0, "middle", &panel.title) + &text(x(0.3), 300.0, "middle", "preparation");
    svg += &text(left + 58.0, 32.0, "end", "query");
    for (seconds, name) in [(1e-4, "0.1 ms"), (1e-2, "10 ms"), (1.0, "1 s"), (100.0, "100 s")] {
        svg += &(line([x(seconds), y(0.1), x(seconds), y(1e6)])
            + &text(x(seconds), 282.0, "middle", name));
    }
    for (micros, name) in [
        (0.1, "0.1 µs"),
        (1.0, "1 µs"),
        (10.0, "10 µs"),
        (100.0, "100 µs"),
        (1e3, "1 ms"),
        (1e4, "10 ms"),
        (1e5, "100 ms"),
    ] {
        svg += &(line([x(1e-4), y(micros), x(1e3), y(micros)])
            + &text(left + 58.0, y(micros) + 4.0, "end", name));
    }
    for &Dot { name, seconds, micros } in &panel.dots {
        let is_ours = name.starts_with("wayfare");
        let colour = if is_ours { "#0072b2" } else { "#d55e00" };
        svg += &format!(
            "<circle cx='{:.0}' cy='{:.0}' r='4' fill='{colour}'/>\n",
            x(seconds),
            y(micros)
        );
        let (shift, anchor) = if seconds > 3.0 { (-8.0, "end") } else { (8.0, "start") };
        // Names to the left of their dots could collide, so a peer's goes above and ours below.
        let label_offset = if shift > 0.0 {
            4.0
        } else if is_ours {
            14.0
        } else {
            -6.0
        };
        svg += &text(x(seconds) + shift, y(micros) + label_offset, anchor, name);
    }
    svg
}
