"""The figures of docs/researchers/strength.md, as Markdown rows. All take about six hours.

strength.py                     everything
strength.py durak-net ddz-net   the rows whose names start so
strength.py --scale 0.1         with a tenth of the deals
"""

import argparse
import shutil
import tempfile
from collections.abc import Callable
from functools import partial

from douzero.evaluation.rlcard_agent import RLCardAgent

import belief
import bidding
import calibration
import partners
import referee
import release
from engine import ROOT, run

SEED = 1000  # tuning uses lower ones
PUBLISHED = "doudizhu:bidding=off,spring=off"
OPTIONS = [
    *(f"durak:players={players}" for players in range(3, 7)),
    *("durak:cards=24", "durak:cards=52", "durak:transfer=on", "durak:transfer=later,players=3"),
    *("durak:limit=1", "durak:limit=12,first_limit=12", "durak:players=4,throw=neighbours"),
    *("durak:simple=on", "durak:open=on"),
    *("doudizhu", "doudizhu:bidding=rob", "doudizhu:bidding=off,kickers=any"),
    *("doudizhu:ban=trio-solo+trio-pair+four-solos+four-pairs", "doudizhu:bidding=off,open=on"),
    *("durak:players=6,teams=on", "durak:transfer=on,show=on", "durak:draws=off"),
    *("durak:players=4,throw=leader", "doudizhu:bidding=once,double=super,show=on,cap=24"),
]
TEAMS = "durak:players=4,teams=on"
DOUBLING = "doudizhu:bidding=off,double=on"
MODES = {
    "wild": "doudizhu:bidding=off,wild=on",
    "clumped": "doudizhu:bidding=off,shuffle=clumped",
    "duel": "doudizhu:duel=on",
}

Measure = Callable[[int], str]  # from a number of deals


def arena(game: str, first: str, second: str, deals: int, opponent: str = "") -> str:
    """`opponent` is what to call the second bot, if not by its spec."""
    adjust = ["--adjust"] if game in ("durak", "durak:transfer=on") and "expert" in first else []
    reply = run("arena", game, first, second, "--deals", deals, "--seed", SEED, *adjust)
    figures = [f"{reply['relative']:.3f} ± {reply['relative_error']:.3f}"]
    if adjust:
        figures.append(f"adjusted {reply['adjusted']:.3f} ± {reply['adjusted_error']:.3f}")
    if game.startswith("doudizhu"):
        figures.append(f"{reply['points']:+.2f} ± {reply['points_error']:.2f} points")
    figures.append("{:.3g} and {:.3g} ms a move".format(*reply["ms_per_move"]))
    if any(reply["forfeits"]):
        figures.append(f"FORFEITS {reply['forfeits']}")
    return f"`{first}` against {opponent or f'`{second}`'}: {', '.join(figures)}"


def against_release(game: str, bot: str, deals: int) -> str:
    return arena(game, bot, release.bot(bot), deals, f"the same of {release.VERSION}")


def refereed(bot: str, deals: int) -> str:
    result = referee.match(bot, RLCardAgent, deals, SEED)
    wp, adp = "{:.3f} ± {:.3f}".format(*result.wp), "{:.2f} ± {:.2f}".format(*result.adp)
    return f"`{bot}` against RLCard's agent: WP {wp}, ADP {adp}, {result.disputes} disputes"


def short_training(deals: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        net = f"{folder}/net.safetensors"
        flags = ("--minutes", "4", "--threads", "2", "--seed", str(SEED), "--out", net)
        games = run("train", PUBLISHED, *flags)["games"]
        return f"after {games} games, " + refereed(f"net:goal=win,file={net}", deals)


def best_reply(game: str, name: str, deals: int) -> str:
    """A copy of the shipped net trains against the original, by the method that gains it most."""
    shipped = ROOT / "nets" / f"{name}.safetensors"
    with tempfile.TemporaryDirectory() as folder:
        net = shutil.copy(shipped, folder)
        other = f"net:goal=win,file={shipped}"
        flags = ("--minutes", 30, "--threads", 1, "--optimiser", "muon", "--rate", "0.0006")
        run("train", game, *flags, "--seed", SEED, "--resume", "--out", net, "--against", other)
        return arena(game, f"net:goal=win,file={net}", other, deals)


def bids(game: str, rote: bidding.Rote, deals: int) -> str:
    return "{:+.3f} ± {:.3f} points a game".format(*bidding.match(game, rote, deals, SEED))


def landlord_gap(game: str, bot: str, games: int) -> str:
    gap = "{:+.3f} ± {:.3f}".format(*calibration.landlord_gap(game, bot, games, SEED))
    return f"`{bot}`, the landlord's share of wins less his first win chance: {gap}"


def calibrated(game: str, bot: str, games: int) -> str:
    bins = calibration.calibrate(game, bot, games, SEED)
    gaps = "; ".join(f"{least}% {own.gap:+.3f} ± {own.error:.3f}" for least, own in bins.items())
    return f"`{bot}`, outcome less win chance, in the bin from {gaps}"


def beside(partner: str, deals: int) -> str:
    figures = (
        "`{}` {:.3f} ± {:.3f}".format(bot, *partners.match(PUBLISHED, bot, partner, deals, SEED))
        for bot in dict.fromkeys([partner, "rules", partners.LANDLORD])
    )
    return f"the peasants' WP beside `{partner}`: " + "; ".join(figures)


def beliefs(game: str, games: int) -> str:
    figures = (
        "`{}` {:+.3f} ± {:.3f}".format(other, *belief.skill(game, BELIEVER, other, games, SEED))
        for other in ("net", "rules", "random")
    )
    return "the share of a blind guess's error that the belief removes: " + "; ".join(figures)


def every_option(bot: str, deals: int) -> str:
    figures = []
    for game in OPTIONS:
        reply = run("arena", game, bot, "rules", "--deals", deals, "--seed", SEED)
        figures.append(
            f"`{game}` {reply['relative']:.3f} ± {reply['relative_error']:.3f} "
            f"({reply['points']:+.2f} points)"
        )
    return f"`{bot}` against `rules`: " + "; ".join(figures)


def first_endgames(seeds: int) -> str:
    lines = (ROOT / "tests/cases/endgames.txt").read_text().splitlines()
    records = [line.split("=>")[0] for line in lines if line.startswith("game")][:2]
    found = sum(
        run("analyse", "-e", record, "--bot", "uct:iterations=3000", "--seed", seed)["best"] == "AD"
        for record in records
        for seed in range(SEED, SEED + seeds)
    )
    return f"`uct:iterations=3000` finds AD in {found} of {2 * seeds}"


ISMCTS = "ismcts:iterations=3000"
EXPERT = "expert:ms=20,threads=1"
LONGER = "expert:ms=100,threads=1"
SHORTER = "expert:ms=10,threads=1"
BELIEVER = "expert:iterations=600"
ROWS: dict[str, tuple[Measure, int]] = {
    "release-durak-net": (partial(against_release, "durak", "net"), 10000),
    "release-durak-expert": (partial(against_release, "durak", EXPERT), 1000),
    "release-transfer-net": (partial(against_release, "durak:transfer=on", "net"), 10000),
    "release-four-net": (partial(against_release, "durak:players=4", "net"), 4000),
    "release-ddz-net": (partial(against_release, PUBLISHED, "net:goal=win"), 20000),
    "release-ddz-win": (partial(against_release, PUBLISHED, f"{EXPERT},goal=win"), 2000),
    "release-ddz-points": (partial(against_release, PUBLISHED, EXPERT), 2000),
    "tictactoe": (partial(arena, "tictactoe", "uct:iterations=3000", "minimax"), 500),
    "endgames": (first_endgames, 100),
    "durak-rules": (partial(arena, "durak", "rules", "lowest"), 10000),
    "durak-ismcts": (partial(arena, "durak", ISMCTS, "lowest"), 300),
    "durak-pimc": (partial(arena, "durak", "pimc:ms=50", "rules"), 30),
    "durak-net": (partial(arena, "durak", "net", "lowest"), 20000),
    "durak-expert-lowest": (partial(arena, "durak", EXPERT, "lowest"), 1300),
    "durak-expert-net": (partial(arena, "durak", EXPERT, "net"), 500),
    "durak-longer-lowest": (partial(arena, "durak", LONGER, "lowest"), 300),
    "durak-more-time": (partial(arena, "durak", LONGER, SHORTER), 900),
    "durak-styles": (partial(arena, "durak", SHORTER, f"{SHORTER},styles=off"), 1000),
    "durak-calibration": (partial(calibrated, "durak", "expert:ms=5,threads=1"), 600),
    "durak-belief": (partial(beliefs, "durak"), 40),
    "ddz-rules": (partial(arena, PUBLISHED, "rules", "random"), 10000),
    "ddz-ismcts": (partial(arena, PUBLISHED, ISMCTS, "rules"), 120),
    "ddz-pimc": (partial(arena, PUBLISHED, "pimc:ms=50", "rules"), 60),
    "ddz-net-rules": (partial(arena, PUBLISHED, "net:goal=win", "rules"), 20000),
    "ddz-net-win": (partial(refereed, "net:goal=win"), 4500),
    "ddz-net-points": (partial(refereed, "net"), 4500),
    "ddz-expert-win": (partial(refereed, f"{EXPERT},goal=win"), 1000),
    "ddz-expert-points": (partial(refereed, EXPERT), 1000),
    "ddz-expert-net": (partial(arena, PUBLISHED, f"{EXPERT},goal=win", "net:goal=win"), 1500),
    "ddz-longer-win": (partial(refereed, f"{LONGER},goal=win"), 500),
    "ddz-longer-points": (partial(refereed, LONGER), 1000),
    "ddz-more-time": (partial(arena, PUBLISHED, f"{LONGER},goal=win", f"{SHORTER},goal=win"), 600),
    "ddz-styles": (partial(arena, PUBLISHED, SHORTER, f"{SHORTER},styles=off"), 2000),
    "ddz-bid": (partial(bids, "doudizhu", bidding.bids_by_rules), 2000),
    "ddz-rob": (partial(bids, "doudizhu:bidding=rob", bidding.bids_by_rules), 1500),
    "doubling-never": (partial(bids, DOUBLING, bidding.never_doubles), 1000),
    "doubling-always": (partial(bids, DOUBLING, bidding.always_doubles), 1000),
    "doubling-chance": (partial(landlord_gap, DOUBLING, "net"), 2000),
    "teams-net": (partial(arena, TEAMS, "net", "rules"), 4000),
    "teams-alone": (partial(arena, TEAMS, "net", "net:alone=on"), 4000),
    "teams-expert": (partial(arena, TEAMS, EXPERT, "net"), 500),
    "ddz-calibration": (partial(calibrated, PUBLISHED, "expert:ms=5,threads=1"), 1000),
    "ddz-belief": (partial(beliefs, PUBLISHED), 60),
    "ddz-partner-rules": (partial(beside, "rules"), 1000),
    "ddz-partner-novice": (partial(beside, "novice"), 1000),
    "ddz-training": (short_training, 3150),
    "reply-doudizhu": (partial(best_reply, PUBLISHED, "doudizhu"), 10000),
    "reply-two": (partial(best_reply, "durak", "durak-two"), 10000),
    "reply-transfer": (partial(best_reply, "durak:transfer=on", "durak-transfer"), 10000),
    "reply-many": (partial(best_reply, "durak:players=4", "durak-many"), 10000),
    "reply-teams": (partial(best_reply, TEAMS, "durak"), 10000),
    "reply-variants": (partial(best_reply, MODES["wild"], "doudizhu-variants"), 10000),
    "options-net": (partial(every_option, "net"), 500),
    "options-expert": (partial(every_option, "expert:ms=2"), 30),
}
for mode, spec in MODES.items():
    ROWS[f"{mode}-net"] = (partial(arena, spec, "net:goal=win", "rules"), 4000)
    ROWS[f"{mode}-expert"] = (partial(arena, spec, f"{EXPERT},goal=win", "net:goal=win"), 1000)
    ROWS[f"{mode}-chance"] = (partial(landlord_gap, spec, "net"), 2000)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help=", ".join(ROWS))
    parser.add_argument("--scale", type=float, default=1)
    args = parser.parse_args()
    chosen = [row for name in args.names or [""] for row in ROWS if row.startswith(name)]
    if not chosen:
        parser.error("no row starts so")
    print("| row | deals | result |\n| --- | --- | --- |")
    for name in chosen:
        measure, usual = ROWS[name]
        deals = max(2, round(usual * args.scale))
        print(f"| {name} | {deals} | {measure(deals)} |", flush=True)


if __name__ == "__main__":
    main()
