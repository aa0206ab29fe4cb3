//! Triangle geometry on the lattice of cell corners.

/// x and z in cells, then a height.
pub type Point = [f64; 3];

/// Twice the area of a triangle seen from above, positive if it turns left. It is exact on the lattice.
pub fn orientation(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub struct Plane {
    anchor: Point,
    /// The rise per cell along x and z.
    gradient: [f64; 2],
}

impl Plane {
    pub fn through([a, b, c]: [Point; 3]) -> Self {
        let ([u, v], area) =
            ([b, c].map(|to| [0, 1, 2].map(|i| to[i] - a[i])), orientation(a, b, c));
        let gradient = [(u[2] * v[1] - v[2] * u[1]) / area, (v[2] * u[0] - u[2] * v[0]) / area];
        Self { anchor: a, gradient }
    }

    pub fn height(&self, x: f64, z: f64) -> f64 {
        let Self { anchor, gradient } = self;
        anchor[2] + (gradient[0] * (x - anchor[0]) + gradient[1] * (z - anchor[1]))
    }

    pub fn steepness(&self) -> f64 {
        (self.gradient[0].powi(2) + self.gradient[1].powi(2)).sqrt()
    }
}

/// Rasterises a triangle: the lattice points inside it or on its edges.
pub fn rasterise(triangle: [Point; 3]) -> impl Iterator<Item = [usize; 2]> {
    const SLACK: f64 = 1e-7;
    let whole = |low: f64, high: f64| (low - SLACK).ceil() as usize..(high + SLACK + 1.0) as usize;
    let [a, b, c] = triangle.map(|corner| corner[1]);
    let (first, last) = (a.min(b).min(c), a.max(b).max(c));
    whole(first, last).flat_map(move |row| {
        let z = (row as f64).clamp(first, last);
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for side in 0..3 {
            let (from, to) = (triangle[side], triangle[(side + 1) % 3]);
            let fraction = (z - from[1]) / (to[1] - from[1]);
            if (0.0..=1.0).contains(&fraction) {
                let x = from[0] + fraction * (to[0] - from[0]);
                (low, high) = (low.min(x), high.max(x));
            }
        }
        whole(low, high).map(move |x| [x, row])
    })
}
