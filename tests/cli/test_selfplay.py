"""`selfplay --save`: the records of a bot's games against itself."""

import pytest
from test_files import contents, start, stop, wait_until  # noqa: F401


def records(folder):
    return [
        text for path in sorted(folder.glob("*.txt")) for text in path.read_text().split("\n\n")
    ]


@pytest.mark.parametrize("game", ["durak:players=3,order=free", "doudizhu:wild=on", "rps"])
def test_the_games_are_whole_and_threads_change_nothing(kibitz, engine, game):
    for threads in 1, 3:
        flags = "--games", 8, "--bot", "casual", "--seed", 1, "--threads", threads
        assert kibitz.json("selfplay", game, *flags, "--save", threads) == {"games": 8}
    games = records(kibitz.folder / "1")
    assert games == records(kibitz.folder / "3")
    assert len(games) == 8 and len(set(games)) > 1
    assert all(engine("state", record=record)["turn"] is None for record in games)


def test_an_earlier_run_is_replaced_only_with_force_and_then_whole(kibitz):
    words = "selfplay", "durak:cards=24", "--save", "out", "--games"
    assert kibitz(*words, 1002) == "1002 games are in out.\n"
    assert len(set(records(kibitz.folder / "out"))) == 1002
    (kibitz.folder / "out/notes").write_text("mine")
    before = contents(kibitz)
    assert len(before) == 3
    assert "--force" in kibitz.refused(*words, 2)
    assert contents(kibitz) == before
    assert kibitz(*words, 2, "--force") == "2 games are in out.\n"
    assert len(records(kibitz.folder / "out")) == 2
    assert contents(kibitz)["out/notes"] == b"mine"


def test_a_stopped_run_keeps_whole_games_beside_the_earlier_ones(kibitz, engine, start):  # noqa: F811
    kibitz("selfplay", "durak", "--games", 2, "--save", "out")
    before = contents(kibitz)
    process = start("selfplay durak --games 100000000 --threads 2 --save out --force")
    wait_until(lambda: records(kibitz.folder / "out/run-2"))
    assert "out/run-2" in stop(process)
    assert before.items() < contents(kibitz).items()
    assert engine("state", record=records(kibitz.folder / "out/run-2")[-1])["turn"] is None


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("durak --csv out", "use --save DIR"),
        ("durak", "--save DIR or --csv FILE"),
        ("tictactoe --csv log --save out", "--save does not go with --csv"),
        ("tictactoe --csv log --threads 2", "--threads does not go with --csv"),
        ("durak --save out --bot nobody", "unknown bot"),
        ("doudizhu:players=2 --save out", "typed hands"),
        ("durak --save no/out", "cannot make the folder"),
    ],
)
def test_wrong_input_is_refused_and_leaves_nothing(kibitz, words, cause):
    assert cause in kibitz.refused("selfplay", "--games", 2, *words.split())
    assert not any(kibitz.folder.iterdir())
