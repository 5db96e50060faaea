"""`kibitz arena`: duplicate matches, round robins, sequential tests and sweeps."""

import json
import math
import signal
import statistics
import subprocess
import time
import xml.etree.ElementTree as ET

import pytest

PUBLISHED = "doudizhu:bidding=off,spring=off"
SVG = "{http://www.w3.org/2000/svg}"


def timeless(report):
    return {key: value for key, value in report.items() if key != "ms_per_move"}


def saved_games(kibitz, deal):
    return sorted((kibitz.folder / "out").glob(f"1v2-deal{deal:04}-game*.txt"))


def seats_of(path, bot):
    lines = path.read_text().splitlines()
    return [int(line[7]) for line in lines if line.startswith("# seat") and line.endswith(bot)]


def cards_of(path):
    return [line for line in path.read_text().splitlines() if line.startswith(("hand", "deck"))]


def test_a_report_holds_what_is_needed_to_repeat_it(kibitz):
    first = kibitz.json("arena", "tictactoe", "UCT:iterations=20", "random", "--deals", 30)
    assert first["version"] == kibitz("--version").split()[1]
    assert first["bots"][0].startswith("uct:iterations=20,") and "c=1.41" in first["bots"][0]
    assert first["nets"] == [None, None]
    assert (first["deals"], first["games"]) == (30, 60)
    assert first["ms_per_move"][0] > first["ms_per_move"][1] > 0
    flags = ["--deals", first["deals"], "--seed", first["seed"]]
    assert timeless(kibitz.json("arena", first["game"], *first["bots"], *flags)) == timeless(first)


def test_a_timed_bot_gets_one_thread_unless_it_asks(kibitz):
    report = kibitz.json("arena", "tictactoe", "uct:ms=1", "uct:ms=1,threads=2", "--deals", 1)
    assert "threads=1" in report["bots"][0] and "threads=2" in report["bots"][1]


@pytest.mark.parametrize("flags", [["--deals", 60], ["--sprt", "--margin", 0.05]])
def test_threads_do_not_change_the_result(kibitz, flags):
    match = ["arena", "durak", "ismcts:iterations=5", "lowest", "--seed", 3, *flags]
    one, many = (timeless(kibitz.json(*match, "--threads", threads)) for threads in (1, 5))
    assert one == many
    assert one["error"] > 0


@pytest.mark.parametrize(
    ("game", "seatings"),
    [
        ("durak", [[1], [2]]),
        ("durak:players=4", [[1], [2], [3], [4]]),
        (PUBLISHED, [[1], [2, 3]]),
        ("doudizhu", [[1], [2], [3]]),
    ],
)
def test_the_figures_follow_from_the_saved_games(kibitz, game, seatings):
    deals = 8
    flags = ["--deals", deals, "--seed", 2, "--save", "out"]
    report = kibitz.json("arena", game, "rules", "random", *flags)
    rows, dealt = [], set()
    for deal in range(1, deals + 1):
        paths = saved_games(kibitz, deal)
        assert [seats_of(path, "rules") for path in paths] == seatings
        assert all(cards_of(path) == cards_of(paths[0]) for path in paths)
        dealt.add(tuple(cards_of(paths[0])))
        results = [kibitz.json("moves", path)["scores"] for path in paths]
        pairs = zip(results, seatings, strict=True)
        rows.append([scores[seats[0] - 1] if any(scores) else 0.5 for scores, seats in pairs])
    assert len(dealt) == deals
    means = [statistics.mean(row) for row in rows]
    assert report["score"] == pytest.approx(statistics.mean(means))
    assert report["error"] == pytest.approx(statistics.stdev(means) / math.sqrt(deals))
    by_seat = [statistics.mean(r[i] for r in rows) for i, s in enumerate(seatings) for _ in s]
    assert report["by_seat"] == pytest.approx(by_seat)


def test_points_are_the_published_adp(kibitz):
    flags = ["--deals", 20, "--seed", 1, "--save", "out", "--force"]
    report = kibitz.json("arena", PUBLISHED, "rules", "rules", *flags)
    assert abs(report["points"]) < 1
    report = kibitz.json("arena", PUBLISHED, "rules", "random", *flags)
    points = []
    for path in (kibitz.folder / "out").iterdir():
        lines = [line[6:] for line in path.read_text().splitlines() if line.startswith("moves:")]
        moves = [move.strip() for move in ",".join(lines).split(",")]
        bombs = sum(move == "BR" or (len(move) == 4 and len(set(move)) == 1) for move in moves)
        won = kibitz.json("moves", path)["scores"][seats_of(path, "rules")[0] - 1]
        points.append((2 if won else -2) * 2**bombs)
    assert max(points) > 2
    assert report["points"] == pytest.approx(statistics.mean(points))


def test_a_thrown_in_deal_is_no_loss(kibitz):
    passer = """exec:while read line; do echo '{"best":"pass"}'; done"""
    report = kibitz.json("arena", "doudizhu", passer, passer, "--deals", 2)
    assert (report["score"], report["points"], report["thrown_in"]) == (0.5, 0, 6)


@pytest.mark.parametrize(
    ("game", "bots", "verdict"),
    [
        ("connect4", ["rules", "random"], "better"),
        ("connect4", ["random", "rules"], "not better"),
        # Equals score 0.75 here, which must not pass for a gain.
        ("durak:players=4", ["lowest", "lowest"], "not better"),
    ],
)
def test_sprt_stops_early(kibitz, game, bots, verdict):
    report = kibitz.json("arena", game, *bots, "--sprt", "--seed", 1)
    assert report["sprt"]["verdict"] == verdict
    assert report["deals"] < 500


def test_sprt_may_run_out_of_deals(kibitz):
    assert "undecided" in kibitz("arena", "rps", "random", "random", "--sprt", "--deals", 5)


@pytest.mark.parametrize(("game", "matches"), [("connect4", 3), ("durak:players=3", 6)])
def test_a_round_robin_ranks_the_bots(kibitz, game, matches):
    command = ["arena", game, "random", "rules", "ismcts:iterations=1", "--deals", 20, "--seed", 1]
    report = kibitz.json(*command)
    assert len(report["matches"]) == matches
    assert report["standings"][0]["bot"] == "rules"
    assert " 1  rules " in kibitz(*command)


def test_a_sweep_replaces_the_option_and_plots_it(kibitz):
    bots = ["uct:Iterations=5,c=1", "random"]
    flags = ["--sweep", "iterations=1,10,200", "--plot", "p.svg", "--seed", 1]
    matches = kibitz.json("arena", "tictactoe", *bots, *flags)["matches"]
    assert [match["value"] for match in matches] == ["1", "10", "200"]
    assert all(f"iterations={m['value']}," in m["bots"][0] for m in matches)
    assert matches[0]["score"] < matches[1]["score"] < matches[2]["score"]
    dots = list(ET.parse(kibitz.folder / "p.svg").iter(SVG + "circle"))
    x, y = ([float(dot.get(name)) for dot in dots] for name in ("cx", "cy"))
    assert (x[1] - x[0]) / (x[2] - x[0]) == pytest.approx(1 / math.log10(200), abs=0.01)
    assert y[0] > y[1] > y[2]


def test_a_plot_takes_words_and_keeps_text_as_text(kibitz):
    rival = f"exec:{kibitz.path} engine # <b> & \x01"
    flags = ["--sweep", "playout=random,rules", "--plot", "p.svg", "--deals", 1]
    kibitz("arena", "nim:heaps=1-1", "uct:iterations=5", rival, *flags)
    texts = [text.text for text in ET.parse(kibitz.folder / "p.svg").iter(SVG + "text")]
    assert {"random", "rules", "playout"} <= set(texts)
    assert any("<b> &" in text for text in texts)


def test_ctrl_c_reports_the_finished_deals(kibitz):
    match = ["arena", "connect4", "uct:iterations=200", "rules", "--seed", "1"]
    command = [kibitz.path, *match, "--deals", "1000000", "--save", "out", "--json"]
    with subprocess.Popen(command, cwd=kibitz.folder, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not saved_games(kibitz, 3):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=30)[0])
    assert report["interrupted"] and report["deals"] >= 3
    assert report["score"] == kibitz.json(*match, "--deals", report["deals"])["score"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("durak rules", "two bots"),
        ("chess rules random", "chess"),
        ("durak rules random nobody", "nobody"),
        ("durak uct:iterations=5 random", "open=on"),
        ("doudizhu:players=2 rules random", "hand"),
        ("nim rules random --deals 0", "--deals"),
        ("nim rules random --plot p.svg", "--sweep"),
        ("nim rules random --margin 0.1", "--sprt"),
        ("nim rules random rules --sprt", "two bots"),
        ("nim uct random --sweep iterations", "values"),
        ("nim uct random --sweep speed=1,2", "speed"),
        ("nim uct random --sweep iterations=10,many", "many"),
        ("nim uct random --sweep iterations=1 --plot no/where.svg", "no/where.svg"),
        ("nim rules random --save no/such/folder", "no/such/folder"),
    ],
)
@pytest.mark.bad_input
def test_wrong_commands_are_refused(kibitz, words, cause):
    assert cause in kibitz.refused("arena", *words.split())


def test_adjusting_for_luck_adds_a_figure_and_changes_no_other(kibitz):
    match = ("arena", "durak", "rules", "lowest", "--deals", 60, "--seed", 1)
    plain, adjusted = kibitz.json(*match), kibitz.json(*match, "--adjust")
    score, error = adjusted.pop("adjusted"), adjusted.pop("adjusted_error")
    assert timeless(adjusted) == timeless(plain)
    assert 0 < abs(score - plain["score"]) < 3 * error
    assert kibitz.json(*match, "--adjust", "--threads", 1)["adjusted"] == score


@pytest.mark.parametrize("game", ["doudizhu", "durak:open=on", "durak:players=3", "nim"])
def test_luck_is_not_measured_where_it_would_mislead(kibitz, game):
    assert "hidden deck" in kibitz.refused("arena", game, "rules", "random", "--adjust")
