"""Other programs' logs are read wherever a record is."""

import copy
import json

import pytest
from judge import ODD_HANDS, ODD_LEADS, RANKS, Judge, leading, random_game, rank, spell, wanderer

pytestmark = pytest.mark.bad_input
BOTH_GAMES = pytest.mark.parametrize("bidding", [False, True], ids=["first", "second"])


def fields(record):
    """A record's lines by key, with `moves` as a list."""
    pairs = [line.split(": ", 1) for line in record.splitlines()]
    moves = [move for key, value in pairs if key == "moves" for move in value.split(", ")]
    return {**dict(pairs), "moves": moves}


def read(engine, log):
    text = log if isinstance(log, str) else json.dumps(log)
    return fields(engine("import", record=text)["record"])


def refusal(engine, log):
    return engine.ask("import", record=log if isinstance(log, str) else json.dumps(log))["error"]


def all_moves(judge):
    return [f"bid {bid}" if bid else "pass" for bid in judge.bids] + [*map(spell, judge.moves)]


def differences(one, other):
    return {key for key in one if one[key] != other[key]}


def suited(cards):
    return [
        {52: "BJ", 53: "RJ"}.get(card) or "DHSC"[card % 4] + RANKS[rank(card)] for card in cards
    ]


def showdown(judge, as_lists=False):
    hands = [
        " ".join(suited(hand + judge.kitty * (seat == judge.landlord)))
        for seat, hand in enumerate(judge.allocation)
    ]
    roles = ["landlord" if seat == judge.landlord else "peasant" for seat in range(3)]
    moves = [suited(move) if as_lists else " ".join(suited(move)) or "pass" for move in judge.moves]
    return {
        "initHands": hands,
        "playerInfo": [{"index": seat, "role": role} for seat, role in enumerate(roles)],
        "moveHistory": [
            {"playerIdx": (judge.landlord + ply) % 3, "move": move, "info": {"chance": 0.25}}
            for ply, move in enumerate(moves)
        ],
    }


@BOTH_GAMES
def test_a_match_has_its_moves_and_points(engine, bidding):
    for seed in range(60):
        judge = random_game(bidding, seed)
        record = read(engine, judge.match)
        assert record["moves"] == all_moves(judge)
        assert record["hand2"] == spell(judge.allocation[1])
        assert engine("moves", record=json.dumps(judge.match))["points"] == judge.points()


@BOTH_GAMES
def test_a_bots_input_is_its_seats_view(engine, bidding):
    """Where the bot was not told every bid, its game starts after them."""
    after_the_bids = 0
    for seed in range(60):
        judge = random_game(bidding, seed)
        for seat, own in enumerate(judge.inputs):
            asked = json.dumps({**own, "responses": own["responses"][:-1]})
            record = read(engine, asked)
            skipped = len(judge.bids) * ("landlord" in record)
            after_the_bids += skipped > 0
            ply = skipped + len(record["moves"])
            assert record["moves"] == all_moves(judge)[skipped:ply]
            whole = engine("rewind", record=json.dumps(judge.match), ply=ply)["record"]
            view = engine("view", record=whole, seat=seat + 1)["record"]
            seen, told = (engine("state", record=text, seat=seat + 1) for text in (view, asked))
            assert told["turn"] == seen["turn"] == seat + 1
            assert differences(told, seen) <= ({"bids", "history", "ply"} if skipped else set())
    assert (0 < after_the_bids < 60) == bidding


@pytest.mark.parametrize("as_lists", [False, True])
def test_a_replay_has_its_moves_and_any_landlord(engine, as_lists):
    landlords = set()
    for seed in range(30):
        judge = random_game(True, seed)
        record = read(engine, showdown(judge, as_lists))
        assert record["moves"] == [*map(spell, judge.moves)]
        assert record["landlord"] == str(judge.landlord + 1)
        landlords.add(judge.landlord)
    assert len(landlords) == 3


@pytest.mark.parametrize("lead", ODD_LEADS)
def test_kickers_are_standard_unless_a_move_needs_more(engine, lead):
    players = [leading(lead, wanderer(1)), wanderer(2), wanderer(3)]
    judge = Judge(False, hands=ODD_HANDS).play(players, lenient=range(3))
    record = read(engine, judge.match)
    assert record["moves"] == all_moves(judge)
    assert "kickers=any" in record["game"]
    assert "kickers" not in read(engine, {**judge.match, "log": judge.log[:1]})["game"]


def test_initdata_may_be_text_or_in_the_first_output(engine):
    match = random_game(True, 1).match
    inside = copy.deepcopy(match)
    inside["log"][0]["output"]["initdata"] = json.dumps(match["initdata"])
    for log in [
        {**match, "initdata": json.dumps(match["initdata"])},
        {**inside, "initdata": ""},
        {**inside, "initdata": {"seed": 5}},
        {"log": inside["log"]},
    ]:
        assert read(engine, log) == read(engine, match)


def test_the_first_games_landlord_may_be_dealt_the_kitty(engine):
    judge = random_game(False, 1)
    match = copy.deepcopy(judge.match)
    match["initdata"]["allocation"][0] += judge.kitty
    assert read(engine, match) == read(engine, judge.match)


def test_what_the_judge_played_for_a_bot_counts(engine):
    judge = next(game for seed in range(20) if (game := random_game(True, seed)).bids[0] == 0)
    match = copy.deepcopy(judge.match)
    for entry in match["log"][1::2]:
        if "0" in entry:
            entry["0"] = {"verdict": "TLE", "response": 3}
    assert read(engine, match)["moves"] == all_moves(judge)


def samples():
    judge = random_game(True, 4)
    own = max(judge.inputs, key=lambda own: len(own["requests"]))
    match = {"initdata": judge.match["initdata"], "log": judge.log}
    return {"match": match, "input": own, "replay": showdown(judge)}


EACH_KIND = pytest.mark.parametrize("kind", samples())


@EACH_KIND
def test_a_file_cut_anywhere_gives_the_game_so_far(engine, kind):
    log = samples()[kind]
    text, moves, counts = json.dumps(log), read(engine, log)["moves"], []
    for length in range(1, len(text), 7):
        reply = engine.ask("import", record=text[:length])
        assert "record" in reply or (not counts and length < 450), reply
        if "record" in reply:
            so_far = fields(reply["record"])["moves"]
            assert so_far == moves[: len(so_far)]
            counts.append(len(so_far))
    assert counts == sorted(counts)
    assert counts[-1] >= len(moves) - 3


@EACH_KIND
def test_a_file_as_people_save_it(engine, kind):
    log = samples()[kind]
    text = json.dumps(log, indent=2)
    for saved in [
        "\ufeff" + text.replace("\n", "\r\n"),
        f"Round 3: our best game\n\n{text}\n\n",
        f"```json\n{text}\n```\n",
        text.upper(),
        json.dumps(json.loads(text, parse_int=float)),
        json.dumps(json.loads(text, parse_int=str)),
        json.dumps({"debug": "\0", **log}),
        json.dumps(log, sort_keys=True),
    ]:
        assert read(engine, saved) == read(engine, log)


def changed(kind, path, value):
    log = holder = copy.deepcopy(samples()[kind])
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return log


EVENT = ("log", 10, "output", "display", "event")


@pytest.mark.parametrize(
    ("kind", "path", "value", "message"),
    [
        ("match", (*EVENT, "action"), [54], 'entry 11 of "log": "action" must list'),
        ("match", (*EVENT, "action"), [8, 8], 'entry 11 of "log": "action" must list'),
        ("match", (*EVENT, "action"), [0, 4, 53], 'entry 11 of "log": 34R is not a combination'),
        ("match", (*EVENT, "player"), 7, 'entry 11 of "log": "player" must be'),
        ("match", ("log", 9), 5, 'entry 10 of "log": a player\'s entry'),
        ("match", ("log", 8), {}, 'entry 9 of "log": the judge\'s'),
        ("match", ("initdata", "publiccard"), [0, 1, 2], '"initdata": a card is dealt twice'),
        ("match", ("initdata", "allocation", 1), [1], '"allocation" has 1 cards'),
        ("input", ("requests", 2, "history"), [[]], 'entry 3 of "requests": a request of Dou'),
        ("input", ("responses", 2), "pass", 'entry 3 of "responses": "responses" must list'),
        ("replay", ("moveHistory", 3, "move"), "S1", 'entry 4 of "moveHistory": "s1" is not'),
        ("replay", ("moveHistory", 0, "move"), "pass", 'entry 1 of "moveHistory": '),
        ("replay", ("moveHistory", 3, "playerIdx"), None, 'entry 4 of "moveHistory": "playerIdx"'),
        ("replay", ("initHands", 1), "S3", 'entry 2 of "initHands": '),
        ("replay", ("playerInfo", 1), {"role": "landlord"}, 'entry 2 of "playerInfo": '),
    ],
)
def test_a_broken_entry_is_named(engine, kind, path, value, message):
    assert message in refusal(engine, changed(kind, path, value))


def test_broken_json_is_not_taken_for_a_short_log(engine):
    text = json.dumps(changed("match", EVENT, "here")).replace('"here"}', '"here"')
    assert 'entry 11 of "log": the log is not valid JSON' in refusal(engine, text)


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (
            {"log": [{"output": {"content": {"0": {"x": -1}}}}]},
            'entry 1 of "log": "initdata": this',
        ),
        ({"requests": [{"x": -1, "y": -1}], "responses": []}, 'entry 1 of "requests": a request'),
        ({"initHands": ["SJ", "HK"], "moveHistory": []}, 'no game of Dou Dizhu: "initHands"'),
        ({"name": "kibitz"}, "no Botzone log"),
        ([{"log": []}], "a list"),
        ('{"log": []}\n{"log": []}', "several logs"),
    ],
)
def test_other_games_and_other_json(engine, log, message):
    assert message in refusal(engine, log)


@EACH_KIND
def test_every_command_takes_a_log_and_leaves_it_alone(kibitz, kind):
    log = samples()[kind]
    short = {"match": {"log": log.get("log", [])[:15]}, "replay": {"moveHistory": []}}
    if kind == "input":
        short[kind] = {"requests": log["requests"][:2], "responses": log["responses"][:1]}
    file = kibitz.folder / "game.json"
    file.write_text(text := json.dumps(log | short[kind]))
    (kibitz.folder / "game.txt").write_text(kibitz("import", file))
    seat = kibitz.json("moves", file)["turn"]
    for command, *flags in [("moves",), ("view", "--seat", seat), ("import", "--json")]:
        assert kibitz(command, file, *flags) == kibitz(command, "game.txt", *flags)
    assert kibitz.json("analyse", file, "--bot", "rules")["best"]
    kibitz("review", file, "--seat", seat, "--ms", 50)
    kibitz("follow", "--from", file, "--bot", "rules", stdin="quit\n")
    kibitz("play", "--from", file, "--bot", "rules", stdin="save game.json\nyes\nquit\n")
    assert file.read_text() == text
