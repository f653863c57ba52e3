// ESLint's rules. `.ci/style` installs the packages that this needs, and runs it.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: {
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-unused-expressions": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // The page joins these into one script, so each uses the others' names. tsc checks those.
    files: ["crates/report/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    files: ["web/**/*.js"],
    languageOptions: { sourceType: "module" },
  },
  {
    // The tests have some functions that run in the browser.
    files: ["web/src/*.js", "web/tests/*.js", "web/speed.js", "crates/cli/tests/replay.js"],
    languageOptions: { globals: globals.browser },
  },
];
