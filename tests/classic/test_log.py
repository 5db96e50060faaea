"""The log that `selfplay` writes, held against the rules, and read back from a spreadsheet."""

import csv
import io

import pytest

from conftest import ROOT

SAMPLE = (ROOT / "tests" / "samples" / "log.csv").read_text()
ROWS = list(csv.reader(io.StringIO(SAMPLE)))


def winning_moves(engine, game, moves):
    """Those that would win for the player who has just moved, were it his turn again."""
    rows = engine("state", record=f"game: {game}; moves: {', '.join(moves)}", seat=1)["board"]
    mark, need = "OX"[len(moves) % 2], 3 if game == "tictactoe" else 4
    cells = {(y, x): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}

    def run(y, x, dy, dx):
        return 1 + run(y + dy, x + dx, dy, dx) if cells.get((y + dy, x + dx)) == mark else 0

    return [
        (y, x)
        for (y, x), cell in cells.items()
        if cell == "." and (game == "tictactoe" or cells.get((y + 1, x)) != ".")
        if any(
            run(y, x, dy, dx) + run(y, x, -dy, -dx) + 1 >= need
            for dy, dx in [(0, 1), (1, 0), (1, 1), (1, -1)]
        )
    ]


@pytest.mark.parametrize("game", ["tictactoe", "connect4"])
def test_each_row_is_true_of_its_game(kibitz, engine, tmp_path, game):
    assert kibitz.json("selfplay", game, "--games", 30, "--seed", 1, "--csv", "log")["games"] == 30
    rows = list(csv.DictReader(io.StringIO((tmp_path / "log").read_text())))
    assert sum(row["number"] == "0" for row in rows) == 30
    assert {row["fork"] for row in rows} == {"0", "1"}
    while rows:
        length = int(rows[0]["length"])
        played, rows = rows[:length], rows[length:]
        moves = [row["move"] for row in played]
        scores = engine("moves", record=f"game: {game}; moves: {', '.join(moves)}")["scores"]
        for number, row in enumerate(played):
            record = f"game: {game}; moves: {', '.join(moves[:number])}"
            forks = number + 1 < length and winning_moves(engine, game, moves[: number + 1])[1:]
            assert row == {
                "move": moves[number],
                "board": "".join(engine("state", record=record, seat=1)["board"]),
                "weight": {1: "0.3", 0.5: "0.2", 0: "0.1"}[scores[number % 2]],
                "number": str(number),
                "player": str(number % 2 + 1),
                "fork": str(int(bool(forks))),
                "length": str(length),
            }


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def learn(run, folder, text, *flags):
    (folder / "log").write_bytes(text if isinstance(text, bytes) else text.encode())
    return run(
        "train", "tictactoe", "--method", "log", "--csv", "log", "--out", "net", "--force", *flags
    )


def net_from(kibitz, text, *flags):
    learn(kibitz, kibitz.folder, text, "--hidden", 1, "--seed", 1, *flags)
    return (kibitz.folder / "net").read_bytes()


COMMAS = [[cell.replace("0.", "0,") for cell in row] for row in ROWS]
SPREADSHEETS = [
    "\ufeff" + saved(COMMAS, quoting=csv.QUOTE_ALL),
    saved([['My 5" log, move; board'], [], [""] * 7, *COMMAS, [""] * 7], delimiter=";"),
    "Партии\r".encode("cp1251") + saved(ROWS, delimiter="\t", lineterminator="\r").encode(),
    saved([["", "note", *row[::-1]] for row in ROWS]).swapcase().replace("...", "…"),
    SAMPLE.replace(",0.3,", ", 30% ,").replace(",1,", ",1.00,").replace("\n", "\n\n").rstrip(),
    saved(ROWS[:7]) + saved([row[::-1] for row in [ROWS[0], *ROWS[7:]]]),
]


def test_a_spreadsheet_changes_nothing(kibitz):
    net = net_from(kibitz, SAMPLE, "--forks")
    assert [net_from(kibitz, text, "--forks") == net for text in SPREADSHEETS] == [True] * 6


def test_without_forks_only_boards_and_weights_count(kibitz):
    net = net_from(kibitz, SAMPLE)
    assert net_from(kibitz, saved([*row[:3], row[4]] for row in ROWS[:1] + sorted(ROWS[1:]))) == net
    assert net_from(kibitz, SAMPLE.replace("0.3", "0.2", 1)) != net


def with_cell(column, value):
    rows = [list(row) for row in ROWS]
    rows[2][ROWS[0].index(column)] = value
    return saved(rows)


BAD_LOGS = [
    ("", 'row 1: there is no header with a column "move"'),
    (saved(ROWS[1:]), "row 1: there is no header"),
    ("Title\n" + SAMPLE.replace("weight", "w"), 'row 2: there is no header with a column "weight"'),
    (SAMPLE.replace("length", "length,move"), 'row 1: two columns are called "move"'),
    (saved(ROWS[:1]), "no row below the header"),
    (SAMPLE.replace("0.", "0,"), "row 2: it has 8 cells"),
    (with_cell("move", "9"), 'row 3: the move is "9"'),
    ("Title\r\n\r\n" + with_cell("move", "1.5"), "row 5: the move"),
    (with_cell("board", "X" * 1000), "row 3: the board"),
    (with_cell("board", "0........"), "row 3: the board"),
    (with_cell("weight", ""), "row 3: the weight"),
    (with_cell("weight", "nan"), "row 3: the weight"),
    (with_cell("weight", "03.Jan"), "row 3: the weight"),
    (with_cell("player", "0"), "row 3: the player"),
    (with_cell("length", "7"), "row 3: this move does not follow"),
    (saved(ROWS[:2] + ROWS[3:]), "row 3: this move does not follow"),
    (saved(ROWS[:-1]), f"row {len(ROWS) - 1}: the last game is cut short"),
    (saved(ROWS[:3]) + '"' + saved(ROWS[3:]), "row 4: a quote is never closed"),
    (SAMPLE.encode("utf-16"), "UTF-16"),
]


@pytest.mark.bad_input
@pytest.mark.parametrize(("text", "cause"), BAD_LOGS, ids=[cause for _, cause in BAD_LOGS])
def test_a_bad_log_is_refused_by_its_row(kibitz, tmp_path, text, cause):
    assert cause in learn(kibitz.refused, tmp_path, text, "--forks")
    assert not (tmp_path / "net").exists()
