// The size of the WebAssembly engine, and its speed beside the native one's with AVX2 kernels.
// Both get the same requests, in turn, and are timed in processor seconds.
//
//     make bench-wasm, or after it: node bench/wasm.js [ROUNDS]

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const BUILD = new URL("../build/", import.meta.url);
const PACKAGE = new URL("wasm/package/", BUILD);
const ROUNDS = Number(process.argv[2] ?? 7);
const WARM_UP_ROUNDS = 2; // in which Node compiles the hot functions with its better compiler
const LEAST_SPEED = 0.4;
const MOST_BYTES = 400_000;

const DURAK = "game: durak; seed: 1000";
const DOUDIZHU = "game: doudizhu:bidding=off; seed: 1000";

/** @typedef {{action: "analyse" | "solve", fields: any}} Work */

/** @type {(record: string, bot: string) => Work} */
const analyse = (record, bot) => ({ action: "analyse", fields: { record, bot, seed: 1000 } });
/** @type {(record: string) => Work} */
const solve = (record) => ({ action: "solve", fields: { record, memory: 64 } });

/** @type {Record<string, Work>} */
const WORK = {
  "Dou Dizhu, `expert`": analyse(DOUDIZHU, "expert:iterations=1000"),
  "Durak, `expert`": analyse(DURAK, "expert:iterations=2000"),
  "Durak for three, `expert`": analyse(
    "game: durak:players=3; seed: 1000",
    "expert:iterations=2000",
  ),
  "Dou Dizhu, `ismcts`": analyse(DOUDIZHU, "ismcts:iterations=10000"),
  "Durak, `ismcts`": analyse(DURAK, "ismcts:iterations=40000"),
  "Dou Dizhu, random playouts": analyse(DOUDIZHU, "ismcts:iterations=30000,playout=random"),
  "Durak, random playouts": analyse(DURAK, "ismcts:iterations=20000,playout=random"),
  "Connect Four, `uct`": analyse("game: connect4", "uct:iterations=100000"),
  "Dou Dizhu, solver": solve("game: doudizhu:players=2; hand1: RAQQJJT999844; hand2: B22AAT886633"),
  "Durak, solver": solve(
    "game: durak; trump: H; hand1: 6S 7D 9S 10D QC KH AS; hand2: 7C 8C 8S 10S JH QD KD",
  ),
};

/** @typedef {{reply: any, seconds: number}} Timed */

function startNative() {
  const program = fileURLToPath(new URL("bench/avx2", BUILD));
  const child = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  return {
    /** @type {(work: Work) => Promise<Timed>} */
    async run({ action, fields }) {
      child.stdin.write(JSON.stringify({ do: action, ...fields }) + "\n");
      return { reply: await next(), seconds: await next() };
    },
    stop: () => child.stdin.end(),
  };
}

/** @type {(engine: import("../bindings/wasm/types.js").Engine, work: Work) => Promise<Timed>} */
async function runWasm(engine, { action, fields }) {
  const before = process.cpuUsage();
  const reply = await engine.ask(action, fields);
  const { user, system } = process.cpuUsage(before);
  return { reply, seconds: (user + system) / 1e6 };
}

/** @param {Timed} timed */
const rateOf = ({ reply, seconds }) => (reply.iterations ?? reply.nodes) / seconds;
/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
/** @param {number} value */
const whole = (value) => Math.round(value).toLocaleString("en");
/** @param {boolean} met */
const verdict = (met) => (met ? "" : " (missed)");

const { load } = await import(new URL("node.js", PACKAGE).href);
const engine = await load();
const native = startNative();

console.log(`Node ${process.version}; iterations or nodes a second, the median of ${ROUNDS}.\n`);
console.log(`| work | WebAssembly | native AVX2 | ratio (at least ${LEAST_SPEED}) |`);
console.log("| --- | --- | --- | --- |");
for (const [name, work] of Object.entries(WORK)) {
  const rounds = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++)
    rounds.push([await runWasm(engine, work), await native.run(work)]);
  const timed = rounds.slice(WARM_UP_ROUNDS);
  const [ours, theirs] = [0, 1].map((side) => median(timed.map((pair) => rateOf(pair[side]))));
  const ratio = (ours / theirs).toFixed(2) + verdict(ours / theirs >= LEAST_SPEED);
  console.log(`| ${name} | ${whole(ours)} | ${whole(theirs)} | ${ratio} |`);
}
native.stop();

const size = ["kibitz.wasm", "web.js", "download.js", "engine.js", "instance.js"]
  .map((file) => gzipSync(readFileSync(new URL(file, PACKAGE))).length)
  .reduce((total, bytes) => total + bytes);
console.log(`\nThe engine and its scripts, gzipped: ${whole(size)} bytes`);
console.log(`(under ${whole(MOST_BYTES)})${verdict(size < MOST_BYTES)}.`);
