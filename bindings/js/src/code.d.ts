// The modules that build/index.js writes, one for each part of the engine.

declare module "*.part.js" {
  const part: import("./parts.js").Part;
  export default part;
}

declare module "*/plan.js" {
  const plan: import("./parts.js").Plan;
  export default plan;
}
