"""The npm package, packed and installed outside the checkout: in Node, in a Worker, and by tsc."""

import gzip
import json
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hosting import FileHost

from conftest import ROOT, TIMEOUT

HERE = Path(__file__).parent
GAMES = ["durak", "durak:players=4,cards=52", "doudizhu", "doudizhu:bidding=off", "connect4", "nim"]
SEEDS = [0, 1, 2**32 + 5, 2**53 + 1, 2**64 - 1]
DURAK, DOUDIZHU = "game: durak; seed: 1", "game: doudizhu:bidding=off; seed: 1"
ENDGAME = "game: durak; trump: H; hand1: 6S 7D 9S 10D; hand2: 7C 8C 8S 10S"

ANSWER_ALL = """
    const engine = await load();
    const replies = [];
    for (const { do: name, ...fields } of requests) replies.push(await engine.ask(name, fields));
"""

# At least one of each kind.
SAMPLES = [
    {"do": "games", "lang": "zh"},
    {"do": "pack", "game": "durak"},
    {"do": "new", "game": "doudizhu", "seed": 1},
    {"do": "play", "record": ENDGAME, "move": "７Ｄ"},
    {"do": "import", "record": ENDGAME},
    {"do": "rewind", "record": f"{ENDGAME}; moves: 7D", "ply": 0},
    {"do": "moves", "record": "game: tictactoe; moves: 0, 3, 1, 4, 2"},
    {"do": "view", "record": DURAK, "seat": 2},
    {"do": "state", "record": f"{ENDGAME}; moves: 7D", "seat": 2, "lang": "ru"},
    {"do": "state", "record": DOUDIZHU, "open": True},
    {"do": "analyse", "record": DURAK, "bot": "ismcts:iterations=300", "seed": 1},
    {"do": "analyse", "record": "game: connect4", "bot": "uct:iterations=300", "seed": 1},
    {"do": "solve", "record": ENDGAME},
    {"do": "hint", "record": DOUDIZHU, "bot": "rules", "seed": 1, "lang": "ru"},
    {"do": "review", "record": f"{ENDGAME}; moves: 6S", "seat": 1, "seed": 1, "ms": 60000},
    {"do": "puzzle", "game": "durak", "difficulty": "easy", "seed": 1},
    {"do": "rate", "record": "game: tictactoe; moves: 0, 3, 1, 4, 2", "players": [{}, "novice"]},
    {"do": "follow", "game": "durak"},
    {"do": "follow", "game": "durak", "lines": ["6s 7s 9d jc kh ah", "qh", "2", "6d 9d"]},
]


def run(folder, *command, stdin=""):
    done = subprocess.run(
        command, cwd=folder, input=stdin, capture_output=True, encoding="utf-8", timeout=5 * TIMEOUT
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    (packed,) = ROOT.glob("build/wasm/kibitz-*.tgz")
    run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", packed)
    return folder


def in_node(project, requests):
    script = f"""import {{ load }} from "kibitz"; const requests = {json.dumps(requests)};
                 {ANSWER_ALL} console.log(JSON.stringify(replies));"""
    return json.loads(run(project, "node", "--input-type=module", stdin=script))


def untimed(replies):
    return [{key: reply[key] for key in reply.keys() - {"seconds"}} for reply in replies]


def examples(page):
    return re.findall(r"```js\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def test_the_examples_for_node_run(project):
    whole_game, _ = examples("docs/developers/wasm.md")
    assert "moves:" in run(project, "node", "--input-type=module", stdin=whole_game)
    (advice,) = examples("bindings/wasm/README.md")
    assert run(project, "node", "--input-type=module", stdin=advice)


def test_the_example_of_a_worker_runs(project, engine, visit):
    _, worker = examples("docs/developers/wasm.md")
    (project / "index.html").write_text("<!doctype html><title>Test</title>")
    (project / "worker.js").write_text(worker)
    ask = """(record) => new Promise((resolve, reject) => {
        const worker = new Worker("worker.js", { type: "module" });
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = (event) => reject(event.message);
        worker.postMessage(record);
        setTimeout(reject, 120000, "no reply");
    })"""
    with FileHost(project) as host:
        hint = visit(host.url).evaluate(ask, DURAK)
    assert hint["move"] in engine("moves", record=DURAK)["moves"]


def test_its_own_behaviour_in_node(project):
    run(project, "node", shutil.copy(HERE / "package.test.js", project))


def test_a_failed_allocation_is_an_error_that_leaves_it_working(project):
    script = f"""import {{ load }} from "kibitz"; const engine = await load();
        for (const memory of [200, 8, 200, 8]) console.log(await engine
            .ask("solve", {{ record: "{ENDGAME}", memory }})
            .then((reply) => reply.value, (error) => `${{error.code}}: ${{error.message}}`));"""
    capped = ["node", "--wasm-max-mem-pages=1024", "--input-type=module"]  # 64 MiB
    assert run(project, *capped, stdin=script).splitlines() == ["failed: out of memory", "win"] * 2


def test_a_seed_deals_the_same_cards_as_natively(project, engine):
    requests = [{"do": "new", "game": game, "seed": str(seed)} for game in GAMES for seed in SEEDS]
    assert in_node(project, requests) == [engine(**request) for request in requests]


def test_each_request_gets_the_native_reply(project, engine):
    kinds = engine.ask("?")["error"].split("one of: ")[1].split(", ")
    assert set(kinds) == {sample["do"] for sample in SAMPLES}
    assert untimed(in_node(project, SAMPLES)) == untimed(engine(**sample) for sample in SAMPLES)


def test_the_packed_unicode_tables_fold_as_the_native_ones(project, engine):
    letters = [chr(code) for code in range(0x80, sys.maxunicode)]
    changing = [it for it in letters if unicodedata.normalize("NFKD", it.casefold()) != it]
    # The refusal quotes the folded name, with its accents composed again.
    names = ["".join(changing[at : at + 6]) for at in range(0, len(changing), 6)]
    assert len(names) > 2000
    script = f"""import {{ load }} from "kibitz"; const engine = await load();
        const refusal = (game) => engine.ask("new", {{ game }}).catch((error) => error.message);
        console.log(JSON.stringify(await Promise.all({json.dumps(names)}.map(refusal))));"""
    ours = json.loads(run(project, "node", "--input-type=module", stdin=script))
    assert ours == [engine.ask("new", game=name)["error"] for name in names]


@pytest.mark.parametrize("game", ["durak", "durak:players=3", "durak:open=on", "doudizhu"])
def test_the_kernels_agree_with_the_native_ones(project, engine, game):
    record, requests = engine("new", game=game, seed=2)["record"], []
    while engine("moves", record=record)["turn"]:
        requests.append({"do": "analyse", "record": record, "bot": "net", "seed": 1})
        record = engine("play", record=record, move=engine(**requests[-1])["best"])["record"]
    assert len(requests) > 10
    for request, reply in zip(requests, in_node(project, requests), strict=True):
        native = {ranked["move"]: ranked["win"] for ranked in engine(**request)["moves"]}
        ours = {ranked["move"]: ranked["win"] for ranked in reply["moves"]}
        assert ours == pytest.approx(native, abs=1e-3)


def test_in_a_web_worker(project, engine, visit):
    requests = [*SAMPLES, {"do": "analyse", "record": DOUDIZHU, "bot": "expert:iterations=20"}]
    (project / "index.html").write_text("<!doctype html><title>Test</title>")
    (project / "worker.js").write_text(
        f"""import {{ load }} from "./node_modules/kibitz/web.js";
            const requests = {json.dumps(requests)}; {ANSWER_ALL} postMessage(replies);"""
    )
    with FileHost(project) as host:
        page = visit(host.url)
        *replies, advice = page.evaluate("""() => new Promise((resolve, reject) => {
            const worker = new Worker("worker.js", { type: "module" });
            worker.onmessage = (event) => resolve(event.data);
            worker.onerror = (event) => reject(event.message);
            setTimeout(reject, 120000, "no reply");
        })""")
    assert untimed(replies) == untimed(engine(**sample) for sample in SAMPLES)
    assert advice["best"] in engine("moves", record=DOUDIZHU)["moves"]
    nets = [Path(path).stem for path in host.asked if "nets/" in path]
    assert nets == ["durak-two", "doudizhu"]  # for the review, and for the advice


def test_a_page_can_show_the_progress_of_each_file(project, visit):
    (project / "index.html").write_text("<!doctype html><title>Test</title>")
    with FileHost(project) as host:
        steps = visit(host.url).evaluate(
            """async (record) => {
            const { load } = await import("./node_modules/kibitz/web.js");
            const steps = [];
            const engine = await load({ onProgress: (step) => steps.push(step) });
            await engine.ask("analyse", { record, bot: "net" });
            return steps;
        }""",
            DURAK,
        )
    paths = ["kibitz.wasm", "nets/durak-two.safetensors"]
    sizes = {path: (project / "node_modules/kibitz" / path).stat().st_size for path in paths}
    assert {step["path"]: step["loaded"] for step in steps} == sizes
    assert all(step["total"] == sizes[step["path"]] for step in steps)
    assert any(0 < step["loaded"] < step["total"] for step in steps)


@pytest.mark.parametrize("target", ["web", "node"])
def test_webpack_bundles_it_without_a_warning(project, target):
    (project / "app.js").write_text("""
        import { load } from "kibitz";
        import about from "kibitz/package.json";
        import { readFileSync } from "fs";
        const read = async (path) => readFileSync(`node_modules/kibitz/${path}`);
        load({ read }).then((engine) => engine.ask("games"))
            .then(({ games }) => console.log(about.name, games[0].name));""")
    options = {
        "mode": "development",
        "devtool": False,
        "target": target,
        "entry": "./app.js",
        "externals": {"fs": "commonjs fs"},
        "output": {"filename": f"{target}.cjs"},
    }
    script = f"""require({json.dumps(str(ROOT / "node_modules/webpack"))})({json.dumps(options)},
        (error, stats) => console.log(error ?? stats.toString("errors-warnings")));"""
    said = run(project, "node", "--input-type=commonjs", stdin=script)
    assert said == "webpack compiled successfully\n"
    # Node 18 lacks the browsers' `crypto`.
    start = f'globalThis.crypto ??= require("crypto").webcrypto; require("./dist/{target}.cjs");'
    assert run(project, "node", "--input-type=commonjs", stdin=start) == "kibitz durak\n"


def test_the_types_fit_real_replies_and_refuse_mistakes(project, engine):
    lines = ['import { KibitzError, load, type DoudizhuState, type Requests } from "kibitz";']
    lines += ["const engine = await load();"]
    for sample in [*SAMPLES, {"do": "analyse", "record": DURAK, "bot": "expert:iterations=20"}]:
        fields = dict(sample)
        name = fields.pop("do")
        lines += [f'await engine.ask("{name}", {json.dumps(fields)});']
        lines += [f'({json.dumps(engine(**sample))}) satisfies Requests["{name}"]["reply"];']
    duel = "game: doudizhu:duel=on,wild=on,double=on,cap=8; seed: 1; moves: call, pass, double"
    lines += [f"({json.dumps(engine('state', record=duel, seat=1))}) satisfies DoudizhuState;"]
    lines += ['(await engine.ask("games")).levels[0].name satisfies string;']
    lines += ["await load({ onProgress: ({ loaded, total }) => loaded / (total ?? Infinity) });"]
    lines += ["(error: unknown) => error instanceof KibitzError && error.code === 'failed';"]
    for mistake in [
        'engine.ask("shuffle", {})',
        'engine.ask("new")',
        'engine.ask("new", { game: "durak", sead: 1 })',
        'engine.ask("play", { record: "" })',
        '(await engine.ask("solve", { record: "" })).best',
    ]:
        lines += ["// @ts-expect-error", f"{mistake};"]
    (project / "use.ts").write_text("\n".join(lines))
    options = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022"]
    run(project, ROOT / "node_modules/.bin/tsc", *options, "use.ts")


def test_it_is_small_and_carries_its_licences(project):
    package = project / "node_modules/kibitz"
    engine = [package / "kibitz.wasm", *package.glob("*.js")]
    assert sum(len(gzip.compress(path.read_bytes())) for path in engine) < 400_000
    for name in [
        "LICENSE",
        *(f"licenses/{lib}.txt" for lib in ["jansson", "utf8proc", "wasi-libc"]),
    ]:
        assert "Permission is hereby granted" in (package / name).read_text("utf-8")
