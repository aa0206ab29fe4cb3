// Runs the script of bindings/conformance, on one thread.

import { readFileSync } from "node:fs";

import { Crowd, read, WayfareError } from "wayfare";

const work = Number(process.argv[2]);
let [map, obstacles, options] = [undefined, [], {}];

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof WayfareError) return error;
    throw error;
  }
}

function path(from, ...toAny) {
  const search = work > 0 && map.search(from, { toAny }, options);
  while (search && !search.step(work));
  const answer = search ? search.answer() : map.path(from, { toAny }, options);
  const points = map.nodes ? answer.coordinates : answer.path;
  const links = answer.links.map(({ index, id }) => `link:${index}:${id ?? ""}`);
  return [answer.status, answer.reason, answer.quality, answer.cost, ...points, ...links].join("\t");
}

function crowd([ticks, radius], ends) {
  let agents = new Crowd(map);
  for (let at = 0; at < ends.length; at += 2) agents.setGoal(agents.add(ends[at], { radius }), ends[at + 1]);
  for (let tick = 0; tick < ticks; tick++) {
    if (tick === ticks / 2) agents = new Crowd(map, agents.save());
    agents.tick(1 / 32);
  }
  return ["ticked", "", "", agents.time, ...Array.from(agents.ids(), (id) => agents.agent(id).position)].join("\t");
}

function step(verb, value, ...words) {
  if (map instanceof Error) throw map;
  const node = (id) => map.nodes.find((known) => String(known) === id) ?? id;
  const place = (numbers) => (map.nodes ? map.nodes[numbers[0]] : numbers);
  const points = words.map((word) => (word.startsWith("@") ? node(word.slice(1)) : place(word.split(",").map(Number))));
  if (verb === "path") return path(...points);
  if (verb === "paths") return points.flatMap((from, at) => (at % 2 ? [] : path(from, points[at + 1]))).join("\n");
  if (verb === "reachable") return `done\t${map.reachable(points[0], { toAny: points.slice(1) }, options)}`;
  if (verb === "crowd") return crowd(value.split(",").map(Number), points);
  const [cost, id, letter, ways] = value.split(",");
  const edits = {
    set: () => map.set(points, value),
    fill: () => map.fill(...points, value),
    link: () => map.link(...points, Number(cost), { id: id || undefined, class: letter || undefined, bothWays: ways === "2" }),
    remove_link: () => map.removeLink(value),
    unlink: () => map.unlink(...points),
    obstacle: () => obstacles.push(map.addObstacle(points)),
    remove: () => map.removeObstacle(obstacles[value]),
  };
  edits[verb]();
  return "edited";
}

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  const [verb, name, value] = line.split("\t");
  if (verb === "open") {
    [map, obstacles] = [attempt(() => read(readFileSync(name), { name })), []];
  } else if (verb === "prepare") {
    map.prepare();
    map = read(map.save());
  } else if (verb === "option") {
    options[name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())] = Number.isNaN(Number(value)) ? value : Number(value);
  } else if (verb === "cost") {
    options.cost = { ...options.cost, [name]: Number(value) };
  } else {
    const result = attempt(() => step(...line.split("\t")));
    console.log(result instanceof Error ? `error\t${result.reason}` : result);
    options = {};
  }
}
