//! Lists the public items in a file of rustdoc's JSON, one to a line.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("name a file of rustdoc's JSON")?;
    let items = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
    print!("{items}");
    Ok(())
}
