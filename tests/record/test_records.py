"""Records as files: saved ones, ones saved in other ways, and wrong ones."""

import unicodedata

import pytest

from conftest import ROOT

pytestmark = pytest.mark.bad_input

SAMPLES = ROOT / "tests" / "samples" / "records"
# Whose turn it is in each saved game, and the legal moves.
SAVED = {
    "durak": (2, ["JS", "QH", "take"]),
    "durak-view": (1, ["10D", "done"]),
    "durak-four": (3, ["QH", "done"]),
    "durak-teams": (4, ["7D/9D", "7D/AD", "7D/JS", "7S/JS", "take"]),
    "doudizhu": (3, ["22", "AA", "BR", "KK", "pass"]),
    "doudizhu-wild": (3, ["AA", "KK", "pass"]),
    "doudizhu-duel": (1, ["J", "Q", "R", "T", "pass"]),
    "tictactoe": (2, ["1", "2", "3", "5", "6", "7"]),
    "connect4": (2, ["1", "2", "3", "5", "6", "7"]),
    "nim": (2, ["1-1", "3-1", "3-2"]),
    "rps": (2, ["paper", "rock", "scissors"]),
}
DURAK = "game: durak\ntrump: H\nhand1: 6S 7D\nhand2: 8S 9C\n"


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text("utf-8")


def full_width(text):
    wide = "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)
    assert unicodedata.normalize("NFKC", wide) == text
    return wide


def keys_reversed(text):
    lines = text.splitlines()
    moves = [line for line in lines if line.startswith("moves")]
    return "\n".join(moves + [line for line in reversed(lines) if line not in moves])


WAYS_TO_SAVE = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no last line end": str.rstrip,
    "empty lines": lambda text: "\n" + text.replace("\n", "\n \t\n\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "one line": lambda text: text.replace("\n", "; "),
    "title": lambda text: "Friday at the club\n\n" + text,
    "title with a colon": lambda text: "Friday at 19:30; round 2\n======\n" + text,
    "markdown fence": lambda text: "```text\n" + text + "```\n",
    "tab after each key": lambda text: text.replace(": ", "\t"),
    "= after each key": lambda text: text.replace(": ", " = "),
    "wrapped moves": lambda text: text.replace(", ", ",\r\n  "),
    "comments": lambda text: "# ходы; moves: 1\n" + text.replace("\n", " # note; turn: 9\n"),
    "stray spaces": lambda text: text.replace(":", " :\t", 1).replace(",", " , "),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "full width": full_width,
    "keys in another order": keys_reversed,
}


def test_every_sample_is_listed():
    assert sorted(path.stem for path in SAMPLES.iterdir()) == sorted(SAVED)


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_record_of_version_1_opens(kibitz, name):
    assert sample(name).startswith("kibitz: 1\n")
    reply = kibitz.json("moves", SAMPLES / f"{name}.txt")
    assert (reply["turn"], sorted(reply["moves"])) == SAVED[name]


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("name", SAVED)
def test_a_record_saved_in_another_way_reads_alike(kibitz, tmp_path, name, way):
    (tmp_path / "game.txt").write_bytes(WAYS_TO_SAVE[way](sample(name)).encode())
    clean = kibitz("view", SAMPLES / f"{name}.txt", "--seat", 1)
    assert kibitz("view", "game.txt", "--seat", 1) == clean


@pytest.mark.parametrize(
    ("record", "line", "cause"),
    [
        (DURAK + "colour: red", 5, 'unknown key "colour"'),
        (DURAK + "landlord: 1", 5, 'unknown key "landlord"'),
        (DURAK + "hand1: AS", 5, "hand1 is given twice"),
        (DURAK + "hand3: AS", 5, "hand3"),
        (DURAK + "turn: 3", 5, "turn"),
        (DURAK + "deck: 6S AH", 5, "6S"),
        (DURAK + "deck: ?40 AH", 5, "more cards than the pack"),
        (DURAK + "deck: 2S AH", 5, "2S"),
        (DURAK + "deck: TS AH", 5, "10"),
        (DURAK + "moves: 6S\nmoves: 9C", 6, "9C does not beat 6S"),
        (DURAK + "moves: AS", 5, "AS"),
        (DURAK + "seed: x", 5, "whole number"),
        ("kibitz: 2\n" + DURAK, 1, "version"),
        ("\n\ngame: poker", 3, 'unknown game "poker"'),
        ("game: durak:players=7\nseed: 1", 1, "players"),
        ("game: durak:players=5,cards=24\nseed: 1", 1, "24"),
        ("game: doudizhu:players=2\nhand1: 3334\nhand2: 335", 3, "3"),
        ("game: doudizhu:players=2\nhand1: 3R\nhand2: 4R", 3, "R"),
        ("game: doudizhu\nseed: 1\nmoves: bid 2, bid 1", 3, "move 2"),
        ("game: tictactoe\r\n\r\nmoves: 4, 4", 3, "move 2"),
        ("game: tictactoe\nmoves: 0, 3, 1, 4, 2, 5", 2, "over"),
        ("game: connect4\nmoves: 1, 1, 1, 1, 1, 1, 1", 2, "full"),
    ],
)
def test_a_wrong_record_is_refused_by_line_and_cause(kibitz, record, line, cause):
    message = kibitz.refused("moves", "-", stdin=record)
    place = f"kibitz: line {line}"
    assert message.startswith(place)
    assert cause in message.removeprefix(place)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "game:", id="empty"),
        pytest.param(DURAK.encode("utf-16"), "UTF-16", id="utf-16"),
        pytest.param(DURAK.encode() + b"\0moves: 6S", "NUL", id="nul"),
        pytest.param("game: durak\ntrump: ч".encode("cp1251"), "UTF-8", id="cp1251"),
        pytest.param(DURAK.encode() + b"#" * 2**20, "too long", id="long"),
    ],
)
def test_a_file_that_is_no_record_is_refused(kibitz, tmp_path, content, cause):
    (tmp_path / "game.txt").write_bytes(content)
    assert cause in kibitz.refused("moves", "game.txt")


def test_a_message_keeps_users_escapes_off_the_terminal(kibitz):
    assert "\x1b" not in kibitz.refused("moves", "-e", "game: \x1b[2Jdurak")


@pytest.mark.parametrize(("lang", "word"), [("en", "line"), ("ru", "строка"), ("zh", "行")])
def test_a_wrong_record_is_explained_in_the_users_language(kibitz, lang, word):
    wrong = ["moves", "-e", "game: tictactoe; moves: 4, 4"]
    assert word in kibitz.refused(*wrong, "--lang", lang)
    assert word in kibitz.refused(*wrong, env={"LC_ALL": f"{lang}_XX.UTF-8"})
