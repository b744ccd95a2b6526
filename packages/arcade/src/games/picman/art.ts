import { BLACK, CYAN, ORANGE, PINK, RED, WHITE, YELLOW } from "../../engine/colors.ts";
import type { Art, Palette } from "../../engine/stage.ts";

export const GHOST_COLORS = { chaser: RED, ambusher: PINK, flanker: CYAN, drifter: ORANGE };

export const INK: Palette = { y: YELLOW, w: WHITE, o: BLACK, r: RED, g: 40, n: ORANGE, p: 129, l: 154, s: 27 };

// oxfmt-ignore
/** Facing right, up and down. */
export const PICMAN = {
  shut:  [".yyy.", "yyyyy", "yyyyy", ".yyy."],
  right: [".yyyy", "yyy..", "yyy..", ".yyyy"],
  up:    ["y...y", "yy.yy", "yyyyy", ".yyy."],
  down:  [".yyy.", "yyyyy", "yy.yy", "y...y"],
} satisfies Record<string, Art>;

export const FADING: Art[] = [
  PICMAN.up,
  [".....", "y...y", "yyyyy", ".yyy."],
  [".....", ".....", "yyyyy", ".yyy."],
  [".....", ".....", "..y..", ".yyy."],
  ["y.y.y", ".....", ".....", "y.y.y"],
  [],
];

export const GHOST: Art[] = [
  [".###.", "#e#e#", "#####", "#.#.#"],
  [".###.", "#e#e#", "#####", ".#.#."],
];
/** With NO_COLOR its shape alone must tell. */
export const HOLLOW_GHOST: Art = [".###.", "#...#", "#...#", "#.#.#"];
export const EYES: Art = [".....", "ww.ww", "ws.ws", "....."];

export const FRUITS: { points: number; art: Art }[] = [
  { points: 100, art: ["..gg.", ".g.g.", "rr.rr", "rr.rr"] },
  { points: 300, art: [".ggg.", "rrwrr", ".rrr.", "..r.."] },
  { points: 500, art: ["..gg.", ".nnn.", "nnnnn", ".nnn."] },
  { points: 700, art: ["..g..", "ppppp", ".ppp.", "..p.."] },
  { points: 1000, art: ["..g..", "..l..", ".lll.", "lllll"] },
];
