// Puts frames on the terminal. Pi rewrites a whole line for one changed cell, and lays out the whole session to do so,
// which at thirty frames a second costs many times what streaming an answer does. So Pi is given a blank screen to
// keep, and the cells that change are written over it.
import type { TUI } from "@mariozechner/pi-tui";
import { Canvas, type Frame } from "../engine/canvas.ts";
import { clamp } from "../engine/math.ts";
import { encodeChange } from "./encode.ts";

const [SAVE_CURSOR, RESTORE_CURSOR] = ["\x1b7", "\x1b8"];
const [BEGIN_UPDATE, END_UPDATE] = ["\x1b[?2026h", "\x1b[?2026l"];
/** Less than this reaches the terminal in one piece anyway. */
const SYNCHRONISE_FROM = 1000;
const BYTES_A_CELL_A_FRAME = 0.1;

export class Display {
  private readonly tui: TUI;
  private readonly draw: (canvas: Canvas) => void;
  private readonly colored = !process.env.NO_COLOR;
  /** What Pi keeps blank for us, while it does. */
  private reserved: { columns: number; rows: number } | undefined;
  private shown: Frame | undefined;
  private credit = 0;
  private resting = false;

  constructor(tui: TUI, draw: (canvas: Canvas) => void) {
    this.tui = tui;
    this.draw = draw;
  }

  /**
   * The lines for Pi, which is drawing a frame of its own right now. If that turns out to write over ours,
   * `onOverwritten` is called, and what it paints goes out in the same write, so that nothing flickers.
   */
  reserve(columns: number, rows: number, onOverwritten: () => void): string[] {
    const { stdout } = process;
    const isNew = this.reserved?.columns !== columns || this.reserved.rows !== rows;
    this.reserved = { columns, rows };
    stdout.cork();
    const waiting = stdout.writableLength;
    queueMicrotask(() => {
      // Pi writes whole lines or none.
      if (isNew || stdout.writableLength - waiting >= columns) {
        this.shown = undefined;
        onOverwritten();
      }
      stdout.uncork();
    });
    return Array.from({ length: rows }, () => "");
  }

  /** Nothing is painted until Pi next reserves the screen. */
  release(): void {
    this.reserved = undefined;
  }

  /** For a running game: while frames cost more than their allowance, as when a scene scrolls, every other is left out. */
  animate(): void {
    const allowance = (this.shown?.cells.length ?? 0) * BYTES_A_CELL_A_FRAME;
    this.credit = clamp(this.credit + allowance, -allowance, 4 * allowance);
    this.resting = this.credit < 0 && !this.resting;
    if (!this.resting) this.paint();
  }

  /** Writes nothing if nothing changed. */
  paint(): void {
    const { terminal } = this.tui;
    if (this.reserved?.columns !== terminal.columns || this.reserved.rows !== terminal.rows) return;
    const canvas = new Canvas(terminal.columns, terminal.rows, this.colored);
    this.draw(canvas);
    const frame = canvas.frame();
    const change = encodeChange(this.shown, frame);
    this.shown = frame;
    this.credit -= Buffer.byteLength(change);
    if (!change) return;
    // Pi moves the cursor from where it last left it. Restoring the cursor also restores the colours.
    const output = SAVE_CURSOR + change + RESTORE_CURSOR;
    terminal.write(output.length < SYNCHRONISE_FROM ? output : BEGIN_UPDATE + output + END_UPDATE);
  }
}
