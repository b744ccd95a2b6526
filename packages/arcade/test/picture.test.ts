import { expect, test } from "vitest";
import { pictureOfLines } from "../../../scripts/picture.ts";

test("a picture keeps words in their columns, escapes them, and draws blocks and boxes as shapes", async () => {
  const svg = await pictureOfLines(["日本 \x1b[1;38;5;196m<b>\x1b[m cut off", "\x1b[38;2;1;2;3m▄\x1b[m──"], 9);
  expect(svg.match(/<(text|path) .*/g)).toEqual([
    '<path fill="#010203" d="M0 24h8v8h-8z"/>',
    '<path fill="#d4d4d4" d="M8 24h16v1h-16z"/>',
    '<text x="0" y="12" textLength="32" fill="#d4d4d4">日本</text>',
    '<text x="40" y="12" textLength="24" fill="#ff0000" font-weight="bold">&#60;b&#62;</text>',
  ]);
});
