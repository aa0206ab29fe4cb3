//! Refusing what a panic has left half changed.

use std::sync::LockResult;

use wayfare::ErrorKind;

use crate::Error;

/// The guard of a lock, or an error if a thread panicked while it held that lock.
pub fn unpoisoned<G>(lock: LockResult<G>) -> Result<G, Error> {
    lock.map_err(|_| {
        let message = "an earlier call failed inside wayfare and may have left this object half \
                       changed; make a new one, and please report the first failure";
        Error::new(ErrorKind::Internal, message)
    })
}
