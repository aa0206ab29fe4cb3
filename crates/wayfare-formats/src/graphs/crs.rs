//! What the name of a coordinate reference system says about a file's numbers.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crs {
    /// Longitude and latitude.
    Geographic,
    /// Longitude and latitude, if the numbers are in their range.
    ProbablyGeographic,
    /// A plane on which lengths grow with the latitude.
    WebMercator,
    Planar,
}

impl Crs {
    /// Reads an EPSG code, an OGC URN or URL, a PROJ string, or well-known text.
    pub fn named(name: &str) -> Self {
        let name = name.trim().to_ascii_lowercase();
        // osmnx once wrote `{'init': 'epsg:4326'}` and `+init=epsg:4326`.
        let after_authority = name.rsplit_once("epsg").map_or(&*name, |(_, rest)| rest);
        let mut numbers = after_authority.split(|character: char| !character.is_ascii_digit());
        let code = numbers.rfind(|digits| !digits.is_empty()).and_then(|code| code.parse().ok());
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let is_plain_wgs84 = name.replace(' ', "") == "wgs84";
        match code.filter(|_| has(&["epsg"]) || name.parse::<u32>().is_ok()) {
            Some(3857 | 900_913) => Self::WebMercator,
            _ if name.starts_with("proj") => Self::Planar,
            Some(4326) => Self::Geographic,
            // Most other geographic systems have these codes, and so do a few projections.
            Some(4000..5000 | 6318 | 6668 | 7844) => Self::ProbablyGeographic,
            _ if is_plain_wgs84 || name.starts_with("geog") => Self::Geographic,
            _ if has(&["crs84", "crs83", "crs:84", "longlat", "latlong"]) => Self::Geographic,
            _ => Self::Planar,
        }
    }
}
