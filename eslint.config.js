import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 100, ignoreUrls: true }],
      "max-lines-per-function": ["error", { max: 70 }],
      "no-var": "error",
      "prefer-const": "error",
      // Whatever people type stays text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["web/**", "bindings/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["web/**"], languageOptions: { globals: globals.node } },
];
