//! Shapes as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use quick_xml::escape::escape;

use crate::colours::Colour;
use crate::shapes::{PixelGrid, Shape, Xy};

pub fn write([width, height]: [u32; 2], shapes: &[Shape]) -> String {
    let body = fmt_all(shapes);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

fn fmt_all(shapes: &[Shape]) -> String {
    let mut out = String::new();
    shapes.iter().try_for_each(|shape| put(&mut out, shape)).expect("a string takes any text");
    out
}

fn put(out: &mut String, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Fill(lines, _) | Shape::Stroke(lines, _) if lines.is_empty() => Ok(()),
        Shape::Dots(centres, ..) if centres.is_empty() => Ok(()),
        Shape::Fill(rings, colour) => {
            writeln!(out, r#"<path fill="{}" d="{}"/>"#, hex(*colour), outline(rings))
        }
        Shape::Stroke(lines, pen) => {
            let dashes = pen.dashes().map_or(String::new(), |[dash, gap]| {
                format!(r#" stroke-dasharray="{dash:.1} {gap:.1}""#)
            });
            let (colour, width) = (hex(pen.colour), pen.width);
            writeln!(
                out,
                r#"<path fill="none" stroke="{colour}" stroke-width="{width:.2}"{dashes} d="{}"/>"#,
                outline(lines)
            )
        }
        Shape::Dots(centres, radius, colour) => {
            let dots: String =
                centres.iter().map(|&centre| format!("M{}h.01", point(centre))).collect();
            writeln!(
                out,
                r#"<path stroke="{}" stroke-width="{:.2}" d="{dots}"/>"#,
                hex(*colour),
                2.0 * radius
            )
        }
        Shape::Text(text) => {
            let anchor = ["start", "middle", "end"][(2.0 * text.anchor) as usize];
            let ([x, y], size, colour) =
                ([text.at[0], text.at[1] + text.drop()], text.size, hex(text.colour));
            let text = escape(&text.text);
            writeln!(
                out,
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}" text-anchor="{anchor}">{text}</text>"#
            )
        }
        Shape::PixelGrid(pixel_grid) => put_pixel_grid(out, pixel_grid),
        Shape::Group(offset, shapes) => writeln!(
            out,
            "<g transform=\"translate({})\">\n{}</g>",
            point(*offset),
            fmt_all(shapes)
        ),
    }
}

/// One path for each colour, made of its runs along the rows.
fn put_pixel_grid(
    out: &mut String,
    PixelGrid { corner, size, columns, colours }: &PixelGrid,
) -> fmt::Result {
    let mut runs = BTreeMap::<Colour, String>::new();
    for (y, row) in colours.chunks(*columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(Colour::eq) {
            write!(runs.entry(run[0]).or_default(), "M{x} {y}h{}", run.len())?;
            x += run.len();
        }
    }
    let scale = [size[0] / *columns as f32, size[1] / (colours.len() / columns) as f32];
    writeln!(
        out,
        r#"<g transform="translate({}) scale({} {}) translate(0 .5)" stroke-linecap="butt" shape-rendering="crispEdges">"#,
        point(*corner),
        scale[0],
        scale[1]
    )?;
    runs.iter().try_for_each(|(&colour, runs)| {
        writeln!(out, r#"<path stroke="{}" d="{runs}"/>"#, hex(colour))
    })?;
    writeln!(out, "</g>")
}

fn outline(lines: &[Vec<Xy>]) -> String {
    let line = |line: &Vec<Xy>| {
        format!("M{}", line.iter().map(|&at| point(at)).collect::<Vec<_>>().join("L"))
    };
    lines.iter().filter(|line| !line.is_empty()).map(line).collect()
}

fn point(at: Xy) -> String {
    let [x, y] = at.map(|at| (at * 10.0).round() / 10.0);
    format!("{x} {y}")
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
