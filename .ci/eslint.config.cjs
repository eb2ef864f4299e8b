const js = require("@eslint/js");

// tsc knows the browser's names, and reports any that is not defined.
module.exports = [
  js.configs.recommended,
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/output/page/*.js"], languageOptions: { sourceType: "script" } },
];
