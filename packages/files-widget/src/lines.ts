// A file or its diff, as the lines that the viewer moves through.

export interface Line {
  /** As in a diff, with "@" for the gap between two hunks. */
  sign: " " | "+" | "-" | "@";
  text: string;
  /** In the file as it is now. A removed line has that of the next one. */
  number: number;
  /** Of a removed line, in the last commit. */
  oldNumber?: number;
  /** A very long line comes in pieces, so that each fits on screen. This marks all but the first. */
  continues?: boolean;
}

const PIECE_CHARACTERS = 500;
const PIECES = new RegExp(`.{1,${PIECE_CHARACTERS}}`, "gsu");

function pieces(line: Line): Line | Line[] {
  if (line.text.length <= PIECE_CHARACTERS) return line;
  return Array.from(line.text.matchAll(PIECES), ([text], index) => ({ ...line, text, continues: index > 0 }));
}

export function numberLines(texts: string[], signOf: (number: number) => Line["sign"]): Line[] {
  return texts.flatMap((text, index) => pieces({ sign: signOf(index + 1), text, number: index + 1 }));
}

export function parsePatch(patch: string): Line[] {
  const lines: Line[] = [];
  let inHunk = false;
  let oldNumber = 0;
  let number = 0;
  for (const row of patch.replace(/\n$/, "").split("\n")) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)\S* @@ ?(.*)/.exec(row);
    const text = row.slice(1).replace(/^\ufeff|\r$/g, "");
    if (hunk) {
      inHunk = true;
      oldNumber = Number(hunk[1]);
      number = Math.max(1, Number(hunk[2]));
      if (number > 1) lines.push({ sign: "@", text: hunk[3] ?? "", number });
    } else if (row.startsWith("diff ")) inHunk = false;
    else if (!inHunk || row.startsWith("\\")) continue;
    else if (row.startsWith("-")) lines.push({ sign: "-", text, number, oldNumber: oldNumber++ });
    else if (row.startsWith("+")) lines.push({ sign: "+", text, number: number++ });
    else {
      lines.push({ sign: " ", text, number: number++ });
      oldNumber++;
    }
  }
  return lines.flatMap(pieces);
}

const isChanged = (line: Line | undefined) => line?.sign === "+" || line?.sign === "-";

/** Where each run of added and removed lines starts. */
export function changeStarts(lines: Line[]): number[] {
  return lines.flatMap((line, index) => (isChanged(line) && !isChanged(lines[index - 1]) ? index : []));
}

/** The index of the line nearest to `number` in the file, or to a removed line. */
export function indexOfLine(lines: Line[], { number, oldNumber }: Pick<Line, "number" | "oldNumber">): number {
  const removed = oldNumber ? lines.findIndex((line) => line.oldNumber === oldNumber) : -1;
  const present = lines.findIndex((line) => line.number >= number && (line.sign === " " || line.sign === "+"));
  return [removed, present, lines.length - 1].find((index) => index >= 0) ?? 0;
}
