"""analyse, solve, review, arena and Game."""

import copy
import dataclasses
import os
import pickle
import shutil
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import kibitz
from kibitz import Game, InputError, analyse, arena, review, solve

DEAL = "game: durak; seed: 7"
FOREVER = "ms=86400000,threads=1,memory=16"
NETS = Path(__file__).resolve().parents[3] / "nets"


def first_move(view, moves):
    return moves[0]


def played_out(spec):
    game = Game(spec, seed=1)
    while game.turn:
        game.play(game.moves[0])
    return game


def test_analyse_finds_the_win_and_keeps_to_legal():
    record = "game: tictactoe; moves: 0, 3, 1, 4"
    advice = analyse(record, "minimax")
    assert (advice.best, advice.turn, advice.moves[0].win) == ("2", 1, 1)
    assert analyse(record, "minimax", legal=("5", "8")).best == "5"


def test_analyse_gives_points_and_the_counter():
    record = "game: doudizhu:spring=off; hand1: 3BR; hand2: ?1; hand3: ?1; landlord: 1"
    advice = analyse(record, "expert:iterations=20", counter=True)
    assert (advice.best, advice.moves[0].points, advice.tradeoff) == ("BR", 4, None)
    assert advice.counter["plan"]["groups"] == ["3", "BR"]
    assert analyse(record, "rules").counter is None


def test_a_seed_repeats_a_search_and_none_varies_it():
    def moves(seed):
        return analyse(DEAL, "ismcts:iterations=200", seed=seed).moves

    assert moves(2**64 - 1) == moves(np.uint64(2**64 - 1)) != moves(5)
    assert moves(None) != moves(None)


def test_a_net_that_is_replaced_is_read_again(tmp_path):
    def moves(net, path):
        os.replace(shutil.copy(NETS / f"{net}.safetensors", tmp_path / "new"), path)
        return analyse(DEAL, f"net:file={path}", seed=1).moves

    wanted = moves("durak-two", tmp_path / "other")
    assert moves("durak", tmp_path / "net") != wanted
    assert moves("durak-two", tmp_path / "net") == wanted


def test_solve_and_review():
    solution = solve("game: nim:heaps=1-2", memory=np.int64(16))
    assert (solution.value, solution.moves[0]) == ("win", kibitz.SolvedMove("2-1", "win"))
    assert sorted(solution.line) == ["1-1", "2-1", "2-1"]
    judged = review("game: tictactoe; moves: 4, 1, 0", 2)
    assert (judged.seat, judged.turning_point, judged.summary.blunders) == (2, 2, 1)
    assert (judged.moves[0].move, judged.moves[0].mark) == ("1", "blunder")
    assert (judged.moves[0].why[0].certain, judged.moves[0].shown.line[0]) == (True, "1")
    assert (judged.summary.kinds[0].count, judged.summary.luck) == (1, None)


def test_a_review_has_the_earlier_parts_of_a_followed_game():
    judged = review("game: tictactoe; moves: 4\n# earlier: game: tictactoe; moves: 4, 1", 2)
    (part,) = judged.earlier
    assert (judged.moves, part.moves[0].mark, part.summary.blunders) == ([], "blunder", 1)


def test_a_seat_acts_out_of_turn():
    game = Game.from_record(
        "game: durak:order=free; trump: H; hand1: 6S 6D; hand2: 7C 8C; turn: 1; moves: 6S"
    )
    assert (game.turn, game.actors, game.moves_for(1)) == (2, [1, 2], ["@1 6D"])
    advice = analyse(game, "rules", seat=1)
    assert (advice.seat, advice.turn, advice.best) == (1, 2, "@1 6D")
    game.play("6D", seat=1)
    assert analyse(game, "rules", seat=1).best == "wait"
    game.play("take")
    assert Game("durak:lead=against", after=game).turn == 1


def test_a_game_is_stepped_copied_and_restored():
    game = Game("tictactoe")
    game.play("4")
    branch = copy.copy(game)
    with pytest.raises(InputError):
        game.play("4")
    assert (game.turn, len(game.moves), game.scores, game.points) == (2, 8, None, None)
    for move in "1028":
        game.play(move)
    assert (game.turn, game.moves, game.scores, game.points) == (None, [], [1, 0], [1, -1])
    assert pickle.loads(pickle.dumps(branch)).turn == Game.from_record(branch.record).turn == 2


def test_a_view_hides_the_other_hand():
    game = Game("doudizhu", seed=7)
    view = game.view(2)
    assert view.turn == 1
    assert view.state(2) == game.state(2)
    with pytest.raises(InputError):
        view.state(1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: analyse("game: chess"), "chess"),
        (lambda: analyse(DEAL, "wizard"), "wizard"),
        (lambda: analyse(DEAL, "exec:true"), "command line"),
        (lambda: analyse(DEAL, "net:file=missing"), "missing"),
        (lambda: analyse(DEAL + "\0"), "NUL"),
        (lambda: analyse(DEAL + "\ud800"), "cannot be read"),
        (lambda: analyse(DEAL, seed=-1), "seed"),
        (lambda: analyse("game: durak; hand1: 6Z", lang="ru"), "[а-я]"),
        (lambda: solve(Game("durak").view(1)), "every card"),
        (lambda: solve(DEAL, ms=0), "ms"),
        (lambda: review(DEAL, 3), "seat"),
        (lambda: Game("durak:players=7"), "players"),
        (lambda: Game.from_record("game: nim; moves: 9-9"), "move 1"),
        (lambda: arena("durak", "rules", "wizard"), "wizard"),
        (lambda: arena("durak", first_move, "exec:python"), "pass a function"),
        (lambda: arena("durak", "rules", "uct"), "open=on"),
        (lambda: arena("durak", "rules", "rules", deals=0), "deals"),
        (lambda: arena("durak", "rules", "rules", threads=0), "threads"),
        (lambda: arena("nim", "random", lambda view, moves: "9-9"), 'returned "9-9"'),
    ],
)
def test_wrong_input_raises(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: analyse(Path("game.txt")),
        lambda: analyse(DEAL, legal="6S"),
        lambda: arena("nim", "random", None),
        lambda: arena("nim", "random", lambda view, moves: 0),
    ],
)
def test_a_wrong_type_raises(call):
    with pytest.raises(TypeError):
        call()


@pytest.mark.parametrize("threads", [None, 3])
def test_a_function_scores_as_the_bot_that_it_copies(threads):
    def lowest(view, moves):
        assert threading.current_thread() is threading.main_thread()
        return analyse(view, "lowest", legal=moves).best

    ours = arena("durak", lowest, "rules", deals=6, seed=2**63, threads=threads)
    built_in = arena("durak", "lowest", "rules", deals=6, seed=2**63)
    assert (ours.deals, ours.games, ours.seed) == (6, 12, 2**63)
    assert dataclasses.replace(ours, ms_per_move=built_in.ms_per_move) == built_in
    assert None not in vars(ours).values()


def test_a_function_is_given_only_its_view():
    views = []

    def watcher(view, moves):
        views.append(view)
        assert moves == view.moves
        return moves[0]

    assert arena("doudizhu", watcher, first_move, deals=1).bots == ["watcher", "first_move"]
    assert {view.turn for view in views} == {1, 2, 3}
    for view in views:
        assert view.record == view.view(view.turn).record
        assert "?" in view.record


@pytest.mark.parametrize("raised", [ZeroDivisionError("own"), SystemExit(3)])
def test_what_a_function_raises_reaches_the_caller(raised):
    calls = []

    def failing(view, moves):
        calls.append(view)
        raise raised

    with pytest.raises(type(raised)) as caught:
        arena("durak", failing, "random", deals=1000, threads=3)
    assert caught.value is raised
    assert len(calls) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: analyse(DEAL, f"ismcts:{FOREVER}"),
        lambda: solve("game: durak:cards=52; seed: 1", memory=16),
        lambda: review(played_out("durak:cards=52"), 1, ms=3_600_000),
        lambda: arena("durak", "random", "random", deals=10**8),
        lambda: arena("durak", first_move, f"ismcts:{FOREVER}", threads=2),
    ],
    ids=["analyse", "solve", "review", "arena", "arena with a function"],
)
def test_ctrl_c_ends_a_long_call(call):
    """The thread that sends it runs during the search, which shows that the GIL is free."""
    threads = threading.active_count()

    def interrupt():
        while threading.active_count() < threads + 2:  # this one and the search's
            time.sleep(0.01)
        start = time.process_time()
        while time.process_time() - start < 0.1:
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    sender = threading.Thread(target=interrupt, daemon=True)
    sender.start()
    with pytest.raises(KeyboardInterrupt):
        call()
    sender.join()
    assert threading.active_count() == threads


def test_threads_get_the_answers_that_one_does():
    def work(seed):
        record = Game("doudizhu:bidding=off", seed=seed)
        advice = analyse(record, ("net", "ismcts:iterations=100")[seed % 2], seed=seed)
        return advice.moves, arena("nim", first_move, "random", deals=2, seed=seed).score

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(24))) == [work(seed) for seed in range(24)]
