// Run from the repository's top folder, as `.ci/run` does.

import js from "@eslint/js";

const globals = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  {
    // A page's scripts share one scope. tsc sees them together, and checks their names.
    files: ["bundler/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      // A user's text must never be read as markup.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: globals("process", "document", "getComputedStyle", "requestAnimationFrame", "performance", "console", "Event") },
  },
];
