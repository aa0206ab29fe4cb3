//! Random combinations of every option, space, algorithm and edit, against the oracle and the validator.

mod claims;
mod explanations;
mod traces;

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};
use wayfare::{Grid, Voxels};
use wayfare_formats::{Map, prepared};
use wayfare_runtime::{Options, Point, Request, Session, Step, StepReader};
use wayfare_testkit::{Position, Rng, Scene, Unit, at_most, close, for_seeds, pick};

use crate::claims::check;

const HEXES: [&str; 4] = ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];

/// One map, as the oracle and as the engine hold it.
struct Game {
    scene: Scene,
    sides: Position,
    classes: &'static [char],
    session: Session,
    /// The last unit's options and goals, which the next query often repeats.
    last: Option<(Value, Vec<Position>)>,
}

fn spot(point: &Value) -> Position {
    [0, 1, 2].map(|axis| point[axis].as_i64().unwrap_or(0) as i32)
}

fn spots(points: &Value) -> Vec<Position> {
    points.as_array().into_iter().flatten().map(spot).collect()
}

fn amount(cost: &Value) -> f64 {
    cost.as_f64().unwrap_or(f64::INFINITY)
}

fn request(query: &Value) -> Request {
    match StepReader::default().line(&query.to_string()).unwrap() {
        Some(Step::Query(request)) => *request,
        _ => panic!("{query} is no query"),
    }
}

fn sometimes(
    rng: &mut Rng,
    one_in: u8,
    options: &mut Value,
    name: &str,
    value: impl FnOnce(&mut Rng) -> Value,
) {
    if rng.u8(..one_in) == 0 {
        options[name] = value(rng);
    }
}

impl Game {
    fn new(rng: &mut Rng) -> Self {
        let has_voxels = rng.u8(..4) == 0;
        let sides = match has_voxels {
            true => pick(rng, &[[5, 4, 3], [18, 3, 2], [3, 3, 18], [7, 7, 7]]),
            false => pick(rng, &[[6, 5, 1], [14, 12, 1], [70, 5, 1], [4, 68, 1], [24, 24, 1]]),
        };
        let classes =
            pick(rng, &[&['.'][..], &['.', '.', 'w'], &['.', '.', '.', 'w', 'r', '3', '9']]);
        let (walls, mut scene) =
            (pick(rng, &[0.0, 0.03, 0.1, 0.3]), Scene { has_voxels, ..Scene::default() });
        for i in 0..sides.iter().product() {
            let at = [i % sides[0], i / sides[0] % sides[1], i / sides[0] / sides[1]];
            scene.cells.insert(at, if rng.f64() < walls { '#' } else { pick(rng, classes) });
        }
        let floor = |z| {
            Grid::from_chars(sides[0] as usize, sides[1] as usize, |[x, y]| scene.cells[&[x, y, z]])
                .unwrap()
        };
        let mut map = match has_voxels {
            true => Map::Voxels(
                Voxels::from_floors(&(0..sides[2]).map(floor).collect::<Vec<_>>()).unwrap().into(),
            ),
            false => Map::Grid(floor(0).into()),
        };
        if rng.u8(..8) == 0 {
            Options::default().prepare(&mut map, &|_| {}).unwrap();
        }
        Self { scene, sides, classes, session: Session::new(map), last: None }
    }

    fn anywhere(&self, rng: &mut Rng) -> Position {
        self.sides.map(|side| rng.i32(0..side))
    }

    fn point(&self, spot: Position) -> Value {
        json!(spot[..2 + usize::from(self.scene.has_voxels)])
    }

    fn step(&mut self, step: &Value) -> Value {
        let read = StepReader::default().line(&step.to_string()).unwrap().unwrap();
        json!(self.session.step(&read, None).unwrap_or_else(|error| panic!("{step}: {error}")))
    }

    /// `kinds` says whether the game has links, and whether it has passages.
    fn edit(&mut self, rng: &mut Rng, kinds: [bool; 2]) {
        let (from, to) = (self.anywhere(rng), self.anywhere(rng));
        let ends = |game: &Self, [from, to]: [Position; 2]| json!({"from": game.point(from), "to": game.point(to)});
        let step = match rng.u8(..10) {
            0..3 if kinds[0] && from != to => {
                let (mut link, cost) =
                    (ends(self, [from, to]), pick(rng, &[0.0, 0.5, 1.0, 4.0, 30.0]));
                link["cost"] = cost.into();
                self.scene.links.insert([from, to], cost);
                json!({"link": link})
            }
            3 if kinds[0] => {
                let gone = self.scene.links.pop_first().map_or([from, to], |link| link.0);
                json!({"unlink": ends(self, gone)})
            }
            4..8 if kinds[1] => {
                let (mut to, axis) = (from, rng.usize(..2 + usize::from(self.scene.has_voxels)));
                to[axis] += if from[axis] == 0 || from[axis] + 1 < self.sides[axis] && rng.bool() {
                    1
                } else {
                    -1
                };
                let (mut passage, state) =
                    (ends(self, [from, to]), pick(rng, &["closed", "closed", "one-way", "open"]));
                passage["state"] = state.into();
                self.scene.forbidden_moves.retain(|way| ![[from, to], [to, from]].contains(way));
                self.scene.forbidden_moves.extend((state == "closed").then_some([from, to]));
                self.scene.forbidden_moves.extend((state != "open").then_some([to, from]));
                json!({"passage": passage})
            }
            _ => {
                let size = [0, 1, 2]
                    .map(|axis| pick(rng, &[1, 1, 1, 2, 9]).min(self.sides[axis] - from[axis]));
                let class = if rng.u8(..3) == 0 { '#' } else { pick(rng, self.classes) };
                let is_inside = |at: &Position| {
                    (0..3).all(|axis| (from[axis]..from[axis] + size[axis]).contains(&at[axis]))
                };
                self.scene
                    .cells
                    .iter_mut()
                    .filter(|cell| is_inside(cell.0))
                    .for_each(|cell| *cell.1 = class);
                let rect =
                    [from, size].map(|part| self.point(part).as_array().unwrap().clone()).concat();
                json!({"set": class, "rect": rect})
            }
        };
        assert_eq!(self.step(&step)["status"], "edited");
    }

    fn unit_options(&self, rng: &mut Rng) -> Value {
        let flat = [&["8", "8", "8", "8", "4", "any"][..], &HEXES].concat();
        let moves = pick(
            rng,
            if self.scene.has_voxels { &["26", "26", "18", "6", "8", "4", "any"] } else { &flat },
        );
        let mut options = json!({"moves": moves, "corners": pick(rng, &["never", "never", "one-side", "always"])});
        if moves != "26" {
            sometimes(rng, 5, &mut options, "diagonal_cost", |rng| {
                pick(rng, &[0.7, 1.0, 1.5, 2.0, 3.0]).into()
            });
        }
        sometimes(rng, 4, &mut options, "size", |rng| pick(rng, &[2, 2, 3]).into());
        sometimes(rng, 3, &mut options, "cost", |rng| {
            pick(
                rng,
                &[
                    json!({"w": "blocked"}),
                    json!({"w": 5, "r": 0.25}),
                    json!({"3": "blocked", ".": 1.5, "#": 20}),
                ],
            )
        });
        sometimes(rng, 6, &mut options, "overlay", |rng| {
            let spots: BTreeMap<_, _> = (0..12)
                .map(|_| (self.anywhere(rng), pick(rng, &[json!(2.5), json!("blocked")])))
                .collect();
            spots
                .into_iter()
                .map(|(at, cost)| json!({"at": self.point(at), "cost": cost}))
                .collect()
        });
        options
    }

    fn unit<'a>(&'a self, options: &'a Value, from: Option<Position>) -> Unit<'a> {
        let classes = options["cost"].as_object().into_iter().flatten();
        let overlay = options["overlay"].as_array().into_iter().flatten();
        Unit {
            scene: &self.scene,
            moves: options["moves"].as_str().unwrap(),
            corners: options["corners"].as_str().unwrap(),
            diagonal_cost: options["diagonal_cost"].as_f64().unwrap_or(2_f64.sqrt()),
            size: options["size"].as_i64().unwrap_or(1) as i32,
            cost: classes.map(|(class, cost)| (class.parse().unwrap(), amount(cost))).collect(),
            overlay: overlay.map(|entry| (spot(&entry["at"]), amount(&entry["cost"]))).collect(),
            from,
        }
    }

    /// A query, and its start.
    fn any_query(&mut self, rng: &mut Rng) -> (Value, Position) {
        let fresh = (self.unit_options(rng), self.goals(rng));
        let (unit, goals) = self.last.take().filter(|_| rng.bool()).unwrap_or(fresh);
        self.last = Some((unit.clone(), goals.clone()));
        let from = self.anywhere(rng);
        (self.query_of(rng, unit, from, &goals), from)
    }

    fn goals(&self, rng: &mut Rng) -> Vec<Position> {
        (0..pick(rng, &[1, 1, 1, 2, 5, 70])).map(|_| self.anywhere(rng)).collect()
    }

    /// Adds the ends, and any options of the search, to those of a unit.
    fn query_of(
        &self,
        rng: &mut Rng,
        mut query: Value,
        from: Position,
        goals: &[Position],
    ) -> Value {
        (query["from"], query["to_any"]) =
            (self.point(from), goals.iter().map(|&goal| self.point(goal)).collect());
        query["algorithm"] = pick(
            rng,
            &["auto", "dijkstra", "astar", "jps", "jps", "hpa", "dstar-lite", "dstar-lite"],
        )
        .into();
        sometimes(rng, 4, &mut query, "within", |rng| {
            pick(rng, &[0.5, 1.0, 1.5, 2.0, 5.0_f64.sqrt(), 4.0]).into()
        });
        sometimes(rng, 3, &mut query, "nearest", |_| true.into());
        sometimes(rng, 4, &mut query, "smooth", |_| true.into());
        sometimes(rng, 8, &mut query, "weight", |rng| pick(rng, &[1.2, 3.0]).into());
        sometimes(rng, 8, &mut query, "heuristic", |rng| {
            pick(rng, &["zero", "octile", "manhattan", "auto,euclidean", "chebyshev"]).into()
        });
        sometimes(rng, 8, &mut query, "max_expansions", |rng| rng.u8(..30).into());
        if query["moves"] != "any" || query["nearest"] != true {
            sometimes(rng, 6, &mut query, "max_cost", |rng| {
                (f64::from(rng.u8(..25)) + 0.123).into()
            });
        }
        query
    }

    /// A game after some edits, which may add links and passages.
    fn edited(rng: &mut Rng) -> Self {
        let (mut game, kinds) = (Self::new(rng), [rng.bool(), rng.u8(..3) == 0]);
        (0..pick(rng, &[0, 8, 40, 150])).for_each(|_| game.edit(rng, kinds));
        game
    }

    fn query(&mut self, rng: &mut Rng) {
        let (query, from) = self.any_query(rng);
        let costs = self.unit(&query, Some(from)).costs(&[from], false);
        self.ask(rng, query, &costs);
    }

    /// `costs` are the oracle's, from the query's start.
    fn ask(&mut self, rng: &mut Rng, mut query: Value, costs: &HashMap<Position, f64>) {
        let from = spot(&query["from"]);
        let reply = self.step(&query);
        let checked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            check(&self.unit(&query, Some(from)), costs, &query, &reply)
        }));
        assert!(checked.is_ok(), "{query}\ngave {reply}");
        if query["algorithm"] != "dstar-lite" {
            (query["slice"], query["points"]) = (rng.u8(1..9).into(), "corners".into());
            let sliced = self.step(&query);
            assert!(
                ["status", "cost", "lower_bound", "waypoints"]
                    .iter()
                    .all(|&field| sliced[field] == reply[field]),
                "{query}"
            );
            let (path, corners) = (spots(&reply["path"]), spots(&sliced["path"]));
            let mut rest = path.iter();
            assert!(
                corners.iter().all(|corner| rest.any(|point| point == corner))
                    && rest.next().is_none(),
                "{query}"
            );
        }
    }

    fn range_and_flow(&self, rng: &mut Rng) {
        let (mut named, mut options, end) =
            (self.unit_options(rng), Options::default(), self.anywhere(rng));
        let most = pick(rng, &[0.0, 3.0, 7.123, 1e6]);
        named["max_cost"] = most.into();
        named
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(name, value)| options.set_json(name, value).unwrap());
        let (map, point) = (self.session.map(), Point::from(self.point(end)));
        let range = options.range(map, Some(&point)).map(|range| json!(range));
        let flow = options.flow(map, &[point]).map(|flow| json!(flow));
        for (cells, backward) in [(range, false), (flow, true)] {
            assert_eq!(cells.is_err(), named["moves"] == "any", "{named}");
            let Ok(cells) = cells else { continue };
            let unit = self.unit(&named, (!backward).then_some(end));
            let (costs, cells) = (unit.costs(&[end], backward), cells["cells"].as_array().unwrap());
            assert_eq!(
                cells.len(),
                costs.values().filter(|&&cost| at_most(cost, most)).count(),
                "{named}"
            );
            let onward: HashMap<_, _> = cells
                .iter()
                .map(|cell| (spot(&cell["at"]), &cell[if backward { "next" } else { "previous" }]))
                .collect();
            for cell in cells {
                let (mut at, mut walked) = (spot(&cell["at"]), 0.0);
                for _ in 0..cells.len() {
                    let Some(next) = Some(onward[&at]).filter(|next| !next.is_null()).map(spot)
                    else {
                        break;
                    };
                    (at, walked) = (
                        next,
                        walked
                            + if backward {
                                unit.move_cost(at, next)
                            } else {
                                unit.move_cost(next, at)
                            },
                    );
                    if cells.len() > 60 && at != end {
                        (at, walked) = (end, walked + costs[&at]);
                    }
                }
                let cost = amount(&cell["cost"]);
                assert!(
                    at == end && close(walked, cost) && close(cost, costs[&spot(&cell["at"])]),
                    "{named}: {cell}"
                );
            }
        }
    }
}

#[test]
fn every_combination_agrees_with_the_oracle() {
    for_seeds(400, |rng| {
        let (mut game, kinds) = (Game::new(rng), [rng.u8(..3) == 0, rng.u8(..4) == 0]);
        for round in 0..6 {
            (0..if round == 0 { pick(rng, &[0, 0, 8, 150]) } else { rng.usize(..6) })
                .for_each(|_| game.edit(rng, kinds));
            (0..3).for_each(|_| game.query(rng));
        }
        game.session =
            Session::new(prepared::read(&prepared::write(game.session.map()).unwrap()).unwrap());
        game.query(rng);
        game.range_and_flow(rng);
    });
}

/// One solve by the oracle serves a hundred queries, so `WAYFARE_SEEDS=1000` makes three million.
#[test]
fn many_queries_of_one_unit_agree_with_the_oracle() {
    for_seeds(30, |rng| {
        let mut game = Game::edited(rng);
        let (options, from) = (game.unit_options(rng), game.anywhere(rng));
        let costs = game.unit(&options, Some(from)).costs(&[from], false);
        for _ in 0..100 {
            let goals = game.goals(rng);
            let query = game.query_of(rng, options.clone(), from, &goals);
            game.ask(rng, query, &costs);
        }
    });
}
