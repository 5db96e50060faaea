// The package as a program in Node meets it. test_package.py runs this where it is installed.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";
import { KibitzError, load } from "kibitz";

const ENDGAME = "game: durak; trump: H; hand1: 6S 7D 9S 10D; hand2: 7C 8C 8S 10S";
const readOwn = (path) => readFile(createRequire(import.meta.url).resolve(`kibitz/${path}`));

const fails = (promise, code, message) =>
  assert.rejects(promise, (error) => {
    assert.ok(error instanceof KibitzError && error instanceof Error);
    assert.equal(error.code, code);
    assert.match(error.message, message);
    return true;
  });

async function assertWorks(engine) {
  assert.equal((await engine.ask("solve", { record: ENDGAME, memory: 8 })).line[0], "7D");
}

test("only the net of the game in play is read, and only once", async () => {
  const paths = [];
  const engine = await load({ read: (path) => (paths.push(path), readOwn(path)) });
  const readFor = async (game, bot) => {
    await engine.ask("analyse", { record: `game: ${game}; seed: 1`, bot });
    return paths.splice(0);
  };
  assert.deepEqual(await readFor("connect4", "expert:ms=5"), ["kibitz.wasm"]);
  assert.deepEqual(await readFor("durak", "rules"), []);
  assert.deepEqual(await readFor("durak", "expert:ms=5"), ["nets/durak-two.safetensors"]);
  assert.deepEqual(await readFor("durak:players=3", "casual"), ["nets/durak-many.safetensors"]);
  assert.deepEqual(await readFor("durak:players=4,teams=on", "net"), ["nets/durak.safetensors"]);
  assert.deepEqual(await readFor("durak:transfer=on", "net"), ["nets/durak-transfer.safetensors"]);
  assert.deepEqual(await readFor("doudizhu", "net"), ["nets/doudizhu.safetensors"]);
  assert.deepEqual(await readFor("doudizhu:wild=on,double=on", "net"), [
    "nets/doudizhu-variants.safetensors",
  ]);
  assert.deepEqual(await readFor("durak", "strong"), []);
});

test("a file that cannot be read is an error, and is tried again", async () => {
  let online = false;
  const read = (path) =>
    online || path.endsWith(".wasm") ? readOwn(path) : Promise.reject(new Error("offline"));
  const engine = await load({ read });
  const request = { record: "game: doudizhu; seed: 1", bot: "net" };
  await fails(engine.ask("analyse", request), "failed", /nets\/doudizhu.*offline/);
  online = true;
  assert.ok((await engine.ask("analyse", request)).best);
  await fails(load({ read: async () => Buffer.from("<html>") }), "failed", /kibitz\.wasm/);
});

test("a net that arrives damaged is read again", async () => {
  let kept = 1000;
  const read = async (path) =>
    (await readOwn(path)).subarray(0, path.endsWith(".wasm") ? Infinity : kept);
  const engine = await load({ read });
  const request = { record: "game: durak; seed: 1", bot: "net" };
  await fails(engine.ask("analyse", request), "failed", /durak-two/);
  kept = Infinity;
  assert.ok((await engine.ask("analyse", request)).best);
});

test("bad input is an error that leaves the engine working", async () => {
  const engine = await load();
  const cycle = {};
  cycle.id = cycle;
  const deep = JSON.parse("[".repeat(2500) + "]".repeat(2500));
  for (const [name, fields, message] of [
    ["shuffle", {}, /unknown request/],
    [undefined, undefined, /needs "do"/],
    ["new", "durak", /must be an object/],
    ["new", { game: "poker" }, /poker/],
    ["new", { game: "durak", sead: 1 }, /no field "sead"/],
    ["new", { game: "durak", seed: NaN }, /"seed"/],
    ["new", { game: "durak", seed: 2 ** 60 }, /bigint/],
    ["new", { game: "durak", seed: 2n ** 64n }, /"seed"/],
    ["new", { game: "\ud800" }, /JSON/],
    ["new", cycle, /circular/],
    ["new", { game: deep }, /depth|stack/],
    ["moves", { record: "x".repeat(3 << 20) }, /too long/],
    ["play", { record: ENDGAME, move: "AH", lang: "ru" }, /[а-я]/],
    ["solve", { record: ENDGAME, memory: 4096 }, /"memory"/],
    ["analyse", { record: ENDGAME, bot: "minimax:memory=4096" }, /memory/],
    ["analyse", { record: ENDGAME, bot: "net:file=package.json" }, /cannot be read here/],
    ["analyse", { record: ENDGAME, bot: "exec:true" }, /exec/],
  ]) {
    await fails(engine.ask(name, fields), "bad_request", message);
    await assertWorks(engine);
  }
});

test("requests are answered in order, also while a net is read", async () => {
  const engine = await load();
  const order = [];
  await Promise.all([
    engine.ask("hint", { record: "game: durak; seed: 1", bot: "net" }).then(() => order.push(1)),
    engine.ask("new", { game: "poker" }).catch(() => order.push(2)),
    engine.ask("new", { game: "nim" }).then(() => order.push(3)),
  ]);
  assert.deepEqual(order, [1, 2, 3]);
});

test("deals without a seed differ, and a seed may be a number, a bigint or a string", async () => {
  const deal = async (seed) => (await (await load()).ask("new", { game: "durak", seed })).record;
  assert.notEqual(await deal(), await deal());
  assert.equal(await deal(7), await deal(7n));
  assert.equal(await deal(2n ** 63n + 1n), await deal("9223372036854775809"));
});

test("a search keeps to its time", async () => {
  const engine = await load();
  const { value, seconds } = await engine.ask("solve", { record: "game: connect4", ms: 50 });
  assert.equal(value, "unknown");
  assert.ok(seconds >= 0.04 && seconds < 10, String(seconds));
});

test("a search that is torn down midway leaves the engine working", async () => {
  const engine = await load();
  const { now } = performance;
  let calls = 0;
  const value = () => (++calls < 5 ? now.call(performance) : assert.fail("no clock"));
  Object.defineProperty(performance, "now", { value, configurable: true });
  await fails(engine.ask("solve", { record: "game: connect4", ms: 60000 }), "failed", /no clock/);
  Object.defineProperty(performance, "now", { value: now });
  await assertWorks(engine);
});

test("the largest tables fit, one after another", async () => {
  const engine = await load();
  for (const memory of [400, 2000, 1000, 2000]) {
    await engine.ask("analyse", { record: ENDGAME, bot: "minimax:memory=400,iterations=100" });
    assert.equal((await engine.ask("solve", { record: ENDGAME, memory })).line[0], "7D");
  }
});

test("the solver may follow lines as long as a whole game's", async () => {
  const engine = await load();
  const record = "game: durak:cards=52,open=on; seed: 1";
  const { iterations } = await engine.ask("analyse", { record, bot: "minimax:iterations=20000" });
  assert.ok(iterations > 0);
  assert.ok((await engine.ask("solve", { record, ms: 100 })).nodes > 0);
});

async function playOut(engine, game, seed = 1) {
  let { record } = await engine.ask("new", { game, seed });
  let position;
  while ((position = await engine.ask("moves", { record })).turn) {
    const { best } = await engine.ask("analyse", { record, bot: "net", seed });
    ({ record } = await engine.ask("play", { record, move: best }));
  }
  const allPassed = position.scores.every((score) => score === 0);
  return allPassed ? playOut(engine, game, seed + 1) : { record, scores: position.scores };
}

for (const game of [
  "doudizhu:wild=on",
  "doudizhu:duel=on",
  "doudizhu:double=on",
  "durak:players=4,teams=on,transfer=on",
])
  test(`${game} is played to its end and reviewed, with one net`, async () => {
    const read = [];
    const engine = await load({ onProgress: (file) => read.push(file) });
    const { record, scores } = await playOut(engine, game);
    if (game.includes("teams")) assert.deepEqual(scores.slice(0, 2), scores.slice(2));
    if (game.includes("wild")) assert.ok((await engine.ask("state", { record, seat: 1 })).wild);
    assert.ok((await engine.ask("review", { record, seat: 1, ms: 100 })).summary);
    const nets = read.filter(({ path }) => path.startsWith("nets/"));
    assert.equal(nets.length, 1, JSON.stringify(nets));
    assert.ok(nets[0].loaded <= 6e6);
  });

test("its package.json can be read", () => {
  assert.equal(createRequire(import.meta.url)("kibitz/package.json").name, "kibitz");
});
