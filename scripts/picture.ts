// Turns a terminal's screen into an SVG picture. Blocks and box lines are drawn as shapes, so they join in any font.
import xterm, { type IBuffer, type IBufferCell } from "@xterm/headless";

export interface PictureOptions {
  /** For those who cannot see it. */
  title?: string;
  /** The terminal's own colours, as CSS. */
  foreground?: string;
  background?: string;
}

const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8, 16, 8];
const FONTS = "ui-monospace,'SF Mono',Menlo,Consolas,'DejaVu Sans Mono',monospace";

const FIRST_SIXTEEN = [
  0x000000, 0xcd3131, 0x0dbc79, 0xe5e510, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xe5e5e5, 0x666666, 0xf14c4c, 0x23d18b,
  0xf5f543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff,
];

/** Which halves of its cell a block fills: upper, lower. */
const BLOCKS: Record<string, [boolean, boolean]> = { "▀": [true, false], "▄": [false, true], "█": [true, true] };

/** Box characters, at the index that is the sum of their arms: up 1, right 2, down 4, left 8. */
const BOX_STYLES = [
  { characters: " ╵╶└╷│┌├╴┘─┴┐┤┬┼", thickness: 1 },
  { characters: "   ╰  ╭  ╯  ╮   ", thickness: 1 },
  { characters: "   ╚ ║╔╠ ╝═╩╗╣╦╬", thickness: 4 },
];

function paletteColor(index: number): number {
  if (index < 16) return FIRST_SIXTEEN[index] ?? 0;
  if (index >= 232) return (8 + (index - 232) * 10) * 0x010101;
  const level = (step: number) => (step % 6 === 0 ? 0 : 55 + (step % 6) * 40);
  return (level(Math.floor((index - 16) / 36)) << 16) | (level(Math.floor((index - 16) / 6)) << 8) | level(index - 16);
}

const css = (color: number, isRgb: boolean) =>
  `#${(isRgb ? color : paletteColor(color)).toString(16).padStart(6, "0")}`;
const escapeXml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function readCell(cell: IBufferCell, foreground: string, background: string) {
  const own = cell.isFgDefault() ? foreground : css(cell.getFgColor(), cell.isFgRGB());
  const behind = cell.isBgDefault() ? background : css(cell.getBgColor(), cell.isBgRGB());
  const [ink, paper] = cell.isInverse() ? [behind, own] : [own, behind];
  const style = [
    `fill="${ink}"`,
    cell.isBold() && 'font-weight="bold"',
    cell.isItalic() && 'font-style="italic"',
    cell.isDim() && 'opacity=".6"',
    cell.isUnderline() && 'text-decoration="underline"',
  ];
  // The second cell of a wide character is empty, and counts towards its word's length.
  const text = cell.getWidth() === 0 ? "" : cell.getChars() || " ";
  return { text, ink, paper, style: style.filter(Boolean).join(" ") };
}

type Cell = ReturnType<typeof readCell>;

/** Stretches of equal values. */
function runsOf<Value>(values: Value[]): { value: Value; from: number; length: number }[] {
  const starts = values.flatMap((value, from) => (from > 0 && value === values[from - 1] ? [] : [{ value, from }]));
  return starts.map((run, index) => ({ ...run, length: (starts[index + 1]?.from ?? values.length) - run.from }));
}

function boxOf(text: string): { arms: number; thickness: number } | undefined {
  const style = BOX_STYLES.find(({ characters }) => text.trim() && characters.includes(text));
  return style && { arms: style.characters.indexOf(text), thickness: style.thickness };
}

/** One path for each colour. */
function shapesOf(grid: Cell[][], background: string): string[] {
  const [fills, lines] = [new Map<string, string>(), new Map<string, string>()];
  const add = (layer: typeof fills, color: string, x: number, y: number, width: number, height: number) =>
    layer.set(color, `${layer.get(color) ?? ""}M${x} ${y}h${width}v${height}h-${width}z`);
  for (const [row, cells] of grid.entries()) {
    for (const half of [0, 1]) {
      const colors = cells.map(({ text, ink, paper }) => (BLOCKS[text]?.[half] ? ink : paper));
      for (const { value, from, length } of runsOf(colors).filter((run) => run.value !== background)) {
        add(fills, value, from * CELL_WIDTH, (row + half / 2) * CELL_HEIGHT, length * CELL_WIDTH, CELL_HEIGHT / 2);
      }
    }
    for (const { from, length } of runsOf(cells.map(({ text, ink }, at) => (/[─═]/.test(text) ? text + ink : at)))) {
      const { text, ink } = cells[from] as Cell;
      const { arms = 0, thickness = 0 } = boxOf(text) ?? {};
      const [left, top, inset] = [from * CELL_WIDTH, row * CELL_HEIGHT, thickness >> 1];
      const [x, y] = [left + CELL_WIDTH / 2 - inset, top + CELL_HEIGHT / 2 - inset];
      const [x0, x1] = [arms & 8 ? left : x, arms & 2 ? left + length * CELL_WIDTH : x + thickness];
      const [y0, y1] = [arms & 1 ? top : y, arms & 4 ? top + CELL_HEIGHT : y + thickness];
      if (arms & 10) add(lines, ink, x0, y, x1 - x0, thickness);
      if (arms & 5) add(lines, ink, x, y0, thickness, y1 - y0);
    }
  }
  return [...fills, ...lines].map(([color, path]) => `<path fill="${color}" d="${path}"/>`);
}

/** Each word is placed by itself, so that a font of another width cannot push the columns apart. */
function wordsOf(cells: Cell[], row: number): string[] {
  const isLetter = ({ text }: Cell) => text !== " " && !BLOCKS[text] && !boxOf(text);
  return runsOf(cells.map((cell) => isLetter(cell) && cell.style)).flatMap(({ value: style, from, length }) => {
    if (!style) return [];
    const word = escapeXml(cells.slice(from, from + length).reduce((text, cell) => text + cell.text, ""));
    const fit = length > 1 ? ` textLength="${length * CELL_WIDTH}"` : "";
    return `<text x="${from * CELL_WIDTH}" y="${row * CELL_HEIGHT + 12}"${fit} ${style}>${word}</text>`;
  });
}

/** A picture of what the terminal shows. Its emulator needs `allowProposedApi`. */
export function pictureOfScreen(
  { buffer, cols, rows }: { buffer: { active: IBuffer }; cols: number; rows: number },
  { title, foreground = "#d4d4d4", background = "#000000" }: PictureOptions = {},
): string {
  const grid = Array.from({ length: rows }, (_, row) => {
    const line = buffer.active.getLine(buffer.active.baseY + row);
    const cellAt = (column: number) => line?.getCell(column) ?? buffer.active.getNullCell();
    return Array.from({ length: cols }, (_, column) => readCell(cellAt(column), foreground, background));
  });
  const [width, height] = [cols * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    ...(title ? [`<title>${escapeXml(title)}</title>`] : []),
    `<rect width="${width}" height="${height}" rx="6" fill="${background}"/>`,
    `<g transform="translate(${MARGIN} ${MARGIN})" shape-rendering="crispEdges" font-family="${FONTS}" font-size="13.3">`,
    ...shapesOf(grid, background),
    ...grid.flatMap(wordsOf),
    "</g>",
    "</svg>\n",
  ].join("\n");
}

/** A picture of lines of text with ANSI styles. Anything past `columns` is cut off. */
export async function pictureOfLines(lines: string[], columns: number, options?: PictureOptions): Promise<string> {
  const emulator = new xterm.Terminal({ cols: columns + 1, rows: lines.length, allowProposedApi: true });
  const withoutWrapping = "\x1b[?7l";
  await new Promise<void>((written) => emulator.write(withoutWrapping + lines.join("\r\n"), written));
  return pictureOfScreen({ buffer: emulator.buffer, cols: columns, rows: lines.length }, options);
}
