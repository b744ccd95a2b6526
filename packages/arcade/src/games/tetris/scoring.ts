export type Spin = "none" | "mini" | "full";

export interface Clear {
  lines: number;
  spin: Spin;
  /** How many pieces in a row before this one cleared a line. */
  combo: number;
  /** The last clear was a tetris or a T-spin. */
  afterHardClear: boolean;
  emptiesWell: boolean;
}

const POINTS = { none: [0, 100, 300, 500, 800], mini: [100, 200, 400], full: [400, 800, 1200, 1600] };
const ALL_CLEAR_POINTS = [0, 800, 1200, 1800, 2000];
const SPIN_NAMES = { none: "", mini: "MINI T-SPIN", full: "T-SPIN" };
const LINE_NAMES = ["", "SINGLE", "DOUBLE", "TRIPLE", "TETRIS"];

/** What a locked piece is worth on level 1, and what to call it. */
export function judge({ lines, spin, combo, afterHardClear, emptiesWell }: Clear) {
  const hard = lines === 4 || (lines > 0 && spin !== "none");
  const backToBack = hard && afterHardClear;
  const comboPoints = lines > 0 ? 50 * combo : 0;
  const bonus = comboPoints + (emptiesWell ? (ALL_CLEAR_POINTS[lines] ?? 0) : 0);
  const words = [
    backToBack && "BACK TO BACK",
    SPIN_NAMES[spin],
    LINE_NAMES[lines],
    comboPoints > 0 && `COMBO x${combo}`,
    emptiesWell && "ALL CLEAR",
  ];
  return {
    hard,
    points: (POINTS[spin][lines] ?? 0) * (backToBack ? 1.5 : 1) + bonus,
    words: words.filter((word): word is string => Boolean(word)),
  };
}
