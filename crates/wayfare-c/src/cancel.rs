//! Stopping a long call from another thread.

use std::mem::MaybeUninit;

use wayfare::Cancel;

use crate::arguments::{required, write_output};
use crate::error::{guard, wayfare_code};
use crate::memory::export;

/// A flag that stops the work of every call whose options hold it. See wayfare_options_set_cancel().
pub struct wayfare_cancel(pub Cancel);

/// Makes a flag that is not raised.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_cancel_new(
    flag: Option<&mut MaybeUninit<*mut wayfare_cancel>>,
) -> wayfare_code {
    guard(|| write_output(flag, || Ok(export(wayfare_cancel(Cancel::new())))))
}

/// Raises a flag, which then stays raised. A search ends as incomplete, with the reason cancelled.
/// Other work, such as wayfare_map_prepare(), fails with WAYFARE_CODE_CANCELLED.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_cancel_raise(flag: Option<&wayfare_cancel>) -> wayfare_code {
    guard(|| required(flag, "flag").map(|flag| flag.0.cancel()))
}
