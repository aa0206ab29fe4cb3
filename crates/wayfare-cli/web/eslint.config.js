import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["site/vendor"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["test/**", "bench/**"], languageOptions: { globals: globals.node } },
  {
    // Names from a map's file must stay text.
    files: ["site/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
