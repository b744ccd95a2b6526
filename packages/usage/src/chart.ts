// Cost per day as bars.
import { dayOf, groupRows, midnight, type Row } from "./report.ts";
import { money } from "./table.ts";

const BLOCKS = " ▁▂▃▄▅▆▇█";
const AXIS_COLUMNS = 11;
const CAPTION = "cost per day";

/** `height` lines of bars for the last `wantedDays` up to `end`, or as many as fit, and a line of dates. */
export function drawChart(rows: Row[], end: Date, wantedDays: number, width: number, height: number): string[] {
  const room = Math.max(1, width - AXIS_COLUMNS);
  const length = Math.min(wantedDays, room);
  const days = Array.from({ length }, (_, index) => dayOf(midnight(end, index + 1 - length)));
  const [first = "", last = ""] = [days[0], days.at(-1)];
  const shown = rows.filter(({ day }) => day >= first);
  const costByDay = new Map(groupRows(shown, "day").map(({ day, cost }) => [day, cost]));
  const costs = days.map((day) => costByDay.get(day) ?? 0);
  const highest = Math.max(...costs);
  const step = Math.floor(room / length);

  function bar(cost: number, level: number) {
    const eighths = cost > 0 ? Math.max(1, Math.round((cost / highest) * height * 8)) : 0;
    const block = BLOCKS.charAt(Math.max(0, Math.min(8, eighths - level * 8)));
    return block.repeat(Math.max(1, step - 1)).padEnd(step);
  }

  const lines = Array.from({ length: height }, (_, line) => {
    const axis = line === 0 ? `${money(highest)} ┤` : "│";
    return axis.padStart(AXIS_COLUMNS) + costs.map((cost) => bar(cost, height - 1 - line)).join("");
  });
  const between = step * length - first.length - last.length;
  const caption = CAPTION.padStart((between + CAPTION.length) / 2).padEnd(between);
  const dates = between > CAPTION.length + 1 ? first + caption + last : `${first} to ${last}`;
  return [...lines, " ".repeat(AXIS_COLUMNS) + dates];
}
