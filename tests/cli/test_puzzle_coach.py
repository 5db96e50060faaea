"""Puzzles' ratings, themes and reasons, and the progress that the terminal keeps."""

import json
import random
import re

import pytest

from conftest import ROOT

SAMPLES = ROOT / "tests" / "samples"
SEEDS = json.loads((SAMPLES / "puzzle-seeds-1.json").read_text("utf-8"))
DURAK_RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SIGNS = str.maketrans("♠♥♦♣", "SHDC")


def after(record, moves):
    return f"{record}\nmoves: {', '.join(moves)}" if moves else record


def winners(engine, record):
    rows = engine("solve", record=record)["moves"]
    return [row["move"] for row in rows if row["value"] == "win"], [row["move"] for row in rows]


def state_of(engine, record):
    turn = engine("moves", record=record)["turn"]
    return engine("state", record=record, seat=turn, open=True)


def own_turns(engine, puzzle):
    """The record before each of the solution's own moves, and that move."""
    line = puzzle["solution"]
    for ply, move in enumerate(line):
        record = after(puzzle["record"], line[:ply])
        if engine("moves", record=record)["turn"] == puzzle["turn"]:
            yield record, move


def durak_themes(state, choice, then):
    trump, hand, kind, cards = state["trump"], state["hand"], choice["kind"], choice["cards"]

    def cost(card):
        return card[-1] == trump, DURAK_RANKS.index(card[:-1])

    own = [one["cards"][0] for one in state["choices"] if one["kind"] == "cover"]
    covers = [one["cards"][0] for one in then["choices"] if one["kind"] == "cover"]
    kept = [card for card in hand if card not in cards]
    plain = [card for card in kept if card[-1] != trump]
    attacks = kind in ("lead", "throw in") and not state["taking"] and bool(covers)
    leads = kind == "lead"
    return {
        "take": kind == "take" and bool(own),
        "hold-back": kind == "done",
        "high-cover": kind == "cover" and cost(cards[0]) > min(map(cost, own)),
        "bait": attacks and all(any(c[:-1] == k[:-1] for k in kept) for c in covers),
        "draw-trump": attacks and cards[0][-1] != trump and all(c[-1] == trump for c in covers),
        "unbeatable": leads and not covers,
        "load": kind == "throw in" and state["taking"],
        "trump-lead": leads and cards[0][-1] == trump and bool(plain),
        "high-lead": leads and any(cost(card)[1] < cost(cards[0])[1] for card in plain),
    }


def doudizhu_themes(state, choice, then, is_beaten):
    order, cards, leads = "3456789TJQKA2BR", choice["cards"], not state["table"]
    others = [one for one in state["choices"] if one is not choice and one["cards"]]
    alike = [one for one in others if one["kind"] == choice["kind"]]

    def body(move):
        return min(map(order.index, max_copies(move["cards"])))

    def max_copies(ranks):
        return [rank for rank in ranks if ranks.count(rank) == max(map(ranks.count, ranks))]

    beaten = len(then["choices"]) > 1
    return {
        "bomb": choice["kind"] in ("bomb", "rocket"),
        "split": any(state["hand"].count(rank) > cards.count(rank) for rank in cards),
        "sacrifice": leads and beaten and not all(is_beaten(one["move"]) for one in others),
        "unbeatable": leads and not beaten,
        "high-lead": leads and any(body(one) < body(choice) for one in alike),
        "kicker": len(set(cards)) > 1 and any(body(one) == body(choice) for one in alike),
        "chain": len(set(max_copies(cards))) > 1,
    }


def true_themes(engine, game, puzzle):
    """Worked out from the protocol alone, for the moves of the solution that alone win."""
    found, choices = set(), 0
    for record, move in own_turns(engine, puzzle):
        wins, legal = winners(engine, record)
        assert move in wins
        choices += len(legal) > 1
        if len(wins) > 1 or len(legal) == 1:
            continue
        state, then = state_of(engine, record), state_of(engine, after(record, [move]))
        choice = next(one for one in state["choices"] if one["move"] == move)

        def is_beaten(lead, record=record):
            return len(engine("moves", record=after(record, [lead]))["moves"]) > 1

        facts = (
            durak_themes(state, choice, then)
            if game == "durak"
            else doudizhu_themes(state, choice, then, is_beaten)
        )
        found |= {name for name, holds in facts.items() if holds}
    thumb = engine("analyse", record=puzzle["record"], bot="rules", seed=0)["best"]
    common = {"short": choices <= 2, "long": choices >= 5, "trap": thumb != puzzle["solution"][0]}
    return found | {name for name, holds in common.items() if holds}


@pytest.mark.parametrize("sample", SEEDS)
def test_a_seed_gives_the_puzzle_that_it_gave_in_0_1_0(engine, sample):
    asked = {key: sample[key] for key in ("game", "difficulty", "seed")}
    assert engine("puzzle", **asked)["record"] == sample["record"]


@pytest.mark.parametrize("game", ["durak", "doudizhu"])
def test_each_theme_can_be_chosen_and_every_theme_told_is_true(engine, game):
    offered = next(one for one in engine("games")["games"] if one["name"] == game)["themes"]
    for seed, theme in enumerate(offered):
        rating = 1400 if theme["name"] in ("trap", "long") else 900
        puzzle = engine("puzzle", game=game, seed=seed, rating=rating, theme=theme["label"].upper())
        assert theme["name"] in puzzle["themes"]
        assert set(puzzle["themes"]) <= true_themes(engine, game, puzzle), puzzle


@pytest.mark.parametrize(("theme", "holding"), [("threat", 0), ("forcing", 1), ("block", 1)])
def test_the_themes_of_board_games_are_true(engine, theme, holding):
    def moves_that_hold(record):
        def loses_at_once(move):
            then = engine("moves", record=after(record, [move]))
            ends = (engine("moves", record=after(record, [move, one])) for one in then["moves"])
            return any(1 in end.get("scores", []) for end in ends)

        return sum(not loses_at_once(move) for move in engine("moves", record=record)["moves"])

    puzzle = engine("puzzle", game="connect4", seed=1, rating=1000, theme=theme)
    turns = list(own_turns(engine, puzzle))[:-1]
    records = [record if theme == "block" else after(record, [move]) for record, move in turns]
    assert holding in map(moves_that_hold, records)


@pytest.mark.parametrize("game", ["durak", "doudizhu"])
def test_the_rating_is_near_the_one_asked_for_and_is_the_model_s(engine, game):
    for rating in 700, 1000, 1400:
        puzzle = engine("puzzle", game=game, seed=1, rating=rating)
        assert abs(puzzle["rating"] - rating) <= 60
        assert engine("puzzle", **{"from": puzzle["record"]}) == puzzle
        chance = 1
        for record, move in own_turns(engine, puzzle):
            wins, legal = winners(engine, record)
            thumb = engine("analyse", record=record, bot="rules", seed=0)["best"]
            if engine("moves", record=after(record, [move]))["turn"]:
                chance *= ((thumb in wins) + len(wins) / len(legal)) / 2
        assert chance == pytest.approx(1 / (1 + 10 ** ((puzzle["rating"] - 800) / 400)), rel=0.04)


def test_a_player_gains_more_for_a_harder_puzzle_and_loses_less(engine):
    easy, hard = (
        engine("puzzle", game="durak", seed=1, rating=rating, player={"points": 1100})["player"]
        for rating in (700, 1400)
    )
    assert 1100 < easy["solved"]["points"] < hard["solved"]["points"]
    assert easy["failed"]["points"] < hard["failed"]["points"] < 1100
    assert easy["solved"]["deviation"] < 250


def named_cards(text, lead_in):
    found = re.search(rf"{lead_in} ((?:(?:10|[2-9JQKA]|[★☆BR])[♠♥♦♣]? ?)+)", text)
    return found and sorted(found[1].translate(SIGNS).split())


def hand_at_end(engine, record, seat):
    hand = engine("state", record=record, seat=seat)["hand"]
    return sorted("10" if card == "T" else card for card in hand)


@pytest.mark.parametrize("game", ["durak", "durak:transfer=on,show=on", "doudizhu", "tictactoe"])
def test_every_move_is_judged_as_the_solver_does_with_a_reason_that_holds(engine, game):
    rng = random.Random(0)
    for seed in range(4):
        puzzle = engine("puzzle", game=game, seed=seed, rating=900)
        start, line = puzzle["record"], puzzle["solution"]
        assert engine("puzzle", **{"from": start}, moves=line)["status"] == "solved"
        if game != "tictactoe":
            left = hand_at_end(engine, after(start, line), 2)
            assert named_cards(puzzle["reason"], "opponent is left with") == left
        record, _ = rng.choice(list(own_turns(engine, puzzle))[:2])
        before = line[: state_of(engine, record)["ply"] - state_of(engine, start)["ply"]]
        for row in engine("solve", record=record)["moves"]:
            tried = [*before, row["move"]]
            reply = engine("puzzle", **{"from": start}, moves=tried)
            end = after(start, tried + reply["line"])
            score = engine("moves", record=end)["scores"][puzzle["turn"] - 1]
            assert score == {"win": 1, "draw": 0.5, "loss": 0}[row["value"]]
            assert (reply["status"] == "failed") == bool(reply["fault"]) == (score < 1)
            assert ("draw" in (reply["fault"] or "")) == (score == 0.5)
            if score == 0 and game != "tictactoe":
                assert named_cards(reply["fault"], "you are left with") == hand_at_end(
                    engine, end, 1
                )


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "durak", "theme": "bomb"}, "themes are: trap, short"),
        ({"game": "nim", "theme": "forcing"}, "no puzzle with this theme"),
        ({"game": "nim", "rating": 900, "difficulty": 1}, "only one of"),
        ({"game": "nim", "rating": 0}, "from 1 to 3000"),
        ({"game": "nim", "player": {"points": "high"}}, "points and deviation"),
        ({"game": "nim", "moves": ["9-9"]}, "move 1"),
        ({"game": "nim", "from": "game: nim"}, "goes without"),
        ({"from": "game: tictactoe"}, "exactly one"),
        ({"from": "game: durak; trump: H; hand1: 6S 7S; hand2: ?2"}, "names every card"),
    ],
)
def test_a_wrong_request_is_refused(engine, fields, cause):
    assert cause in engine.ask("puzzle", **fields)["error"]


def progress(kibitz):
    return json.loads((kibitz.folder / ".data/kibitz/puzzles.json").read_text())["games"][
        "doudizhu"
    ]


def attempt(kibitz, engine, seed, first=(), last=()):
    """The dialogue in which these lines come before and after the solution."""
    flags = ["puzzle", "doudizhu", "--seed", seed, "--rating", 800]
    moves = [move for _, move in own_turns(engine, kibitz.json(*flags))]
    return kibitz(*flags, stdin="\n".join([*first, *moves, *last]))


def test_only_a_clean_solve_adds_to_the_rating_and_the_streak(kibitz, engine):
    out = attempt(kibitz, engine, 1)
    assert re.search(r"Solved!\n.*left with .*\nThemes: .*\nYour rating: \d+ \(\+\d+\)", out)
    won = progress(kibitz)
    assert (won["streak"], won["points"] > 1000) == (1, True)
    assert "Solved!\nYou have seen this puzzle before" in attempt(kibitz, engine, 1)
    assert progress(kibitz) == won

    assert "Solved, with help" in attempt(kibitz, engine, 2, ["hint"])
    record = engine("puzzle", game="doudizhu", seed=3, rating=800)["record"]
    out = attempt(kibitz, engine, 3, [winners(engine, record)[1][-1], "undo"], ["yes"])
    assert re.search("That lets the win slip. .*you are left with", out)
    assert "Solved, with help" in out
    assert out.count("find the only move") == 2
    lost = progress(kibitz)
    assert [lost[key] for key in ("tried", "solved", "streak", "best")] == [3, 1, 0, 1]
    assert lost["points"] < won["points"]


def test_a_stored_rating_picks_the_puzzle_and_a_damaged_file_is_left_alone(kibitz):
    path = kibitz.folder / ".data/kibitz/puzzles.json"
    path.parent.mkdir(parents=True)
    path.write_text((SAMPLES / "puzzles-1.json").read_text())
    out = kibitz("puzzle", "durak")
    assert "Yours is 1312, and your streak is 3" in out
    assert abs(int(re.search(r"Its rating is (\d+)", out)[1]) - 1312) <= 60
    path.write_text('{"version": 2}')
    assert "not rated" in kibitz("puzzle", "durak", stdin="hint\n")
    assert path.read_text() == '{"version": 2}'
