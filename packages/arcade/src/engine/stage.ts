// A game's part of the canvas. Games draw in their own pixels; the stage enlarges, moves and clips.
import type { Canvas } from "./canvas.ts";
import { BLACK, isLit, WHITE } from "./colors.ts";

/** Rows of letters. A letter that has no colour in the palette is see-through. */
export type Art = readonly string[];
export type Palette = Readonly<Record<string, number>>;

interface TextStyle {
  align?: "left" | "centre" | "right";
  background?: number;
}

const SHARE_LEFT_OF_ANCHOR = { left: 0, centre: 0.5, right: 1 };

/** Which of `size` pixels of art shows at `at` of `scaled`. Both halves round alike, so symmetry is kept. */
function sample(at: number, scaled: number, size: number): number {
  if (at * 2 >= scaled) return size - 1 - sample(scaled - 1 - at, scaled, size);
  return Math.floor(((at + 0.5) * size) / scaled);
}

/** Where each of `size` pixels of art starts when it is stretched to `scaled`, and where the last ends. */
function edgesOf(size: number, scaled: number): number[] {
  const edges = [];
  for (let at = 0; at < scaled; at++) if (sample(at, scaled, size) >= edges.length) edges.push(at);
  return [...edges, scaled];
}

export class Stage {
  readonly scale: number;
  readonly colored: boolean;
  /** The x of the game's world that is at the left edge. */
  cameraX = 0;
  private readonly canvas: Canvas;
  private readonly left: number;
  private readonly top: number;
  private readonly right: number;
  private readonly bottom: number;

  /** Centres a game of this size on the canvas. */
  constructor(canvas: Canvas, size: { width: number; height: number }, scale: number) {
    const [columns, rows] = [Math.round(size.width * scale), Math.ceil((size.height * scale) / 2)];
    this.canvas = canvas;
    this.scale = scale;
    this.colored = canvas.colored;
    this.left = (canvas.columns - columns) >> 1;
    this.top = ((canvas.rows - rows) >> 1) * 2;
    this.right = this.left + columns;
    this.bottom = this.top + Math.round(size.height * scale);
  }

  rect(x: number, y: number, width: number, height: number, color: number): void {
    const [left, top] = [this.columnAt(x), this.lineAt(y)];
    this.fill(left, top, left + this.length(width), top + this.length(height), color);
  }

  /** A `rect` that with NO_COLOR is a checkerboard, to tell it from solid ones. */
  shade(x: number, y: number, width: number, height: number, color: number): void {
    if (this.colored || !isLit(color)) return this.rect(x, y, width, height, color);
    const [left, top] = [this.columnAt(x), this.lineAt(y)];
    for (let down = 0; down < this.length(height); down++) {
      for (let across = 0; across < this.length(width); across++) {
        const ink = (across + down) % 2 === 0 ? color : BLACK;
        this.fill(left + across, top + down, left + across + 1, top + down + 1, ink);
      }
    }
  }

  sprite(art: Art, palette: Palette, x: number, y: number, mirrored = false): void {
    const [left, top] = [this.columnAt(x), this.lineAt(y)];
    const artWidth = art[0]?.length ?? 0;
    const [width, height] = [this.length(artWidth), this.length(art.length)];
    if (left >= this.right || left + width <= this.left) return;
    const [columns, lines] = [edgesOf(artWidth, width), edgesOf(art.length, height)];
    art.forEach((letters, row) => {
      for (let from = 0, to = 1; from < artWidth; from = to++) {
        while (to < artWidth && letters[to] === letters[from]) to++;
        const color = palette[letters.charAt(from)];
        if (color === undefined) continue;
        const start = mirrored ? width - (columns[to] ?? 0) : (columns[from] ?? 0);
        const end = mirrored ? width - (columns[from] ?? 0) : (columns[to] ?? 0);
        this.fill(left + start, top + (lines[row] ?? 0), left + end, top + (lines[row + 1] ?? 0), color);
      }
    });
  }

  /** For one pose of a flicker. In colour the sprite stays in sight, so that a pause never hides it. */
  flashed(palette: Palette): Palette {
    return this.colored ? Object.fromEntries(Object.keys(palette).map((letter) => [letter, WHITE])) : {};
  }

  /** Text keeps its size at any scale. */
  text(x: number, y: number, text: string, color: number, { align = "left", background }: TextStyle = {}): void {
    const column = this.columnAt(x) - Math.floor(text.length * SHARE_LEFT_OF_ANCHOR[align]);
    const line = this.lineAt(y);
    if (line < this.top || line >= this.bottom) return;
    const hidden = Math.max(0, this.left - column);
    const shown = text.slice(hidden, Math.max(0, this.right - column));
    this.canvas.write(column + hidden, line >> 1, shown, color, background);
  }

  private columnAt(x: number): number {
    return this.left + Math.round(x * this.scale) - Math.round(this.cameraX * this.scale);
  }

  private lineAt(y: number): number {
    return this.top + Math.round(y * this.scale);
  }

  private length(pixels: number): number {
    return pixels > 0 ? Math.max(1, Math.round(pixels * this.scale)) : 0;
  }

  private fill(left: number, top: number, right: number, bottom: number, color: number): void {
    const { max, min } = Math;
    this.canvas.fill(max(left, this.left), max(top, this.top), min(right, this.right), min(bottom, this.bottom), color);
  }
}
