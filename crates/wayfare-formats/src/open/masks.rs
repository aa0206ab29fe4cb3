//! Reading the files of masks, and giving a costmap to a grid that is already open.

use std::path::Path;
use std::sync::Arc;

use crate::costmap::mask::Mask;
use crate::error::Error;
use crate::grids::ros::Description;
use crate::input::companions::Companions;
use crate::map::GridMap;
use crate::options::OpenOptions;

impl GridMap {
    /// The same grid with the `resolution`, the `origin`, the inflation and the masks of these options. It keeps
    /// the settings that they do not give, and reads none of the other options.
    ///
    /// ```
    /// use wayfare_formats::{GridMap, OpenOptions};
    ///
    /// let options = OpenOptions::default().resolution(0.1).origin([5.0, 0.0, 0.0]).inflation_radius(0.2);
    /// let map = GridMap::from("#...".parse::<wayfare::Grid>()?).with_costmap(&options)?;
    /// assert_eq!(map.axes.locate([5.25, 0.05])?, [2, 0]);
    /// assert_eq!(map.costmap_values(), [254, 92, 34, 0]);
    /// # Ok::<(), wayfare_formats::Error>(())
    /// ```
    pub fn with_costmap(mut self, options: &OpenOptions) -> Result<Self, Error> {
        // WebAssembly has no disk, and so need not link the readers of YAML and images.
        #[cfg(not(target_family = "wasm"))]
        let options = &options.with_masks_read(true)?;
        self.apply(&options.costmap)?;
        Ok(self)
    }
}

impl OpenOptions {
    /// Reads each mask that is given as a file, unless it is on a disk that may not be used.
    pub(super) fn with_masks_read(&self, may_use_disk: bool) -> Result<Self, Error> {
        let mut options = self.clone();
        let masks = [&mut options.costmap.keepout, &mut options.costmap.speed_mask];
        for mask in masks.into_iter().flatten() {
            if let Mask::File(file) = mask
                && (may_use_disk || !self.companions.is_on_disk())
            {
                *mask = read_mask(file, &self.companions).map_err(|error| error.in_file(file))?;
            }
        }
        Ok(options)
    }
}

fn read_mask(file: &Path, companions: &Companions) -> Result<Mask, Error> {
    let file =
        if companions.is_on_disk() { file.to_owned() } else { companions.find(None, file)? };
    let bytes = companions.bytes(&file)?;
    if crate::grids::image::recognizes(&bytes) {
        return Err(Error::bad_input(
            "this is an image, which has no resolution or origin; give the mask's YAML file",
        ));
    }
    let description = Description::read(&crate::input::files::to_text(&file, &bytes)?)?;
    let image = companions.find(Some(&file), description.image())?;
    let mask = description.mask(&companions.bytes(&image)?, [file, image.clone()]);
    Ok(Mask::Image(Arc::new(mask.map_err(|error| error.in_file(&image))?)))
}
