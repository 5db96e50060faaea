"""`puzzle`: one winning move, by seed and difficulty, and perfect defence."""

import pytest

GAMES = ["durak", "durak:transfer=on", "doudizhu", "connect4", "tictactoe", "nim"]


def values(engine, record):
    return {row["move"]: row["value"] for row in engine("solve", record=record)["moves"]}


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("game", GAMES)
def test_exactly_one_first_move_wins(engine, game, difficulty):
    for seed in range(2):
        record = engine("puzzle", game=game, seed=seed, difficulty=difficulty)["record"]
        found = list(values(engine, record).values())
        assert len(found) > 1
        assert found.count("win") == 1
        assert "unknown" not in found


@pytest.mark.parametrize("options", ["wild=on", "duel=on", "duel=on,wild=on"])
def test_wilds_and_the_handicap_are_part_of_the_puzzle(engine, options):
    landlords = set()
    for seed in range(6):
        record = engine("puzzle", game=f"doudizhu:{options}", seed=seed, difficulty=1)["record"]
        state = engine("state", record=record, seat=1)
        assert list(values(engine, record).values()).count("win") == 1
        assert (state["wild"] in state["hand"]) == ("wild" in options)
        assert (state["handicap"] > 0) == ("duel" in options)
        landlords.add(state["landlord"])
    assert landlords == ({1, 2} if "duel" in options else {1})


def test_a_seed_names_one_puzzle(kibitz, engine):
    printed = kibitz.json("puzzle", "doudizhu", "--seed", 5, "--difficulty", "1")
    assert printed == engine("puzzle", game="doudizhu", seed=5, difficulty="easy")
    assert printed == engine("puzzle", game="doudizhu", seed=5, difficulty=1)
    assert printed != engine("puzzle", game="doudizhu", seed=6, difficulty="easy")


@pytest.mark.parametrize("game", ["durak", "doudizhu", "connect4"])
def test_harder_puzzles_are_longer_and_defeat_the_rules_of_thumb(engine, game):
    lengths = {"easy": 0, "hard": 0}
    traps = 0
    for difficulty in lengths:
        for seed in range(3):
            record = engine("puzzle", game=game, seed=seed, difficulty=difficulty)["record"]
            lengths[difficulty] += len(engine("solve", record=record)["line"])
            habit = engine("analyse", record=record, bot="rules", seed=0)["best"]
            traps += difficulty == "hard" and values(engine, record)[habit] != "win"
    assert lengths["hard"] > 1.5 * lengths["easy"]
    assert traps >= 2


def play_out(kibitz, flags, first):
    """The dialogue in which the first move is followed by the solver's moves."""
    typed = ["undo", first]
    while True:
        saved = f"{first}-{len(typed)}.txt"
        out = kibitz(*flags, stdin="\n".join([*typed, f"save {saved}"]))
        if kibitz.json("moves", saved)["turn"] is None:
            return out
        typed.append(kibitz.json("solve", saved)["line"][0])


@pytest.mark.parametrize("game", ["doudizhu", "nim"])
def test_only_the_solution_beats_the_defence(kibitz, engine, game):
    flags = ["puzzle", game, "--seed", 1, "--difficulty", "easy"]
    for move, value in values(engine, kibitz.json(*flags)["record"]).items():
        out = play_out(kibitz, flags, move)
        assert ("Solved!" if value == "win" else "Not solved") in out
        assert "no move to take back" in out


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "a game"),
        (["rps"], "no puzzles"),
        (["nim:heaps=1"], "no puzzle was found"),
        (["durak:players=3"], "two players"),
        (["doudizhu:double=on"], "do not apply"),
        (["doudizhu:duel=on,show=on"], "do not apply"),
        (["durak", "--difficulty", "9"], "easy, medium or hard"),
    ],
)
def test_what_has_no_puzzle_is_refused(kibitz, args, cause):
    assert cause in kibitz.refused("puzzle", *args)
