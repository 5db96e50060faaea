"""`games` and `state` tell an app all that it needs, so that it need know no rules."""

import pytest

BOUT = "game: durak:transfer=on; trump: H; hand1: 6S 6D 9C; hand2: 6C 7S 8H KD; moves: 6S 6D"
DEAL = "game: doudizhu; seed: 7; moves: bid 1, pass, pass"


def brief(moves, *keys):
    return [tuple(move.get(key) for key in keys) for move in moves]


# The house rules that make sense only beside another.
NEEDS = {("durak", "teams"): "players=4", ("durak", "show"): "transfer=on"}


def test_every_value_of_every_house_rule_deals_a_game(engine):
    games = engine("games")["games"]
    assert len(games) == 6
    for game in games:
        name, options = game["name"], game["options"]
        usual = ",".join(f"{rule['name']}={rule['default']}" for rule in options if rule["default"])
        state = engine("state", record=engine("new", game=f"{name}:{usual}")["record"])
        assert (state["game"], state["seats"]) == (name, game["seats"])
        assert game["cards"] == ("hand" in state) == ("open" in [rule["name"] for rule in options])
        for rule in options:
            named = [value["name"] for value in rule.get("values", [])]
            for value in named or [rule["min"], rule["max"]]:
                needed = NEEDS.get((name, rule["name"]), "")
                engine("new", game=f"{name}:{rule['name']}={value},{needed}")


def test_the_levels_are_bots_and_labels_are_translated(engine):
    reply = engine("games", lang="zh")
    assert (reply["games"][1]["label"], reply["levels"][0]["label"]) == ("斗地主", "新手")
    for level in reply["levels"]:
        assert engine("analyse", record="game: nim:heaps=1", bot=level["name"])["best"] == "1-1"


def test_a_choice_names_its_cards_and_its_target(engine):
    state = engine("state", record=BOUT, seat=2)
    assert [choice["move"] for choice in state["choices"]] == state["moves"]
    assert sorted(brief(state["choices"], "move", "kind", "cards", "target")) == [
        ("6D/8H", "cover", ["8H"], "6D"),
        ("6D/KD", "cover", ["KD"], "6D"),
        ("6S/7S", "cover", ["7S"], "6S"),
        ("6S/8H", "cover", ["8H"], "6S"),
        ("take", "take", [], None),
    ]
    assert engine("state", record=BOUT, seat=1)["choices"] == []


def test_history_has_seats_and_words_for_people(engine):
    record = "game: doudizhu; hand1: 333TK; hand2: 45; hand3: 67; moves: 333T, pass"
    state = engine("state", record=record, lang="zh")
    assert brief(state["history"], "seat", "move", "text", "kind", "label", "cards") == [
        (1, "333T", "3 3 3 10", "trio with a solo", "三带一", ["3", "3", "3", "T"]),
        (2, "pass", "不出", "pass", "不出", []),
    ]
    recent = engine("state", record=record, lang="zh", recent=1)
    assert (recent["ply"], recent["history"]) == (2, state["history"][1:])


def test_a_secret_move_shows_only_when_open(engine):
    record = "game: rps; moves: rock, paper"
    for fields, first in [({"seat": 1}, "rock"), ({"seat": 2}, "?"), ({"open": True}, "rock")]:
        assert engine("state", record=record, **fields)["history"][0]["move"] == first


def test_ply_gives_an_earlier_position(engine):
    earlier = engine("state", record=DEAL.removesuffix(", pass, pass"), seat=1)
    assert engine("state", record=DEAL, seat=1, ply=1) == earlier


def test_open_shows_the_hands_that_the_record_holds(engine):
    hands = [engine("state", record=DEAL, seat=seat)["hand"] for seat in (1, 2, 3)]
    assert engine("state", record=DEAL, open=True)["hands"] == hands
    assert "hands" not in engine("state", record=DEAL, seat=1)
    view = engine("view", record=DEAL, seat=2)["record"]
    assert engine("state", record=view, open=True)["hands"] == [None, hands[1], None]


@pytest.mark.parametrize(
    ("record", "cells"),
    [
        ("tictactoe; moves: 2, 0, 4, 1, 6", [2, 4, 6]),
        ("tictactoe; moves: 2, 0, 3, 1, 4", []),
        ("connect4; moves: 7, 1, 7, 1, 7, 1, 7", [20, 27, 34, 41]),
    ],
)
def test_a_board_names_the_winning_line(engine, record, cells):
    assert engine("state", record=f"game: {record}")["winning"] == cells


@pytest.mark.parametrize(("field", "value"), [("ply", 4), ("open", "yes"), ("recent", -1)])
def test_a_wrong_field_is_named(engine, field, value):
    assert f'"{field}"' in engine.ask("state", record=DEAL, **{field: value})["error"]
