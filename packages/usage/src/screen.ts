import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { matchesKey, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { drawFrame, type KeyHelp } from "@pi-slices/shared/screen/frame";
import { openScreen, type Screen, type View } from "@pi-slices/shared/screen/open";
import { count, plainLine } from "@pi-slices/shared/text";
import { drawChart } from "./chart.ts";
import type { Options } from "./options.ts";
import {
  type Group,
  GROUPINGS,
  type Grouping,
  groupRows,
  PERIODS,
  type Period,
  type Report,
  rowsIn,
  totalOf,
} from "./report.ts";
import { shortPath, tableOf } from "./table.ts";

const PERIOD_ORDER = Object.keys(PERIODS) as Period[];
const GROUPING_ORDER = Object.keys(GROUPINGS) as Grouping[];
const CHART_DAYS = { today: 7, week: 7, month: 31, all: Infinity };

function cycle<Item>(items: Item[], current: Item, step: number): Item {
  return items.at((items.indexOf(current) + step) % items.length) ?? current;
}

class UsageView implements View {
  private readonly screen: Screen<void>;
  private readonly report: Report;
  private readonly now = new Date();
  private readonly totals: Group[];
  private period: Period;
  private by: Grouping;
  private groups: Group[] = [];
  private showProblems = false;
  private top = 0;
  private pageRows = 1;

  constructor(screen: Screen<void>, report: Report, { period = "all", by = "model" }: Options) {
    this.screen = screen;
    this.report = report;
    this.period = period;
    this.by = by;
    this.totals = PERIOD_ORDER.map((each) => totalOf(rowsIn(report.rows, each, this.now)));
    this.select(period, by);
  }

  private select(period: Period, by: Grouping) {
    Object.assign(this, { period, by, top: 0, showProblems: false });
    this.groups = groupRows(rowsIn(this.report.rows, period, this.now), by);
  }

  handleInput(data: string) {
    const { keybindings, close } = this.screen;
    const { period, by } = this;
    const leaves = keybindings.matches(data, "tui.select.cancel") || matchesKey(data, "q");
    if (leaves && !this.showProblems) close();
    else if (leaves || (matchesKey(data, "u") && this.report.problems.length > 0)) {
      this.showProblems = !this.showProblems;
      this.top = 0;
    } else if (matchesKey(data, "left")) this.select(cycle(PERIOD_ORDER, period, -1), by);
    else if (matchesKey(data, "right")) this.select(cycle(PERIOD_ORDER, period, 1), by);
    else if (matchesKey(data, "tab")) this.select(period, cycle(GROUPING_ORDER, by, 1));
    else if (matchesKey(data, "shift+tab")) this.select(period, cycle(GROUPING_ORDER, by, -1));
    else if (keybindings.matches(data, "tui.select.up")) this.top--;
    else if (keybindings.matches(data, "tui.select.down")) this.top++;
    else if (keybindings.matches(data, "tui.select.pageUp")) this.top -= this.pageRows;
    else if (keybindings.matches(data, "tui.select.pageDown")) this.top += this.pageRows;
    else if (matchesKey(data, "home")) this.top = 0;
    else if (matchesKey(data, "end")) this.top = Number.MAX_SAFE_INTEGER;
  }

  handleWheel(lines: number) {
    this.top += lines;
  }

  /** The items in view, and a note of their place if there are more. */
  private page<Item>(items: Item[], height: number): { shown: Item[]; place: string } {
    this.pageRows = Math.max(1, height);
    this.top = Math.max(0, Math.min(this.top, items.length - this.pageRows));
    const shown = items.slice(this.top, this.top + this.pageRows);
    const place = shown.length < items.length ? `${this.top + 1}-${this.top + shown.length} of ${items.length}` : "";
    return { shown, place };
  }

  private drawProblems(width: number, height: number): string[] {
    const lines = this.report.problems.flatMap(({ path, reason }) => [
      ...wrapTextWithAnsi(plainLine(shortPath(path)), width),
      this.screen.theme.fg("muted", `  ${reason}`),
    ]);
    return this.page(lines, height).shown;
  }

  private drawUsage(width: number, height: number): string[] {
    const { theme } = this.screen;
    const table = tableOf(width);
    const periods = PERIOD_ORDER.map((period, index) => {
      const line = table.line(`${period === this.period ? "›" : " "} ${PERIODS[period]}`, this.totals[index]);
      return period === this.period ? theme.bold(theme.fg("accent", line)) : line;
    });
    const barRows = Math.min(8, Math.floor((height - 8) / 3));
    const chart = barRows < 2 ? [] : drawChart(this.report.rows, this.now, CHART_DAYS[this.period], width, barRows);
    const above = [theme.fg("muted", table.line("")), ...periods, "", ...chart.map((line) => theme.fg("accent", line))];
    const { shown, place } = this.page(this.groups, height - above.length - 2);
    const tabs = GROUPING_ORDER.map((by) => (by === this.by ? theme.bold(`[${by}]`) : theme.fg("muted", ` ${by} `)));
    return [
      ...above,
      "",
      `By ${tabs.join(" ")}  ${theme.fg("muted", place)}`,
      ...(shown.length > 0 ? shown.map(table.row) : [theme.fg("muted", "No usage in this period.")]),
    ];
  }

  render(width: number, height: number): string[] {
    const { theme } = this.screen;
    const { showProblems } = this;
    const unread = this.report.problems.length;
    const help: KeyHelp[] = [
      ["↑↓", "scroll"],
      ["esc", showProblems ? "back" : "close"],
    ];
    if (!showProblems && unread > 0) help.splice(1, 0, ["u", "unread files"]);
    if (!showProblems) help.unshift(["←→", "period"], ["tab", "group by"]);
    const draw = showProblems ? this.drawProblems : this.drawUsage;
    const frame = {
      title: showProblems ? "Usage: unread files" : `Usage: ${PERIODS[this.period]}`,
      status: unread > 0 ? theme.fg("warning", `${count(unread, "file")} not read in full`) : undefined,
      help,
      body: (room: number, rows: number) => draw.call(this, Math.max(1, room - 2), rows).map((line) => ` ${line}`),
    };
    return drawFrame(theme, frame, width, height);
  }
}

export function showReport(pi: ExtensionAPI, ctx: ExtensionContext, report: Report, options: Options): Promise<void> {
  return openScreen<void>(pi, ctx, (screen) => new UsageView(screen, report, options));
}
