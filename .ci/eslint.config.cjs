const { recommended } = require("@eslint/js").configs;

module.exports = [
  recommended,
  // The page's scripts share one scope, whose names the type checker follows, and the tests reach into it.
  { rules: { "no-undef": "off" } },
  {
    files: ["assets/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_$" }] },
  },
];
