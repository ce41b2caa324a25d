// The tools are installed under .venv by .ci/javascript, so that the tree has no node_modules.
import { createRequire } from "node:module";

const require = createRequire(new URL("../.venv/javascript/", import.meta.url));
const globals = require("globals");

const PARSERS_OF_HTML =
  "/^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|createContextualFragment|srcdoc|DOMParser)$/";

export default [
  { ignores: [".venv/", "build/", "dist/"] },
  require("@eslint/js").configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  {
    files: ["lanplay/web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `Identifier[name=${PARSERS_OF_HTML}]`,
          message: "A player's text must stay text: build elements with `h` of page/kit/dom.js.",
        },
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: [".ci/**"], languageOptions: { globals: globals.node } },
];
