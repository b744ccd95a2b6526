import { advanceEffects, burst, cue, type WithEffects } from "../../engine/effects.ts";
import { CORAL, CYAN, GOLD } from "../../engine/colors.ts";
import { axis, type Input } from "../../engine/game.ts";
import { approach, clamp, cycle, type Point } from "../../engine/math.ts";
import { between, type Seeded } from "../../engine/random.ts";

export const COURT = { width: 80, top: 3, bottom: 43 };
export const PADDLE = { width: 2, height: 8, inset: 2, speed: 1.1 };
export const BALL_SIZE = 2;
export const WINNING_POINTS = 7;
export const SIDE_COLORS = [CYAN, CORAL] as const;
const SPEED = { serve: 1, gain: 1.06, most: 2.8 };
const STEEPEST_ANGLE = 0.9;
const MIDDLE = (COURT.top + COURT.bottom) / 2;

interface Opponent {
  speed: number;
  /** How near the ball must be before it moves. */
  sight: number;
  /** How far off its guess can be, in pixels, for each pixel a tick that the ball flies. */
  error: number;
  /** What the player's points are multiplied by. */
  worth: number;
}

export const MODES: { name: string; opponent?: Opponent }[] = [
  { name: "Easy", opponent: { speed: 0.55, sight: 38, error: 5.5, worth: 1 } },
  { name: "Normal", opponent: { speed: 0.75, sight: 52, error: 3.8, worth: 2 } },
  { name: "Hard", opponent: { speed: 1.05, sight: 80, error: 2.4, worth: 4 } },
  { name: "Two players" },
];

/** 0 is the left side, 1 the right. */
export type Side = 0 | 1;

/** The ball and the paddles are placed by their centres. */
export interface Ping extends Seeded, WithEffects {
  mode: number;
  choosing: boolean;
  ball: Point & { vx: number; vy: number };
  paddles: [number, number];
  points: [number, number];
  serveTicks: number;
  rally: number;
  /** The opponent's misjudgement of this shot, from -1 to 1. */
  slip: number;
  score: number;
}

export const modeOf = (state: Ping) => cycle(MODES, state.mode);

export function winnerOf({ points: [left, right] }: Ping): Side | undefined {
  if (Math.max(left, right) < WINNING_POINTS || Math.abs(left - right) < 2) return undefined;
  return left > right ? 0 : 1;
}

function launch(state: Ping, towards: Side, speed: number, angle: number): void {
  state.ball.vx = Math.cos(angle) * speed * (towards === 0 ? -1 : 1);
  state.ball.vy = Math.sin(angle) * speed;
  state.slip = between(state, -1, 1);
}

function serve(state: Ping, towards: Side): void {
  Object.assign(state.ball, { x: COURT.width / 2, y: MIDDLE });
  Object.assign(state, { serveTicks: 30, rally: 0 });
  launch(state, towards, SPEED.serve, between(state, -0.4, 0.4));
}

export function start(seed: number): Ping {
  const state: Ping = {
    seed,
    effects: [],
    mode: 1,
    choosing: true,
    ball: { x: 0, y: 0, vx: 0, vy: 0 },
    paddles: [MIDDLE, MIDDLE],
    points: [0, 0],
    serveTicks: 0,
    rally: 0,
    slip: 0,
    score: 0,
  };
  serve(state, 0);
  return state;
}

/** Where the ball's centre is when it touches this side's paddle. */
function contactX(side: Side): number {
  const inset = PADDLE.inset + PADDLE.width + BALL_SIZE / 2;
  return side === 0 ? inset : COURT.width - inset;
}

/** A height as it is after bouncing between the walls. */
function bounced(y: number): number {
  const [top, span] = [COURT.top + BALL_SIZE / 2, COURT.bottom - COURT.top - BALL_SIZE];
  const along = Math.abs(y - top) % (2 * span);
  return top + (along > span ? 2 * span - along : along);
}

export const arrivalY = ({ ball }: Ping, side: Side) =>
  bounced(ball.y + (ball.vy * (contactX(side) - ball.x)) / ball.vx);

function opponentsMove(state: Ping, { speed, sight, error }: Opponent): number {
  const { ball, paddles, slip } = state;
  const coming = ball.vx > 0 && contactX(1) - ball.x < sight;
  if (!coming) return approach(paddles[1], MIDDLE, speed / 2);
  return approach(paddles[1], arrivalY(state, 1) + slip * error * Math.hypot(ball.vx, ball.vy), speed);
}

function movePaddles(state: Ping, input: Input): void {
  const { opponent } = modeOf(state);
  const [byLetters, byArrows] = [axis(input, "secondUp", "secondDown"), axis(input, "up", "down")];
  const left = state.paddles[0] + (opponent ? byArrows || byLetters : byLetters) * PADDLE.speed;
  const right = opponent ? opponentsMove(state, opponent) : state.paddles[1] + byArrows * PADDLE.speed;
  const inCourt = (y: number) => clamp(y, COURT.top + PADDLE.height / 2, COURT.bottom - PADDLE.height / 2);
  state.paddles = [inCourt(left), inCourt(right)];
}

function earn(state: Ping, side: Side, amount: number): void {
  if (side === 0) state.score += amount * (modeOf(state).opponent?.worth ?? 0);
}

/** The further from the paddle's middle, the steeper the return. */
function tryReturn(state: Ping, side: Side): boolean {
  const { ball } = state;
  const y = arrivalY(state, side);
  const offCentre = (y - state.paddles[side]) / ((PADDLE.height + BALL_SIZE) / 2);
  if (Math.abs(offCentre) > 1) return false;
  const speed = Math.min(SPEED.most, Math.hypot(ball.vx, ball.vy) * SPEED.gain);
  Object.assign(ball, { x: contactX(side), y });
  launch(state, side === 0 ? 1 : 0, speed, offCentre * STEEPEST_ANGLE);
  earn(state, side, 10);
  if (++state.rally % 10 === 0) cue(state, { x: COURT.width / 2, y: 20 }, ` RALLY ${state.rally}! `, GOLD);
  return true;
}

function moveBall(state: Ping): void {
  const { ball } = state;
  const side = ball.vx < 0 ? 0 : 1;
  const ticksToPaddle = (contactX(side) - ball.x) / ball.vx;
  if (ticksToPaddle >= 0 && ticksToPaddle <= 1 && tryReturn(state, side)) return;
  const unhindered = ball.y + ball.vy;
  ball.x += ball.vx;
  ball.y = bounced(unhindered);
  if (Math.abs(ball.y - unhindered) > 1e-9) ball.vy = -ball.vy;
  if (ball.x > 0 && ball.x < COURT.width) return;
  const scorer = side === 0 ? 1 : 0;
  state.points[scorer]++;
  earn(state, scorer, winnerOf(state) === scorer ? 600 : 100);
  burst(state, ball, SIDE_COLORS[scorer], 12);
  serve(state, side);
}

function choose(state: Ping, input: Input): void {
  for (const button of input.pressed) {
    if (button === "fire") return void (state.choosing = false);
    if (button === "up" || button === "secondUp") state.mode = (state.mode + MODES.length - 1) % MODES.length;
    if (button === "down" || button === "secondDown") state.mode = (state.mode + 1) % MODES.length;
  }
}

export function advance(state: Ping, input: Input): void {
  if (state.choosing) return choose(state, input);
  if (winnerOf(state) !== undefined) return;
  advanceEffects(state);
  movePaddles(state, input);
  if (state.serveTicks > 0) state.serveTicks--;
  else moveBall(state);
}
