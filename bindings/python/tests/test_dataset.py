"""Records as arrays."""

import json
import random
import re
import sys

import numpy as np
import pytest

from kibitz import Game, InputError, _record_files
from kibitz.dataset import read
from kibitz.env import encode, encode_hands, legal_moves
from test_env import SPECS, legal
from test_opponents import SHUTTLE
from test_package import COMMAND, run

SHORT = "game: durak; trump: H; hand1: 6S 9D; hand2: 7S; moves: 6S, 7S"
COVER = 390 + 52 * 16 + 20  # 6S with 7S


def selfplay(folder, spec, games, *flags):
    done = run(COMMAND, "selfplay", spec, "--games", str(games), "--save", folder, *flags)
    assert done.returncode == 0, done.stderr


def choices(source, **options):
    return [choice for part in read(source, **options) for choice in part.choices.tolist()]


@pytest.mark.parametrize("spec", SPECS)
def test_each_row_is_what_the_mover_saw_and_did(spec):
    game, chooser, rows = Game(spec, seed=1), random.Random(1), []
    while turn := game.turn:
        action, move = chooser.choice(list(legal_moves(game).items()))
        rows.append((turn, *encode(game.view(turn)), action, encode_hands(game)))
        game.play(move)
    (part,) = read(game, hands=True)
    assert len(part.choices) == len(rows)
    for i, (turn, observation, actions, action, hands) in enumerate(rows):
        assert (part.turns[i], legal(part, i), part.choices[i]) == (turn, actions.tolist(), action)
        assert np.array_equal(part.observations[i], observation)
        assert np.array_equal(part.hands[i], hands)
        assert (part.scores[i].tolist(), part.points[i].tolist()) == (game.scores, game.points)

    (seen,) = read(game.view(1))
    own = part.turns == 1
    assert np.array_equal(seen.observations[seen.turns == 1], part.observations[own])
    assert np.array_equal(seen.choices[seen.turns == 1], part.choices[own])
    assert {row.tobytes() for row in seen.observations} <= set(map(bytes, part.observations))


def test_selfplay_comes_in_parts_of_whole_games(tmp_path):
    selfplay(tmp_path, "durak:cards=24", 1010, "--seed", "1")
    parts = list(read(tmp_path, rows=5000))
    assert all(5000 <= len(part.choices) < 5500 for part in parts[:-1]) and len(parts) > 3
    assert [number for part in parts for number in np.unique(part.records)] == list(range(1010))
    assert {part.game for part in parts} == {"durak:cards=24"}
    assert all((part.scores.sum(axis=1) == 1).all() and part.hands is None for part in parts)
    assert all(parts[1].choices[i] in legal(parts[1], i) for i in range(5000))


def test_memory_does_not_grow_with_the_games(tmp_path):
    selfplay(tmp_path, "doudizhu:bidding=off", 500)
    script = f"""
from kibitz.dataset import read
for times in 1, 12:
    rows = sum(len(part.choices) for part in read([{str(tmp_path)!r}] * times))
    print(rows, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    _, before, rows, after = map(int, run(sys.executable, "-c", script).stdout.split())
    assert rows * 1417 > 400e6
    assert after - before < 30_000  # KiB


def test_a_move_out_of_turn_is_a_choice_of_the_seat_that_made_it():
    start = "game: durak:players=3,order=free; trump: H; hand1: 6S 9D; hand2: 7S 8S; hand3: 6C KD"
    game = Game.from_record(f"{start}; turn: 1; moves: 6S, @3 6C, take")
    (part,) = read(game)
    assert (part.turns.tolist(), part.choices.tolist()) == ([1, 3, 2], [60, 67, 3094])
    assert legal(part, 1) == [67, 3095]
    assert np.array_equal(part.observations[1, :52], encode_hands(start)[2])
    assert np.array_equal(part.observations[2], encode(f"{start}; turn: 1; moves: 6S, @3 6C")[0])
    assert np.isnan(part.scores).all() and np.isnan(part.points).all()


def test_a_move_with_no_action_is_refused_or_left_out():
    game = Game.from_record(SHUTTLE.replace("33334444", "333344449") + "; moves: 33334444, pass")
    with pytest.raises(InputError, match=r"move 1 \(33334444\) has no action.*strict=False"):
        choices(game)
    with pytest.warns(UserWarning, match="33334444"):
        assert choices(game, strict=False) == [27471]


@pytest.mark.parametrize(
    "text",
    [
        f"{SHORT}\n{SHORT}",
        f"\ufeff{SHORT}\r\n\r\n\ufeff{SHORT}\r\n",
        f"kibitz: 1; {SHORT}\n# the next\n".replace("; ", "\r").upper() * 2,
        f"My games\n{SHORT}\nkibitz = 1\n{SHORT}".replace("game:", " game\t"),
        f"```\n{SHORT}\n```\n".replace(":", "：") * 2,
    ],
)
def test_a_file_may_hold_records_as_people_save_them(tmp_path, text):
    (tmp_path / "games").write_bytes(text.encode())
    assert choices(str(tmp_path / "games")) == [60, COVER] * 2


def test_other_programs_logs_may_be_indented_or_one_to_a_line(tmp_path):
    cards = [suit + rank for rank in "3456789TJQKA2" for suit in "SHDC"] + ["BJ", "RJ"]
    log = {
        "initHands": [" ".join(hand) for hand in (cards[:20], cards[20:37], cards[37:])],
        "playerInfo": [{"index": i, "role": "peasant" if i else "landlord"} for i in range(3)],
        "moveHistory": [{"playerIdx": 0, "move": "S4"}, {"playerIdx": 1, "move": "pass"}],
    }
    (tmp_path / "a.json").write_text(json.dumps(log, indent=0))
    (tmp_path / "b.jsonl").write_text(f"{json.dumps(log)}\r\n" * 2)
    assert choices(tmp_path) == [1, 27471] * 3


def test_a_folder_is_read_in_order_with_its_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(_record_files, "NAMES_AT_ONCE", 2)
    (tmp_path / "c").mkdir()
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    for name, rank in [("e.txt", 10), ("c/2", 9), ("a", 6), ("c/1.txt", 8), ("b.KIBITZ", 7)]:
        (tmp_path / name).write_text(
            f"game: durak; trump: H; hand1: {rank}S; hand2: AS; moves: {rank}S"
        )
    assert choices(tmp_path) == [60, 75, 90, 105, 120]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Notes\n", "b: the record has no line"),
        (f"game: durak; seed: 1\n{SHORT}, 9S".encode(), "b, in the record from line 2: .*move 3"),
        (SHORT.encode("utf-16"), "b: .*save it as UTF-8"),
        (SHORT.encode("utf-16-le"), "b: .*save it as UTF-8"),
        (b"#" * 20_000_000, "b: .*longer than"),
        (b"game: doudizhu; seed: 1", "b: this is doudizhu, after durak: choose one with game="),
    ],
    ids=range(6),
)
def test_a_wrong_file_is_named(tmp_path, content, cause):
    for name, data in {"a": SHORT.encode(), "b": content, "c": SHORT.encode()}.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        choices(tmp_path)
    with pytest.warns(UserWarning, match=cause):
        assert choices(tmp_path, strict=False) == [60, COVER] * 2


def test_one_game_may_be_picked_out_but_nothing_is_not_an_answer(tmp_path):
    with pytest.raises(InputError, match="no record"):
        choices(tmp_path)
    with pytest.raises(FileNotFoundError):
        choices(tmp_path / "none")
    (tmp_path / "a").write_text(f"game: nim\n{SHORT}")
    assert choices(tmp_path, game="Durak:players=2") == [60, COVER]
    with pytest.raises(InputError, match="no record is of doudizhu; the last is of durak"):
        choices(tmp_path, game="doudizhu")
    with pytest.raises(InputError, match="only the card games"):
        choices(tmp_path)


def test_hands_are_not_made_up():
    with pytest.raises(InputError, match=re.escape("hand of seat 2 holds a ?")):
        choices(Game.from_record(SHORT.replace("7S;", "?;")), hands=True)
