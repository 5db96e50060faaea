"""`kibitz botzone` plays whole games before a judge."""

import contextlib
import copy
import json
import resource
import subprocess

import pytest
from judge import ODD_HANDS, ODD_LEADS, Judge, leading, spell, wanderer

from conftest import ROOT

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
BOTH_GAMES = pytest.mark.parametrize("bidding", [False, True], ids=["first", "second"])


def one_shot(kibitz, *flags):
    def move(judge, seat):
        output = kibitz("botzone", *flags, stdin=json.dumps(judge.inputs[seat]) + "\n")
        return json.loads(output.splitlines()[0])["response"]

    return move


@contextlib.contextmanager
def long_running(*command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:

        def move(judge, seat):
            own = judge.inputs[seat]
            print(json.dumps(own["requests"][-1] if own["responses"] else own), file=process.stdin)
            process.stdin.flush()
            line = process.stdout.readline()
            assert process.stdout.readline() == KEEP_RUNNING + "\n"
            return json.loads(line)["response"]

        yield move
        process.stdin.close()
        assert process.wait() == 0


@BOTH_GAMES
@pytest.mark.parametrize("seat", range(3))
def test_one_process_a_move(kibitz, bidding, seat):
    players = [wanderer(seat)] * 3
    players[seat] = one_shot(kibitz, "--bot", "net")
    assert not all(Judge(bidding, seat).play(players, lenient={0, 1, 2} - {seat}).hands)


@BOTH_GAMES
@pytest.mark.parametrize("bot", ["random", "rules"])
def test_one_process_a_game(kibitz, bidding, bot):
    for seed in range(30):
        with contextlib.ExitStack() as stack:
            command = [kibitz.path, "botzone", "--bot", bot, "--seed", str(seed)]
            players = [stack.enter_context(long_running(*command)) for _ in range(2)]
            players.insert(seed % 3, wanderer(seed))
            assert not all(Judge(bidding, seed).play(players, lenient=[seed % 3]).hands)


def test_no_lead_is_one_that_a_judge_refuses(kibitz, engine):
    """This hand has kickers that repeat a rank, and a random bot soon leads them if it may."""
    judge = Judge(False, hands=ODD_HANDS)
    judge.hands[0] |= set(judge.kitty)
    line = json.dumps({"requests": [judge.request(0)], "responses": []})
    assert {"33444555", "333377"} <= set(engine("moves", record=line)["moves"])
    leads = set()
    for seed in range(150):
        output = kibitz("botzone", "--bot", "random", "--seed", seed, "--once", stdin=line)
        leads.add(tuple(json.loads(output)["response"]))
    assert len(leads) > 50
    assert [spell(lead) for lead in leads if not judge.allows(0, lead)] == []


@pytest.mark.parametrize("lead", ODD_LEADS)
def test_moves_that_are_not_standard_are_understood(kibitz, lead):
    """To the engine 33334444 is a plane, which seat 1 could beat, but to the judge it is not."""
    for seed in range(6):
        command = [kibitz.path, "botzone", "--bot", "random", "--seed", str(seed)]
        with long_running(*command) as second, long_running(*command) as third:
            players = [leading(lead, wanderer(seed)), second, third]
            judge = Judge(False, hands=ODD_HANDS).play(players, lenient=[0])
        assert sorted(spell(judge.moves[0])) == sorted(lead)


def test_a_restarted_bot_answers_as_the_running_one(kibitz):
    flags = ["--bot", "expert:iterations=20", "--seed", "5"]
    with long_running(kibitz.path, "botzone", *flags) as running:

        def both(judge, seat):
            response = running(judge, seat)
            assert one_shot(kibitz, *flags)(judge, seat) == response
            return response

        Judge(True, 3).play([wanderer(1), both, wanderer(2)], lenient=[0, 2])


def test_the_static_program_plays_in_256_mb(tmp_path):
    subprocess.run(["make", "botzone", "DEPS=true"], cwd=ROOT, check=True, capture_output=True)
    program = ROOT / "build" / "kibitz-botzone"
    assert b"NEEDED" not in subprocess.check_output(["readelf", "--dynamic", program])

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (256_000_000, 256_000_000))

    with long_running(program, "--bot", "expert:ms=20", cwd=tmp_path, preexec_fn=limit) as bot:
        Judge(True, 1).play([bot, wanderer(1), wanderer(2)], lenient=[1, 2])


@pytest.mark.bad_input
def test_wrong_input_is_refused(kibitz):
    judge = Judge(True, 1).play([wanderer(1)] * 3, lenient=range(3))
    answered = judge.inputs[0]
    asked = copy.deepcopy(answered)
    asked["responses"].pop()
    asked["responses"][1] = [min(judge.allocation[1])]
    twice = copy.deepcopy(asked)
    twice["requests"][1]["publiccard"][0] = twice["requests"][0]["own"][0]
    for line, cause in [
        (json.dumps(twice), '"own" does not fit "publiccard"'),
        ("", "no request"),
        ("hello", "bad JSON"),
        (json.dumps(answered), '"responses" fewer'),
        (json.dumps(judge.match), '"responses" fewer'),
        (json.dumps(asked), 'entry 2 of "responses": the bot does not hold'),
        ('{"requests": [{"x": 1, "y": 2}], "responses": []}', "Dou Dizhu"),
        (" " * (1 << 21), "at most"),
    ]:
        assert cause in kibitz.refused("botzone", stdin=line)
