// The seven pieces and how they turn: the Super Rotation System. y grows downwards.
import { cycle, type Point } from "../../engine/math.ts";

const SHAPES = {
  I: ["....", "####", "....", "...."],
  O: ["##", "##"],
  T: [".#.", "###", "..."],
  S: [".##", "##.", "..."],
  Z: ["##.", ".##", "..."],
  J: ["#..", "###", "..."],
  L: ["..#", "###", "..."],
};

export type Kind = keyof typeof SHAPES;
export const KINDS = Object.keys(SHAPES) as Kind[];

/** `x` and `y` are the corner of the square in which it turns. */
export interface Piece extends Point {
  kind: Kind;
  /** Quarter turns clockwise, 0 to 3. */
  turns: number;
}

export function blocksOf({ kind, turns, x, y }: Piece): Point[] {
  const shape = SHAPES[kind];
  let blocks = shape.flatMap((line, row) => [...line].flatMap((mark, x) => (mark === "#" ? [{ x, y: row }] : [])));
  for (let turn = 0; turn < turns; turn++) blocks = blocks.map((at) => ({ x: shape.length - 1 - at.y, y: at.x }));
  return blocks.map((block) => ({ x: x + block.x, y: y + block.y }));
}

type Kick = [right: number, up: number];

// For a clockwise turn from each position. Turning back tries the same steps, reversed in sign.
// oxfmt-ignore
const KICKS: Kick[][] = [
  [[-1, 0], [-1, 1], [0, -2], [-1, -2]],
  [[1, 0], [1, -1], [0, 2], [1, 2]],
  [[1, 0], [1, 1], [0, -2], [1, -2]],
  [[-1, 0], [-1, -1], [0, 2], [-1, 2]],
];
// oxfmt-ignore
const I_KICKS: Kick[][] = [
  [[-2, 0], [1, 0], [-2, -1], [1, 2]],
  [[-1, 0], [2, 0], [-1, 2], [2, -1]],
  [[2, 0], [-1, 0], [2, 1], [-1, -2]],
  [[1, 0], [-2, 0], [1, -2], [-2, 1]],
];

/** Where a piece may come to lie after a turn, in the order to try. */
export function turnsOf(piece: Piece, direction: 1 | -1): Piece[] {
  const turns = (piece.turns + direction + 4) % 4;
  const kicks = cycle(piece.kind === "I" ? I_KICKS : KICKS, direction === 1 ? piece.turns : turns);
  const kicked = kicks.map(([right, up]) => ({ x: piece.x + right * direction, y: piece.y - up * direction }));
  return [{}, ...kicked].map((place) => ({ ...piece, turns, ...place }));
}
