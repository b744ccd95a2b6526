// How each kind of creature moves.
import { between } from "../../engine/random.ts";
import { GRAVITY, isFloor, moveAcross, moveUpOrDown, solidsUnder, tileAt } from "./physics.ts";
import { BOSS_HEALTH, type Creature, type Kind, type MarioNot, newCreature, TILE, VIEW } from "./state.ts";

const EMBER_CYCLE_TICKS = 96;
const BOSS_RANGE = { left: 32, right: 18 };

function walk({ tiles }: MarioNot, creature: Creature, speed: number): void {
  creature.vx = creature.facing * speed;
  if (moveAcross(tiles, creature)) creature.facing *= -1;
  moveUpOrDown(tiles, creature);
}

/** Walks, and turns back at an edge or at spikes. */
function patrol(state: MarioNot, creature: Creature, speed: number): void {
  const x = Math.floor((creature.x + (creature.facing > 0 ? creature.width + 0.5 : -0.5)) / TILE);
  const y = Math.round((creature.y + creature.height) / TILE);
  const unsafe = !isFloor(tileAt(state.tiles, x, y)) || tileAt(state.tiles, x, y - 1) === "^";
  if (creature.grounded && unsafe) creature.facing *= -1;
  walk(state, creature, speed);
}

function hop(state: MarioNot, hopper: Creature): void {
  if (hopper.grounded && hopper.age % 50 === 0) {
    Object.assign(hopper, { vy: -2.2, facing: hopper.x < hopper.home.x ? 1 : -1 });
  }
  walk(state, hopper, hopper.grounded ? 0 : 0.35);
}

function flit(_: MarioNot, flitter: Creature): void {
  flitter.y = flitter.home.y + 6 * Math.sin(flitter.age / 18);
}

/** It leaps, and then lies hidden in its lava. */
function leap(_: MarioNot, ember: Creature): void {
  const ticks = ember.age % EMBER_CYCLE_TICKS;
  ember.y = ember.home.y + TILE - Math.max(0, ticks * (2.2 - ticks * 0.05));
}

function fly({ tiles }: MarioNot, fireball: Creature): void {
  fireball.x += fireball.facing * 0.8;
  if (solidsUnder(tiles, fireball).length > 0) fireball.y = VIEW.height * 2;
}

/** It stalks the hero, and spits and jumps in turn. Each wound makes it quicker. */
function fight(state: MarioNot, boss: Creature): void {
  if (boss.stunTicks > 0) return walk(state, boss, 0);
  const wounds = BOSS_HEALTH - boss.health;
  const period = 100 - wounds * 18;
  const beat = boss.age % period;
  if (beat % 25 === 0) boss.facing = state.hero.x < boss.x + boss.width / 2 ? -1 : 1;
  if (beat === 25) {
    const mouth = { x: boss.x + (boss.facing > 0 ? boss.width : -3), y: boss.y + 3, facing: boss.facing };
    state.creatures.push({ ...newCreature("fireball", boss, { width: 3, height: 2 }), ...mouth });
  }
  if (beat === period - 10 && boss.grounded) boss.vy = -between(state, 1.8, 2.4);
  const atLimit = boss.facing < 0 ? boss.x < boss.home.x - BOSS_RANGE.left : boss.x > boss.home.x + BOSS_RANGE.right;
  walk(state, boss, atLimit ? 0 : 0.18 + wounds * 0.1);
}

const MOVES: Record<Kind, (state: MarioNot, creature: Creature) => void> = {
  beetle: (state, beetle) => patrol(state, beetle, 0.25),
  spiny: (state, spiny) => patrol(state, spiny, 0.2),
  mushroom: (state, mushroom) => walk(state, mushroom, 0.35),
  hopper: hop,
  flitter: flit,
  ember: leap,
  fireball: fly,
  boss: fight,
};

/** Only those in or near the view move. The beaten fall off the screen. */
export function moveCreatures(state: MarioNot): void {
  const inPlay = ({ x }: Creature) => x > state.cameraX - 16 && x < state.cameraX + VIEW.width + 4;
  for (const creature of state.creatures.filter(inPlay)) {
    creature.age++;
    if (creature.stunTicks > 0) creature.stunTicks--;
    if (creature.health > 0) MOVES[creature.kind](state, creature);
    else creature.y += creature.vy += GRAVITY;
  }
  state.creatures = state.creatures.filter(
    (creature) => creature.y < VIEW.height + 8 && (inPlay(creature) || creature.kind !== "fireball"),
  );
}
