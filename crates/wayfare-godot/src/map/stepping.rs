//! Searches that are spread over frames.

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::{Answer, MapHandle, Scheduler, Search};

use super::coordinates::Coordinates;
use super::options::Options;
use super::query::Question;
use super::{WayfareAnswer, WayfareMap};
use crate::error::{code, or_blank};

#[godot_api(secondary)]
impl WayfareMap {
    /// Begins a query that runs in steps, on the map as it is now.
    #[func]
    fn search(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<WayfareSearch>> {
        let question = Question { from: &from, to: &to, options: &options };
        self.with(|map| {
            let search = question.ask(map, |query| Search::new(map, query))?;
            Ok(Some(Gd::from_object(WayfareSearch { map: map.clone(), search })))
        })
    }

    /// Makes a scheduler, which shares a frame's budget among many queries.
    #[func]
    fn scheduler(&self) -> Option<Gd<WayfareScheduler>> {
        self.with(|map| Ok(Some(Gd::from_object(WayfareScheduler { inner: Scheduler::new(map)? }))))
    }
}

/// A search that runs a little at a time. `WayfareMap.search` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareSearch {
    map: MapHandle,
    search: Search,
}

#[godot_api]
impl WayfareSearch {
    /// Does up to this much work, and returns true once the search has ended. 25,000 takes about a millisecond.
    #[func]
    fn step(&mut self, work: u32) -> bool {
        self.search.step(work.into())
    }

    /// The answer as it stands.
    #[func]
    fn get_answer(&mut self) -> Gd<WayfareAnswer> {
        WayfareAnswer::of(&self.map, |answer| self.search.answer(answer))
    }

    /// The path to the most promising point so far, which a unit can start to walk.
    #[func]
    fn get_path_so_far(&mut self) -> Variant {
        let mut path = Vec::new();
        or_blank(|| self.search.path_so_far(&mut path));
        self.map.write_all(&path, true)
    }
}

/// Answers many queries, a little in each frame. `WayfareMap.scheduler` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareScheduler {
    inner: Scheduler,
}

#[godot_api]
impl WayfareScheduler {
    /// Adds a request, in place of any that has this key. A higher priority goes first.
    #[func]
    fn submit(
        &mut self,
        key: i64,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
        #[opt(default = 0)] priority: i32,
    ) -> Code {
        let (question, map) =
            (Question { from: &from, to: &to, options: &options }, self.inner.handle().clone());
        code(|| question.ask(&map, |query| self.inner.submit(key as u64, query, priority)))
    }

    /// Drops the request that has this key.
    #[func]
    fn cancel(&mut self, key: i64) {
        self.inner.cancel(key as u64);
    }

    /// Does about this much work, and returns the answers that became ready, by their keys.
    #[func]
    fn tick(&mut self, work: u32) -> VarDictionary {
        or_blank(|| {
            self.inner.tick(work.into())?;
            let (mut ready, mut found) = (VarDictionary::new(), Answer::default());
            while let Some((key, summary)) = self.inner.poll(&mut found)? {
                let answer = WayfareAnswer::of(self.inner.handle(), |answer| {
                    std::mem::swap(answer, &mut found);
                    summary
                });
                ready.set(key as i64, &answer);
            }
            Ok(ready)
        })
    }

    /// The number of requests that are not answered yet.
    #[func]
    fn get_pending(&self) -> i64 {
        self.inner.pending() as i64
    }

    /// True if this key has a request that is not answered yet.
    #[func]
    fn is_pending(&self, key: i64) -> bool {
        self.inner.is_pending(key as u64)
    }

    /// The path of a pending request, to its most promising point so far.
    #[func]
    fn get_path_so_far(&mut self, key: i64) -> Variant {
        let mut path = Vec::new();
        or_blank(|| self.inner.path_so_far(key as u64, &mut path));
        self.inner.handle().write_all(&path, true)
    }
}
