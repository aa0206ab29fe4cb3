//! A map that several threads and handles can share.

use std::path::Path;
use std::sync::{Arc, Mutex, RwLock, RwLockReadGuard};

use serde_json::json;
use wayfare::Node;
use wayfare_bake::Rebake;
use wayfare_formats::{Map, Pose};

use super::{PathQuery, Xyz, unpoisoned};
use crate::threads::Threads;
use crate::{Error, Explanation, Info, Options, Point};

/// A map. Its clones are the same map, and an edit waits for the searches that are running on it.
#[derive(Clone, Debug)]
pub struct MapHandle {
    map: Arc<RwLock<Map>>,
    /// Held by whoever is changing the map. `prepare` holds only this while it works, so queries go on.
    writer: Arc<Mutex<()>>,
    /// A rebake that is part done. Whoever works on it holds only this, so queries and edits go on.
    pub(super) rebake: Arc<Mutex<Option<Rebake>>>,
    shape: Shape,
    /// The file that it was opened from.
    pub(super) source: Option<Arc<Path>>,
}

/// The kinds of map that a handle can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the engine's type of that name")]
pub enum MapKind {
    Grid,
    Voxels,
    Graph,
    NavMesh,
}

/// The kind and size of a map, which no edit changes.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Its kind.
    pub kind: MapKind,
    /// How many numbers a point has.
    pub dimensions: usize,
    /// Whether points are cells, voxels or nodes, rather than positions.
    pub is_whole: bool,
    /// The cells along x, y and z, or the count of nodes and two ones. A navmesh has zeros.
    pub size: [usize; 3],
    /// The top-left tile.
    pub first: [i32; 2],
    /// Where the cells lie, if points are in metres.
    pub pose: Option<Pose>,
}

impl MapHandle {
    /// Takes a map.
    pub fn new(map: Map) -> Result<Self, Error> {
        let shape = |kind, dimensions, size| Shape {
            kind,
            dimensions,
            is_whole: true,
            size,
            first: [0; 2],
            pose: None,
        };
        let shape = match &map {
            Map::Grid(map) => {
                let ([width, height], is_whole) = (map.axes.size(), !map.axes.is_in_metres());
                Shape {
                    is_whole,
                    first: map.axes.first(),
                    pose: map.axes.pose().filter(|_| !is_whole),
                    ..shape(MapKind::Grid, 2, [width, height, 1])
                }
            }
            Map::Voxels(map) => shape(MapKind::Voxels, 3, map.voxels.size()),
            Map::Graph(map) => shape(MapKind::Graph, 1, [map.graph.node_count(), 1, 1]),
            Map::Mesh(map) => Shape {
                is_whole: false,
                ..shape(MapKind::NavMesh, 3 - usize::from(map.mesh.is_flat()), [0; 3])
            },
        };
        let (writer, rebake) = Default::default();
        Ok(Self { map: Arc::new(RwLock::new(map)), writer, rebake, shape, source: None })
    }

    /// A copy that later edits of either leave alone. It shares what neither changes.
    pub fn snapshot(&self) -> Result<Self, Error> {
        Ok(Self {
            map: Arc::new(RwLock::new(self.map()?.clone())),
            writer: Arc::default(),
            rebake: Arc::default(),
            ..self.clone()
        })
    }

    /// The map as it is now. It is an error if an edit has panicked.
    pub fn map(&self) -> Result<RwLockReadGuard<'_, Map>, Error> {
        unpoisoned(self.map.read())
    }

    /// Changes the map, once the queries and any `prepare` that are under way have ended.
    pub(super) fn edit<T>(
        &self,
        edit: impl FnOnce(&mut Map) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _writer = unpoisoned(self.writer.lock())?;
        edit(&mut *unpoisoned(self.map.write())?)
    }

    /// The warnings of queries that the user has not seen yet.
    pub fn take_warnings(&self) -> Vec<String> {
        self.map().map(|map| map.take_warnings()).unwrap_or_default()
    }

    /// Its kind and size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The count of its edits.
    pub fn version(&self) -> Result<u64, Error> {
        Ok(match &*self.map()? {
            Map::Grid(map) => map.grid.version(),
            Map::Voxels(map) => map.voxels.version(),
            Map::Graph(map) => map.graph.version(),
            Map::Mesh(map) => map.mesh.version(),
        })
    }

    /// The JSON of `wayfare info`, with the reader's `warnings`.
    pub fn info(&self) -> Result<String, Error> {
        let map = self.map()?;
        let mut info = json!(Info::new(&map, &Default::default())?);
        info["warnings"] = json!(map.warnings());
        Ok(info.to_string())
    }

    /// Builds indexes for the moves that are set, on all cores. Queries go on meanwhile, without the
    /// new indexes, and edits wait. If it is cancelled, the map stays as it was.
    pub fn prepare(&self, options: &Options) -> Result<(), Error> {
        let _writer = unpoisoned(self.writer.lock())?;
        let mut prepared = self.map()?.clone();
        Threads::all()?.run(|| options.prepare(&mut prepared, &|_| {}))?;
        *unpoisoned(self.map.write())? = prepared;
        Ok(())
    }

    /// Why a query has its answer, and the walls that the explanation would remove.
    pub fn explain(
        &self,
        query: PathQuery,
        via: Option<Xyz>,
    ) -> Result<(Explanation, Vec<Xyz>), Error> {
        let map = self.map()?;
        let explanation = query.request()?.explain(&map, via.map(Point::plain).as_ref())?;
        let walls = explanation.walls_to_remove().iter().map(|wall| wall.plain(&map)).collect();
        Ok((explanation, walls))
    }

    /// The number of the node that has an id, or that is nearest to coordinates such as `13.4,52.5`.
    pub fn node(&self, id: &str) -> Result<Node, Error> {
        let Map::Graph(map) = &*self.map()? else { return Err(no_nodes()) };
        Point::from(id).node(map)
    }

    /// The id of a node, as text.
    pub fn id(&self, node: Node) -> Result<String, Error> {
        let Map::Graph(map) = &*self.map()? else { return Err(no_nodes()) };
        Ok(map.ids.id(self.existing(node)?).to_string())
    }

    /// Refuses a number that is past the graph's last node.
    pub(super) fn existing(&self, node: Node) -> Result<Node, Error> {
        if node as usize >= self.shape.size[0] {
            let message =
                format!("the graph has no node {node}; use one below {}", self.shape.size[0]);
            return Err(Error::new(wayfare::ErrorKind::UnknownNode, message));
        }
        Ok(node)
    }

    /// The id of every node, as a JSON array.
    pub fn ids(&self) -> Result<String, Error> {
        let Map::Graph(map) = &*self.map()? else { return Err(no_nodes()) };
        let ids: Vec<_> = (0..self.shape.size[0] as Node).map(|node| map.ids.id(node)).collect();
        Ok(json!(ids).to_string())
    }
}

pub(super) fn no_nodes() -> Error {
    Error::bad_input("only a graph has nodes; give a point's coordinates")
}

#[cfg(test)]
mod tests {
    use wayfare::ErrorKind;

    use super::*;
    use crate::handles::{Answer, FlowField, Ground, Scheduler, Search, Searcher};

    #[test]
    fn queries_are_answered_while_the_map_is_being_prepared() {
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

        static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
        static WAS_ANSWERED: AtomicBool = AtomicBool::new(false);
        // `prepare` waits in its first check of this flag until the query is answered, and is then
        // cancelled.
        let flag = wayfare::Cancel::when(|| {
            HAS_BEGUN.store(true, SeqCst);
            while !WAS_ANSWERED.load(SeqCst) {
                std::thread::yield_now();
            }
            true
        });
        let (handle, options) =
            (MapHandle::from_chars([2, 1], b"..").unwrap(), &Options::default());
        std::thread::scope(|scope| {
            let preparing = scope.spawn(|| handle.prepare(&options.clone().with_cancel(flag)));
            while !HAS_BEGUN.load(SeqCst) && !preparing.is_finished() {
                std::thread::yield_now();
            }
            let query = PathQuery { from: [0.0; 3], to: &[[1.0, 0.0, 0.0]], options };
            let summary = Searcher::default().path(&handle, query, &mut Answer::default());
            WAS_ANSWERED.store(true, SeqCst);
            assert_eq!(summary.unwrap().cost, Some(1.0));
            assert_eq!(preparing.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
        });
    }

    #[test]
    fn map_whose_edit_panicked_refuses_every_call() {
        let (handle, options) =
            (MapHandle::from_chars([2, 1], b"..").unwrap(), &Options::default());
        let query = PathQuery { from: [0.0; 3], to: &[[1.0, 0.0, 0.0]], options };
        let before = handle.snapshot().unwrap();
        let mut scheduler = Scheduler::new(&handle).unwrap();
        let mut flow = FlowField::new(&handle, query.to, options).unwrap();
        let edit = || handle.edit::<()>(|_| panic!("in the middle of an edit"));
        assert!(std::thread::scope(|scope| scope.spawn(edit).join().is_err()));

        let path = |handle| Searcher::default().path(handle, query, &mut Answer::default());
        let errors = [
            path(&handle).err(),
            handle.paths(&[[[0.0; 3]; 2]], options, None).err(),
            handle.range([0.0; 3], 1.0, options).err(),
            handle.explain(query, None).err(),
            handle.set(query.to, Ground::Character('#')).err(),
            handle.prepare(options).err(),
            handle.snapshot().err(),
            handle.save().err(),
            Search::new(&handle, query).err(),
            scheduler.submit(1, query, 0).err(),
            scheduler.tick(1).err(),
            flow.update().err(),
        ];
        assert_eq!(errors.map(|error| Some(error?.kind())), [Some(ErrorKind::Internal); 12]);
        assert_eq!(path(&before).unwrap().cost, Some(1.0));
    }
}
