//! The level that a `.wayfare` file keeps for rebaking.
#![no_main]

use wayfare_bake::LiveLevel;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut level) = LiveLevel::from_bytes(bytes) else { return };
    LiveLevel::from_bytes(&level.to_bytes()).expect("what was saved loads again");
    let first = level.objects().next().map(str::to_owned);
    if let Some(name) = first {
        level.remove_geometry(&name).expect("an object that is listed can be removed");
    }
    // One tile is enough to reach the baker, and a level may have very many.
    _ = level.begin_rebake().step();
});
