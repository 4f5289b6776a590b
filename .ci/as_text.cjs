// Writes the bytes of its standard input as text that a page can hold, a seventh longer; Base64 would add a third.
// Each letter is seven bits. A letter that a page cannot hold shares one of two bytes with the next seven bits.
// `fromText` in assets/page/main.js reads it.
const UNSAFE = "\0\t\n\r\x1a\x1b<";

const sevens = [];
let [bits, count] = [0, 0];
for (const byte of require("node:fs").readFileSync(0)) {
  [bits, count] = [((bits & 0x7f) << 8) | byte, count + 8];
  while (count >= 7) sevens.push((bits >> (count -= 7)) & 0x7f);
}
if (count) sevens.push((bits << (7 - count)) & 0x7f);

const letters = [];
for (let at = 0; at < sevens.length; at++) {
  const unsafe = UNSAFE.indexOf(String.fromCharCode(sevens[at])) + 1;
  letters.push(String.fromCharCode(unsafe ? (unsafe << 7) | (sevens[++at] ?? 0) : sevens[at]));
}
process.stdout.write(letters.join(""));
