"""With a `suit_key`, Dou Dizhu's cards get suits that stay with them and tell no secret."""

import re
from collections import Counter

import pytest

GAMES = [
    "game: doudizhu; seed: 1",
    "game: doudizhu:bidding=off; seed: 2",
    "game: doudizhu:wild=on,show=on; seed: 3; moves: bid 3, show",
    "game: doudizhu:duel=on; seed: 4",
    "game: doudizhu:open=on; seed: 5",
    "game: doudizhu; hand1: 3345; hand2: 3466; hand3: 457; played3: 3, 4; table: 4; kitty: 345",
]


def stacks(text):
    """By rank, its suits in order."""
    found = {}
    for rank, suit in re.findall("(.)(.)", text):
        found[rank] = found.get(rank, "") + suit
    return found


def check_state(state, truth):
    """It has suits for just the cards that it names, and they are those of `truth`, by seat."""
    for i, text in enumerate(state["suits"]["seats"]):
        whole = state["hand"] if state["seat"] == i + 1 else None
        named = state["played"][i] + (whole or state["known"][i])
        if state["turn"]:
            assert Counter(text[::2]) == Counter(card for card in named if card not in "BR")
        # Until there is a landlord, the kitty is not on top of his stacks.
        fits = str.startswith if state["landlord"] else str.endswith
        assert all(fits(truth[i][rank], suits) for rank, suits in stacks(text).items())
    kitty = state["suits"]["kitty"]
    assert list(kitty[::2]) == [card for card in state["kitty"] if card not in "BR"]
    if state["landlord"]:
        taken = truth[state["landlord"] - 1]
        assert all(taken[rank].startswith(suits) for rank, suits in stacks(kitty).items())


def played_out(engine, record):
    while moves := engine("moves", record=record)["moves"]:
        move = moves[0 if "pass" in moves else len(record) % len(moves)]
        record = engine("play", record=record, move=move)["record"]
    return record


def ending(engine, record):
    """The number of moves, and each seat's stacks, among which no card comes twice."""
    state = engine("state", record=record, suit_key="k")
    cards = re.findall("..", "".join(state["suits"]["seats"]))
    assert len(set(cards)) == len(cards)
    assert {suit for _, suit in cards} == set("SHDC")
    return state["ply"], [stacks(text) for text in state["suits"]["seats"]]


@pytest.mark.parametrize("start", GAMES)
def test_every_viewer_sees_the_same_cards_at_every_move(engine, start):
    record = played_out(engine, start)
    plies, truth = ending(engine, record)
    for ply in range(plies + 1):
        for seat in None, *range(1, len(truth) + 1):
            state = engine("state", record=record, seat=seat, ply=ply, recent=0, suit_key="k")
            check_state(state, truth)


@pytest.mark.parametrize("start", [GAMES[0], GAMES[4]])
def test_the_kitty_joins_the_landlords_cards_and_nothing_else_changes(engine, start):
    before, after = (
        engine("state", record=f"{start}; moves: pass, bid 3", ply=ply, open=True, suit_key="k")
        for ply in (0, 2)
    )
    kitty = after["suits"]["kitty"]
    assert before["suits"]["kitty"] == (kitty if "open" in start else "")
    first, second, third = before["suits"]["seats"]
    expected = [stacks(text) for text in (first, kitty + second, third)]
    assert [stacks(text) for text in after["suits"]["seats"]] == expected


def test_unseen_cards_get_their_suits_as_they_are_played(engine):
    record = engine("view", record=played_out(engine, GAMES[1]), seat=2)["record"]
    assert "?" in record
    plies, truth = ending(engine, record)
    for ply in range(plies):
        check_state(engine("state", record=record, seat=2, ply=ply, suit_key="k"), truth)


def test_a_seeded_deal_keeps_its_suits_when_it_is_written_out(engine):
    for start in GAMES:
        written = engine("import", record=start)["record"]
        one, other = (
            engine("state", record=it, open=True, suit_key="k") for it in (start, written)
        )
        assert one["suits"] == other["suits"]


@pytest.mark.parametrize(("first", "third"), [("577", "889"), ("578", "789"), ("588", "779")])
def test_the_suits_in_sight_are_uniform_wherever_the_hidden_cards_are(engine, first, third):
    record = f"game: doudizhu; hand1: 7{first}; hand2: 347; hand3: {third}; moves: 7"
    keys = [f"{number:032x}" for number in range(600)]
    shown = [engine("state", record=record, seat=2, suit_key=key)["suits"] for key in keys]
    assert {tuple(text[::2] for text in it["seats"]) for it in shown} == {("7", "347", "")}
    sevens = Counter((it["seats"][0], it["seats"][1][4:]) for it in shown)
    ranks = Counter(it["seats"][1][:4] for it in shown)  # one rank's order tells nothing of another
    for counts, kinds in (sevens, 12), (ranks, 16):
        assert len(counts) == kinds
        mean = len(keys) / kinds
        # Chance takes chi-squared past 45 once in ten thousand times, or less.
        assert sum((count - mean) ** 2 / mean for count in counts.values()) < 45


def test_suits_come_only_when_they_are_asked_for_and_lacking(engine):
    assert "suits" not in engine("state", record=GAMES[0], seat=1)
    for game in "durak; seed: 1", "nim":
        assert "suits" not in engine("state", record=f"game: {game}", suit_key="k")
