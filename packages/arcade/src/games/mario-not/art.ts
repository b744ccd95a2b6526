import { BLACK, GOLD, ORANGE, RED, unlit, WHITE, YELLOW } from "../../engine/colors.ts";
import type { Art, Palette } from "../../engine/stage.ts";
import type { Level } from "./levels.ts";
import type { Kind } from "./state.ts";

export const INK: Palette = {
  o: BLACK,
  w: WHITE,
  y: YELLOW,
  g: GOLD,
  n: ORANGE,
  r: RED,
  s: 223, // skin
  v: 56, // violet
  m: 162, // magenta
  b: 166, // brick
  d: unlit(94), // mortar
  u: unlit(130), // a block's mark
  e: 40, // leaf
  f: 28, // dark leaf
  l: 250, // light stone
  k: 243, // dark stone
  t: 180, // timber
};

// oxfmt-ignore
/** All face right. The hero is a gardener in a straw hat. */
export const HERO_ART = {
  small: {
    stand: [".yyy.", "yyyyy", ".ssos", "mmmms", ".mmm.", ".w.w."],
    step:  [".yyy.", "yyyyy", ".ssos", "smmmm", ".mmm.", "w...w"],
    jump:  [".yyy.", "yyyyy", ".ssos", "smmm.", ".mmmw", "w...."],
  },
  big: {
    stand: [".yyy.", "yyyyy", ".ssos", ".sss.", "mmmmm", "smmms", ".m.m.", ".w.ww"],
    step:  [".yyy.", "yyyyy", ".ssos", ".sss.", "mmmms", "smmm.", "m...m", "w...w"],
    jump:  [".yyy.", "yyyyy", ".ssos", ".ssss", "mmmmm", "smmm.", ".m.mw", "w...."],
  },
};

const BOSS: Art = [
  "..y.y.y..",
  "..yyyyy..",
  ".eeeeeee.",
  "eeewoewoe",
  "eeeeeeeee",
  "feeowowow",
  "ffeeeeee.",
  ".ff...ff.",
];

// oxfmt-ignore
/** Facing right, in two poses. */
export const CREATURE_ART: Record<Kind, Art[]> = {
  beetle:   [[".rrr.", "rrwor", "rrrrr", "n...n"], [".rrr.", "rrwor", "rrrrr", ".n.n."]],
  hopper:   [["ww.ww", "woewo", "eeeee", "f...f"]],
  spiny:    [["w.w.w", "vvvvv", "vvvoy", "n..n."], ["w.w.w", "vvvvv", "vvvoy", ".nn.."]],
  flitter:  [["w....w", ".wnnw.", "..ro.."], ["......", "wwnnww", "..ro.."]],
  ember:    [[".r.", "nyn", ".n."], [".n.", "ryr", ".r."]],
  fireball: [["rny", ".ny"], [".ny", "rny"]],
  mushroom: [[".rr.", "rwrr", "rrrw", ".ss."]],
  boss:     [BOSS, BOSS.with(-1, "..ff.ff..")],
};

// oxfmt-ignore
export const TILE_ART: Record<string, Art> = {
  B:   ["bbbd", "bbbd", "bdbb", "bdbb"],
  "?": ["gggg", "guug", "ggug", "gugg"],
  M:   ["gggg", "guug", "ggug", "gugg"],
  U:   ["tttt", "tuut", "tuut", "tttt"],
  X:   ["llll", "lllk", "lllk", "kkkk"],
  "[": [".eee", ".eee", ".eee", ".eee"],
  "]": ["eef.", "eef.", "eef.", "eef."],
  "=": ["tttt", "uuuu"],
  "^": ["....", "....", "w.w.", "llll"],
  "~": ["....", "nnnn", "rrrr", "rrrr"],
  G:   [".ll.", ".kk.", ".ll.", ".kk."],
  o:   ["....", ".yg.", ".yg.", "...."],
};

/** The top tile of a pipe. */
export const PIPE_MOUTHS: Record<string, Art> = { "[": ["eeee", "eeee"], "]": ["eeef", "eeef"] };

export const PENNANT: Art = ["####", "###.", "##.."];

interface Scenery {
  sky: number;
  turf: number;
  soil: number;
  /** Shapes behind everything, each repeated every so many pixels. */
  backdrop: { art: Art; color: number; x: number; y: number; every: number }[];
}

const CLOUD: Art = ["....#####.....", "..#########...", "##############", "##############"];
const HILL: Art = [8, 8, 4, 4, 0, 0].map((inset) =>
  "#"
    .repeat(22 - 2 * inset)
    .padStart(22 - inset, ".")
    .padEnd(22, "."),
);
const CRYSTAL: Art = ["..#...", "..#...", "#.##.#", "#.##.#", "######", "######"];
const WINDOW: Art = [".##.", "####", "####", "####", "####", "####"];

export const SCENERY: Record<Level["scenery"], Scenery> = {
  meadow: {
    sky: unlit(75),
    turf: 70,
    soil: unlit(94),
    backdrop: [
      { art: CLOUD, color: unlit(195), x: 14, y: 6, every: 74 },
      { art: HILL, color: unlit(73), x: 18, y: 34, every: 126 },
    ],
  },
  cave: {
    sky: unlit(233),
    turf: 67,
    soil: unlit(24),
    backdrop: [{ art: CRYSTAL, color: unlit(236), x: 22, y: 34, every: 76 }],
  },
  sky: {
    sky: unlit(68),
    turf: 231,
    soil: unlit(189),
    backdrop: [
      { art: CLOUD, color: unlit(111), x: 40, y: 6, every: 90 },
      { art: CLOUD, color: unlit(111), x: 70, y: 38, every: 70 },
    ],
  },
  keep: {
    sky: unlit(234),
    turf: 247,
    soil: unlit(239),
    backdrop: [{ art: WINDOW, color: unlit(52), x: 22, y: 10, every: 40 }],
  },
};
