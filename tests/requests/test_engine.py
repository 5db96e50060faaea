"""The engine protocol."""

import json
import shlex

import pytest

pytestmark = pytest.mark.bad_input

GAMES = ["durak", "durak:players=3,transfer=on", "doudizhu", "tictactoe", "connect4", "nim", "rps"]
CORNER = "game: tictactoe; moves: 4, 0"
ENDGAME = "game: durak; trump: H; hand1: AD 6H 10S; hand2: KD JH AS"
VIEW = "game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH; turn: 1"
# The same view in two deals.
TWINS = [
    "game: durak; hand1: 6S 7S 9D; hand2: AS AD 8C; deck: 6C 7C KD QH; discard: ; turn: 1",
    "game: durak; hand1: 6S 7S 9D; hand2: 6C KD 7C; deck: 8C AD AS QH; discard: ; turn: 1",
]
BOT = "ismcts:iterations=200"


def timeless(reply):
    return {key: value for key, value in reply.items() if key != "seconds"}


@pytest.mark.parametrize(
    ("command", "record", "fields"),
    [
        ("moves", CORNER, {}),
        ("view", ENDGAME, {"seat": 2}),
        ("analyse", VIEW, {"bot": BOT, "seed": 5}),
        ("solve", ENDGAME, {"ms": 60000, "memory": 16}),
    ],
)
def test_a_reply_is_the_commands_json(kibitz, engine, command, record, fields):
    flags = [f"--{key}={value}" for key, value in fields.items()]
    printed = kibitz.json(command, "-e", record, *flags)
    assert timeless(engine(command, record=record, **fields)) == timeless(printed)


@pytest.mark.parametrize("game", GAMES)
def test_an_app_runs_a_whole_game_without_reading_a_record(engine, game):
    record = engine("new", game=game, seed=3)["record"]
    assert record.startswith("kibitz: 1\n")
    while turn := (public := engine("state", record=record))["turn"]:
        assert (public["seat"], public["moves"]) == (None, [])
        moves = engine("state", record=record, seat=turn)["moves"]
        assert moves == engine("moves", record=record)["moves"]
        other = turn % public["seats"] + 1
        assert engine("state", record=record, seat=other)["moves"] == []
        best = engine("analyse", record=record, bot="rules", seed=1)["best"]
        assert best in moves
        record = engine("play", record=record, move=best)["record"]
    assert len(public["scores"]) == public["seats"]
    assert public["scores"] == engine("state", record=record, seat=2)["scores"]


def test_a_seat_learns_nothing_of_hidden_cards(engine):
    for do, fields in [
        ("state", {"seat": 1}),
        ("state", {}),
        ("view", {"seat": 1}),
        ("analyse", {"bot": BOT, "seed": 1}),
    ]:
        first, second = (timeless(engine(do, record=record, **fields)) for record in TWINS)
        assert first == second
    first, second = (engine("state", record=record, seat=2) for record in TWINS)
    assert first != second


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            ENDGAME + "; moves: 10S",
            {
                "hand": ["JH", "KD", "AS"],
                "hand_sizes": [2, 3],
                "trump": "H",
                "table": [{"attack": "10S", "cover": None}],
                "turn": 2,
                "moves": ["JH", "AS", "take"],
            },
        ),
        (
            "game: doudizhu; hand1: 3344; hand2: R5TT; hand3: 7; moves: 33",
            {
                "hand": ["5", "T", "T", "R"],
                "hand_sizes": [2, 4, 1],
                "landlord": 1,
                "table": "33",
                "turn": 2,
                "moves": ["TT", "pass"],
            },
        ),
    ],
)
def test_state_gives_what_a_seat_sees(engine, record, expected):
    state = engine("state", record=record, seat=2)
    assert sorted(state["moves"]) == sorted(expected["moves"])
    assert all(state[key] == value for key, value in expected.items() if key != "moves"), state
    assert engine("state", record=record)["hand"] is None


def test_state_does_not_make_up_a_hand(engine):
    assert "?" in engine.ask("state", record=VIEW, seat=2)["error"]


def test_a_view_grows_by_play(engine):
    record = VIEW
    for move in ["6s", "10♠", "done", "draw1 8C"]:
        record = engine("play", record=record, move=move)["record"]
    assert "8C" in json.dumps(engine("state", record=record, seat=1))


def test_legal_narrows_the_choice(engine):
    reply = engine("analyse", record=VIEW, bot=BOT, legal=["ah", "KH", "AH"])
    assert sorted(row["move"] for row in reply["moves"]) == ["AH", "KH"]


@pytest.mark.parametrize("seed", [0, 7, 2**53 + 1, 2**64 - 1])
def test_a_seed_is_a_number_or_a_string(engine, seed):
    record = engine("new", game="durak", seed=seed)["record"]
    assert record == engine("new", game="durak", seed=str(seed))["record"]
    assert record != engine("new", game="durak", seed=seed ^ 1)["record"]
    seeded = f"game: durak; seed: {seed}"
    assert engine("view", record=record, seat=1) == engine("view", record=seeded, seat=1)


def test_games_without_a_seed_differ(engine):
    assert engine("new", game="durak") != engine("new", game="durak", seed=None)


def test_an_answer_does_not_depend_on_earlier_requests(engine):
    def ask(record, bot):
        return timeless(engine("analyse", record=record, bot=bot, seed=9))

    questions = [(VIEW, BOT), (CORNER, BOT), (CORNER, "random"), (ENDGAME, "random")]
    first = [ask(*question) for question in questions]
    assert "error" in engine.ask("analyse", record=VIEW, bot="nobody")
    for question, reply in reversed(list(zip(questions, first, strict=True))):
        assert ask(*question) == ask(*question) == reply


@pytest.mark.parametrize("sent", [1, -5, 2**63 - 1, 0.1 + 0.2, "ход 1", None, [1, {"a": 2}]])
def test_a_reply_repeats_the_id(engine, sent):
    assert engine("moves", id=sent, record=CORNER)["id"] == sent
    assert engine.ask("moves", id=sent)["id"] == sent


def test_a_request_never_starts_a_program(engine, tmp_path):
    mark = tmp_path / "started"
    reply = engine.ask("analyse", record=CORNER, bot=f"exec:touch {shlex.quote(str(mark))}")
    assert "command line" in reply["error"]
    assert not mark.exists()


def test_lang_holds_for_one_request(engine):
    russian = engine.ask("play", record=CORNER, move="4", lang="ru")["error"]
    assert not russian.isascii()
    assert engine.ask("play", record=CORNER, move="4")["error"].isascii()


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("dance", {}, 'unknown request "dance"'),
        (None, {}, 'needs "do"'),
        (3, {}, '"do" must be a string'),
        ("moves", {}, 'needs "record"'),
        ("moves", {"record": ["game: nim"]}, '"record" must be a string'),
        ("moves", {"record": CORNER + "\0, 4"}, "NUL"),
        ("moves", {"record": CORNER + ", 4"}, "line 1, move 3"),
        ("moves", {"record": CORNER, "seeed": 1}, '"seeed"'),
        ("moves", {"record": CORNER, "lang": "fr"}, '"lang"'),
        ("view", {"record": CORNER}, 'needs "seat"'),
        ("view", {"record": CORNER, "seat": 0}, "from 1 to 2"),
        ("state", {"record": CORNER, "seat": 3}, "from 1 to 2"),
        ("state", {"record": CORNER, "seat": True}, '"seat"'),
        ("new", {"game": "durak", "seed": -1}, '"seed"'),
        ("new", {"game": "durak", "seed": 1.5}, '"seed"'),
        ("new", {"game": "durak", "seed": 2**64}, '"seed"'),
        ("new", {"game": "chess"}, '"chess"'),
        ("play", {"record": CORNER}, 'needs "move"'),
        ("play", {"record": VIEW, "move": "AS"}, "AS"),
        ("analyse", {"record": CORNER, "legal": "1"}, '"legal"'),
        ("analyse", {"record": CORNER, "legal": [1]}, "strings"),
        ("analyse", {"record": CORNER, "legal": ["4"]}, '"legal"'),
        ("analyse", {"record": CORNER, "legal": []}, "no move"),
        ("analyse", {"record": CORNER, "legal": ["1"] * 5000}, "at most"),
        ("solve", {"record": CORNER, "ms": 0}, '"ms"'),
        ("solve", {"record": VIEW}, "more than one way"),
    ],
)
def test_a_bad_request_names_its_cause(engine, do, fields, cause):
    reply = engine.ask(do, id=7, **fields)
    assert reply.keys() == {"id", "error"}
    assert reply["id"] == 7
    assert cause in reply["error"]
    assert engine("moves", record=CORNER)["turn"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        pytest.param(b"moves", "bad JSON", id="words"),
        pytest.param(b'{"do":"moves"', "bad JSON", id="cut short"),
        pytest.param(b"{} {}", "bad JSON", id="two"),
        pytest.param(b'{"do":"new","do":"moves"}', "duplicate", id="key twice"),
        pytest.param(b'{"do":"\xff\xfe"}', "bad JSON", id="not UTF-8"),
        pytest.param(b"\0\0", "bad JSON", id="NUL"),
        pytest.param(b'{"seed":1e999}', "bad JSON", id="overflow"),
        pytest.param(b"[1]", "object", id="array"),
        pytest.param(b"7", "object", id="number"),
        pytest.param(b"[" * 100_000, "depth", id="deep"),
        pytest.param(b" " * 2**22 + b"{}", "too long", id="long"),
    ],
)
def test_the_engine_survives_a_bad_line(engine, line, cause):
    reply = engine.send(line)
    assert reply["id"] is None
    assert cause in reply["error"]
    assert engine("moves", record=CORNER)["turn"] == 1


def test_lines_as_windows_saves_them(kibitz):
    first, last = (json.dumps({"id": n, "do": "moves", "record": CORNER}) for n in (1, 2))
    replies = kibitz("engine", stdin=f"\ufeff{first}\r\n\r\n \n\n{last}").splitlines()
    assert [(reply["id"], reply["turn"]) for reply in map(json.loads, replies)] == [(1, 1), (2, 1)]


def test_ignored_cards_are_mentioned_once(kibitz):
    line = json.dumps({"do": "analyse", "record": TWINS[0], "bot": "random"})
    assert kibitz.run("engine", stdin=f"{line}\n" * 3).stderr.count("ignoring") == 1
