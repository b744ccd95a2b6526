import { BLACK, CORAL, GOLD, GREEN, GREY, RED, WHITE, YELLOW } from "../../engine/colors.ts";
import { drawEffects } from "../../engine/effects.ts";
import { blink, cycle } from "../../engine/math.ts";
import { drawReadings, hearts, points } from "../../engine/readout.ts";
import type { Art, Stage } from "../../engine/stage.ts";
import { CREATURE_ART, HERO_ART, INK, PENNANT, PIPE_MOUTHS, SCENERY, TILE_ART } from "./art.ts";
import { tileAt } from "./physics.ts";
import { HURRY_SECONDS, secondsLeft } from "./rules.ts";
import { type Body, BOSS_HEALTH, type Creature, levelOf, type MarioNot, TILE, VIEW } from "./state.ts";

function drawBackdrop(state: MarioNot, stage: Stage): void {
  const { sky, backdrop } = SCENERY[levelOf(state).scenery];
  stage.rect(state.cameraX, 0, VIEW.width, VIEW.height, sky);
  for (const { art, color, x, y, every } of backdrop) {
    const first = x + Math.floor((state.cameraX - x) / every) * every;
    for (let at = first; at < state.cameraX + VIEW.width; at += every) stage.sprite(art, { "#": color }, at, y);
  }
}

function drawPost(stage: Stage, x: number, foot: number, height: number, color: number, drop = 0): void {
  stage.rect(x + 1, foot - height, 1, height, WHITE);
  stage.sprite(PENNANT, { "#": color }, x + 2, foot - height + drop);
}

function drawTile(state: MarioNot, stage: Stage, column: number, row: number): void {
  const { tiles, bump, scene } = state;
  const [mark, above] = [tileAt(tiles, column, row), tileAt(tiles, column, row - 1)];
  const [x, y] = [column * TILE, row * TILE - (bump?.x === column && bump.y === row ? 1 : 0)];
  const [art, mouth] = [TILE_ART[mark], PIPE_MOUTHS[mark]];
  // Without its colour, solid lava would pass for ground.
  if (mark === "~" && !stage.colored) stage.text(x, y + 2, "≈".repeat(TILE * stage.scale), RED);
  else if (art) stage.sprite(art, INK, x, y);
  if (mouth && above !== mark) stage.sprite(mouth, INK, x, y);
  if (mark === "C") drawPost(stage, x, y + TILE, 8, state.checkpoint.x >= column ? GREEN : GREY);
  if (mark === "F")
    drawPost(stage, x, y + TILE, 28, RED, scene?.name === "flag" ? Math.min(24, 75 - scene.ticksLeft) : 0);
  if (mark !== "#") return;
  const { soil, turf } = SCENERY[levelOf(state).scenery];
  if (stage.colored) stage.rect(x, y, TILE, TILE, soil);
  else stage.shade(x, y, TILE, TILE, turf);
  if (above !== "#") stage.rect(x, y, TILE, 2, turf);
}

/** Art may be larger than its body: it stands on the same feet. */
function drawBody(stage: Stage, art: Art, body: Body & { facing: number }, flickerTicks = 0): void {
  const x = Math.round(body.x) + Math.ceil((body.width - (art[0]?.length ?? 0)) / 2);
  const palette = blink(flickerTicks, 3) ? INK : stage.flashed(INK);
  stage.sprite(art, palette, x, Math.round(body.y) + body.height - art.length, body.facing < 0);
}

function drawCreature(creature: Creature, stage: Stage): void {
  const { kind, age, health, stunTicks } = creature;
  const art = cycle(CREATURE_ART[kind], age / 8);
  if (health === 0) return drawBody(stage, art.toReversed(), creature);
  drawBody(stage, art, creature, stunTicks);
  if (kind !== "boss") return;
  const left = "♥".repeat(health).padEnd(BOSS_HEALTH, "·");
  stage.text(creature.x + creature.width / 2, creature.y - 3, left, CORAL, { align: "centre" });
}

function drawHero({ hero, scene }: MarioNot, stage: Stage): void {
  const poses = HERO_ART[hero.big ? "big" : "small"];
  if (scene?.name === "dying") return drawBody(stage, poses.jump.toReversed(), hero);
  const onFoot = hero.vx !== 0 && blink(hero.x, 3) ? poses.step : poses.stand;
  drawBody(stage, hero.grounded || scene ? onFoot : poses.jump, hero, scene ? 0 : hero.safeTicks);
}

export function draw(state: MarioNot, stage: Stage): void {
  stage.cameraX = state.cameraX;
  drawBackdrop(state, stage);
  const first = Math.floor(state.cameraX / TILE) - 1;
  const last = first + VIEW.width / TILE + 1;
  for (const [row, marks] of state.tiles.entries()) {
    for (let column = first; column <= last; column++) if (marks[column] !== " ") drawTile(state, stage, column, row);
  }
  for (const creature of state.creatures) drawCreature(creature, stage);
  drawHero(state, stage);
  drawEffects(state, stage);
  stage.cameraX = 0;
  const headline = { title: `${state.level + 1}: ${levelOf(state).name}`, flag: "LEVEL CLEAR", dying: "" };
  const words = state.scene && headline[state.scene.name];
  if (words) stage.text(VIEW.width / 2, 14, `  ${words}  `, YELLOW, { align: "centre", background: BLACK });
  stage.rect(0, 0, VIEW.width, 2 / stage.scale, BLACK);
  drawReadings(stage, VIEW.width, [
    ["SCORE", points(state.score), WHITE],
    ["COINS", String(state.coins).padStart(2, "0"), GOLD],
    ["LEVEL", state.level + 1, WHITE],
    ["LIVES", hearts(state.lives), CORAL],
    ["TIME", String(secondsLeft(state)).padStart(3, "0"), secondsLeft(state) > HURRY_SECONDS ? WHITE : CORAL],
  ]);
}
