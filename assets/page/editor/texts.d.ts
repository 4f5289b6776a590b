// .ci/editor has these files imported as their text.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.lua" {
  const text: string;
  export default text;
}
