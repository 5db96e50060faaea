"""`kibitz play`, from a pipe and on a pseudo-terminal."""

import contextlib
import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

import pytest

ENDGAME = "game: durak; trump: H; hand1: 6S 9D; hand2: 7S 8D"
DEFENCE = "game: durak; trump: H; hand1: 9S 6D; hand2: 7S 10S; moves: 9S"
ONE_MOVE = "game: nim:heaps=1"
COLOUR = re.compile(r"\x1b\[[0-9;]*[1-9]m")


def play(kibitz, lines, *args, bot="rules", **options):
    stdin = "".join(line + "\n" for line in lines)
    return kibitz("play", *args, "--bot", bot, stdin=stdin, **options)


def moves_in(path):
    lines = [line[6:] for line in path.read_text().splitlines() if line.startswith("moves:")]
    return [move.strip() for line in lines for move in line.split(",")]


class Terminal:
    """The program on a pseudo-terminal."""

    def __init__(self, kibitz, command, env):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 100, 0, 0))
        self.unread = b""
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=kibitz.folder,
            env={**kibitz.env, "TERM": "xterm", "NO_COLOR": "", **env},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def until(self, *texts):
        """The output up to and including the first of the texts to appear."""
        pattern = b"|".join(re.escape(text.encode()) for text in texts)
        while not (found := re.search(pattern, self.unread)):
            assert select.select([self.master], [], [], 30)[0], self.unread.decode()
            self.unread += os.read(self.master, 4096)
        seen, self.unread = self.unread[: found.end()], self.unread[found.end() :]
        return seen.decode()

    def type(self, keys):
        os.write(self.master, keys.encode())

    def edit(self, keys):
        """Types once the line editor has the terminal, which is just after it shows its prompt."""
        deadline = time.monotonic() + 30
        while termios.tcgetattr(self.master)[3] & termios.ICANON:
            assert time.monotonic() < deadline
            time.sleep(0.005)
        self.type(keys)


@pytest.fixture
def terminal(kibitz):
    opened = []

    def start(*args, program=None, **env):
        opened.append(Terminal(kibitz, program or [kibitz.path, "play", *args], env))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        with contextlib.suppress(OSError):
            os.close(each.master)


@pytest.mark.parametrize(
    ("lang", "ask", "again"),
    [("en", "Your move> ", "(yes/no)"), ("ru", "Ваш ход> ", "(да/нет)"), ("zh", "你> ", "是/否")],
)
@pytest.mark.parametrize("game", ["durak:players=3,transfer=on", "doudizhu"])
def test_a_whole_game_in_each_language(kibitz, engine, terminal, game, lang, ask, again):
    flags = ["--bot", "rules", "--seed", "4", "--seat", "2", "--lang", lang, "--save", "g.txt"]
    screen = terminal(game, *flags, LC_ALL="C")
    while screen.until(ask, again).endswith(ask):
        position = engine("moves", record=(kibitz.folder / "g.txt").read_text())
        assert position["turn"] == 2 and position["moves"] != ["done"]
        screen.type(position["moves"][0] + "\n")
    assert any(kibitz.json("moves", "g.txt")["scores"])


@pytest.mark.parametrize(
    ("lang", "keys", "listed"), [("ru", "бе\t", "10♠"), ("en", "1\t", "take"), ("en", "T\t", "10♠")]
)
def test_tab_lists_and_completes_moves(kibitz, terminal, lang, keys, listed):
    screen = terminal(
        "-e", DEFENCE, "--bot", "rules", "--lang", lang, "--save", "g.txt", LC_ALL="C"
    )
    screen.until("ход> ", "move> ")
    screen.edit("\t")
    screen.until(listed)
    screen.type(keys + "\nquit\n")
    screen.until("g.txt")
    assert moves_in(kibitz.folder / "g.txt")[1] == ("10S" if keys == "1\t" else "take")


def test_chinese_can_be_typed_and_erased_in_the_c_locale(kibitz, terminal):
    record = "game: doudizhu:players=2; hand1: 35; hand2: 46; moves: 3"
    screen = terminal("-e", record, "--bot", "rules", "--save", "g.txt", LC_ALL="C")
    screen.until("move> ")
    screen.edit("不好\x7f要\n退出\n")
    screen.until("Saved in")
    assert moves_in(kibitz.folder / "g.txt")[1] == "pass"


def test_colour_is_for_terminals_that_want_it(kibitz, terminal):
    assert COLOUR.search(terminal("-e", ENDGAME).until("move> "))
    assert not COLOUR.search(terminal("-e", ENDGAME, NO_COLOR="1").until("move> "))
    assert "\x1b" not in play(kibitz, ["6S"], "-e", ENDGAME)


def test_enter_plays_only_a_lone_move(terminal):
    screen = terminal("nim:heaps=2", "--bot", "rules")
    screen.until("move> ")
    screen.type("\n")
    assert "You" not in screen.until("Your move> ").removesuffix("Your move> ")
    screen = terminal("-e", ONE_MOVE)
    screen.until("move> ")
    screen.type("\n")
    screen.until("You win!")


@pytest.mark.parametrize("ending", ["\x03", "\x04", "hang up", "terminate"])
def test_leaving_abruptly_loses_nothing(kibitz, terminal, ending):
    screen = terminal("connect4", "--bot", "rules", "--save", "g.txt")
    screen.until("move> ")
    screen.type("4\n")
    screen.until("Legal moves")
    screen.until("move> ")
    if ending == "hang up":
        os.close(screen.master)
    elif ending == "terminate":
        screen.process.send_signal(signal.SIGTERM)
    else:
        screen.edit(ending)
    status = screen.process.wait(30)
    assert len(moves_in(kibitz.folder / "g.txt")) == 2
    if ending != "hang up":
        assert status == 0
        assert termios.tcgetattr(screen.master)[3] & termios.ECHO


def test_a_game_left_while_the_bot_thinks_goes_on_from_the_same_seat(kibitz, terminal):
    screen = terminal("connect4", "--bot", "uct:ms=100000,threads=1", "--save", "g.txt")
    screen.until("move> ")
    screen.type("4\n")
    screen.until("You:")
    screen.type("\x03")
    assert screen.process.wait(30) == 0
    assert moves_in(kibitz.folder / "g.txt") == ["4"]
    play(kibitz, [], "--from", "g.txt", "--save", "g.txt")
    assert len(moves_in(kibitz.folder / "g.txt")) == 2


@pytest.mark.bad_input
def test_a_wrong_move_says_why_and_asks_again(kibitz):
    lines = ["7s", "", "nonsense", "x" * 100000, " 10s\r"]
    out = play(kibitz, lines, "-e", DEFENCE, "--save", "g.txt")
    assert "7♠ does not beat 9♠" in out
    assert moves_in(kibitz.folder / "g.txt")[:2] == ["9S", "10S"]


@pytest.mark.parametrize("word", ["undo", "UNDO", "Назад", "悔棋"])
def test_undo_takes_back_the_replies_too(kibitz, word):
    out = play(kibitz, [word, "4", "1", word], "connect4", "--save", "g.txt")
    assert "no move to take back" in out
    assert len(moves_in(kibitz.folder / "g.txt")) == 2


def test_help_moves_and_quit(kibitz):
    out = play(kibitz, ["help", "moves", "quit", "6S"], "-e", ENDGAME, "--save", "g.txt")
    assert "save [FILE]" in out and "moves\n6♠, 9♦\n" in out
    assert moves_in(kibitz.folder / "g.txt") == []


def test_save_asks_before_it_replaces_another_file(kibitz):
    for name in ("connect4.txt", "notes"):
        (kibitz.folder / name).write_text("mine")
    lines = ["save", "save notes", "no", "save no/where", "save ~/My Game", "4", "save"]
    out = play(kibitz, lines, "connect4", env={"HOME": str(kibitz.folder)})
    assert "cannot write no/where" in out
    assert [(kibitz.folder / name).read_text() for name in ("connect4.txt", "notes")] == [
        "mine"
    ] * 2
    assert moves_in(kibitz.folder / "connect4-2.txt") == []
    assert len(moves_in(kibitz.folder / "My Game")) == 2


def test_a_rematch_keeps_the_score_and_the_finished_game(kibitz):
    (kibitz.folder / "g-2.txt").write_text("mine")
    out = play(kibitz, ["1-1", "yes", "1-1", "да", "quit"], "nim:heaps=1", "--save", "g.txt")
    assert "Score after game 2 — You: 2, Bot: 0" in out
    assert (kibitz.folder / "g-2.txt").read_text() == "mine"
    saved = [moves_in(kibitz.folder / name) for name in ("g.txt", "g-3.txt", "g-4.txt")]
    assert saved == [["1-1"], ["1-1"], []]


def test_a_thrown_in_deal_is_dealt_again(kibitz):
    out = play(kibitz, ["pass"], "-e", "game: doudizhu; seed: 1; moves: pass, pass")
    assert "dealt again" in out and "You lose" not in out


def test_a_seed_gives_the_deal_of_the_record(kibitz):
    play(kibitz, [], "doudizhu", "--seed", 7, "--save", "g.txt")
    expected = kibitz("view", "-e", "game: doudizhu; seed: 7", "--seat", 2)
    assert kibitz("view", "g.txt", "--seat", 2) == expected


def test_a_secret_move_is_shown_only_at_the_end(kibitz):
    before, after = play(kibitz, ["rock"], "-e", "game: rps; moves: paper").split("Your move>")
    assert "Bot: paper" not in before
    assert "Bot: paper" in after and "You lose." in after


@pytest.mark.parametrize(
    ("record", "move", "left"),
    [
        ("game: durak; trump: H; hand1: AH; hand2: 7S 8D; turn: 1", "AH", "7♠"),
        ("game: doudizhu; hand1: 2; hand2: 34; hand3: 9K; landlord: 1", "2", "9 K"),
    ],
)
def test_every_hand_is_shown_after_the_game(kibitz, record, move, left):
    before, after = play(kibitz, [move], "-e", record).split("Your move>")
    assert "▒ ▒  [2]" in before
    table = after.split("You win!")[0]
    assert left in table and "▒" not in table


def test_tab_and_arrows_work_after_ctrl_z_and_fg(kibitz, terminal):
    screen = terminal(program=["sh", "-i"], PS1="shell> ", ENV="")
    screen.until("shell> ")
    screen.type(f"'{kibitz.path}' play -e '{DEFENCE}' --bot rules --save g.txt\n")
    screen.until("move> ")
    screen.edit("moves\n")
    for _ in range(2):
        screen.until("move> ")
        screen.edit("\x1a")
        screen.until("shell> ")
        assert termios.tcgetattr(screen.master)[3] & termios.ICANON
        screen.type("fg\n")
    screen.until("move> ")
    screen.edit("\x1b[A\n")
    screen.until("10♠, take")
    screen.until("move> ")
    screen.edit("ta\t\nquit\n")
    screen.until("Saved in")
    assert moves_in(kibitz.folder / "g.txt")[1] == "take"


def test_unseen_cards_are_dealt_out(kibitz):
    view = kibitz("view", "-e", "game: durak; seed: 7", "--seat", 1)
    done = kibitz.run("play", "-e", view, "--bot", "rules", "--save", "g.txt")
    assert "dealt at random" in done.stderr
    assert "?" not in (kibitz.folder / "g.txt").read_text()
    assert kibitz("view", "g.txt", "--seat", 1).startswith(view)


def test_a_puzzle_is_defended_perfectly(kibitz):
    puzzle = "game: doudizhu:players=2; hand1: KK5543; hand2: 225543"
    lines = ["3", *["KK", "55", "K", "5", "4", "pass"] * 8]
    assert "You lose." in kibitz("play", "-e", puzzle, stdin="\n".join(lines))


@pytest.mark.parametrize("answer", ["4", "Connect4", "connect4:open=on"])
def test_with_no_game_it_asks(kibitz, answer):
    assert "chess" in play(kibitz, ["chess", answer], "--save", "g.txt")
    assert "game: connect4" in (kibitz.folder / "g.txt").read_text()


def test_the_language_comes_from_the_environment(kibitz):
    assert "Ваш ход>" in play(kibitz, [], "nim", env={"LC_ALL": "ru_RU.UTF-8"})


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["chess"], "chess"),
        (["durak", "--seat", 3], "1 to 2"),
        (["durak", "--bot", "nobody"], "nobody"),
        (["durak", "--save", "no/where"], "no/where"),
        (["durak", "-e", ENDGAME], "only one"),
        (["--from", "missing.txt"], "missing.txt"),
        (["-e", "game: rps; moves: ?"], "?"),
    ],
)
@pytest.mark.bad_input
def test_wrong_commands_are_refused_before_the_game(kibitz, args, cause):
    assert cause in kibitz.refused("play", *args)
