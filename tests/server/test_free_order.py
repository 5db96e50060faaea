"""Durak in a room under free order: moves that cross, the countdown, and the bots' pace."""

import time

import pytest

from serving import catch_up, deal

# Seat 1 leads against seat 2. Seat 3 holds sixes, and seat 4 nothing that fits.
HANDS = "trump: H; hand1: 6S 6D 10C; hand2: 7S 7D 7C 8C 9C; hand3: 6C 6H QC; hand4: KC AC; turn: 1"


def table(server, rules="", people=4, hands=HANDS, **fields):
    """Players in the first seats of a room that has these hands."""
    game = f"durak:players=4,order=free{rules}"
    clients = server.friends(game, people, **{"throw_seconds": 60, "pace": 5000, **fields})
    deal(*clients)
    return server.rig(clients, f"game: {game}; {hands}")


def played(client):
    catch_up(client)
    return [
        (move["seat"], move["move"].split()[-1]) for move in client.snapshot["state"]["history"]
    ]


def test_a_move_is_not_refused_because_another_came_first(server):
    leader, defender, third, fourth = table(server)
    led = leader.move("6S")["version"]
    catch_up(third, fourth)
    assert [third.room["can"]["move"], fourth.room["can"]["move"]] == [True, False]
    assert fourth.refused("move", move="KC", version=led) == "illegal"
    third("move", move="6C", version=led)
    leader("move", move="@1 6D", version=led)
    assert third.refused("move", move="6H", version=led) == "stale"  # it has moved since
    assert fourth.refused("move", move="@3 6H", version=led) == "illegal"
    assert defender.refused("move", move="7S", version=led + 3) == "stale"
    defender("move", move="7S", version=led)
    assert [seat for seat, _ in played(fourth)] == [1, 3, 1, 2]


def test_a_late_cover_keeps_the_target_that_it_had(server):
    hands = HANDS.replace("9C", "9H")
    leader, defender, third, _ = table(server, hands=hands)
    led = leader.move("6S")["version"]
    third("move", move="6C", version=led)
    defender("move", move="9H", version=led)
    assert defender.snapshot["state"]["table"][0] == {"attack": "6S", "cover": "9H"}


def test_the_later_of_two_cards_for_the_last_place_stays_in_the_hand(server):
    leader, _, third, _ = table(server, ",limit=2")
    led = leader.move("6S")["version"]
    third("move", move="6C", version=led)
    refusal = leader.ask("move", move="6D", version=led)
    assert (refusal["code"], refusal["error"]) == ("stale", "another card came first")
    assert "6D" in leader.snapshot["state"]["hand"]


def test_a_late_done_holds_unless_a_cover_or_a_take_came_between(server):
    leader, defender, third, fourth = table(server)
    covered = defender("move", move="7S", version=leader.move("6S")["version"])["version"]
    leader("move", move="done", version=covered)
    thrown = third("move", move="6C", version=covered)["version"]
    assert fourth.refused("move", move="done", version=covered) == "stale"
    taken = defender("move", move="take", version=thrown)["version"]
    assert fourth.refused("move", move="done", version=thrown) == "stale"
    third("move", move="6H", version=taken)
    fourth("move", move="done", version=taken)
    last = leader("move", move="done", version=taken)["version"]
    third("move", move="done", version=last)
    assert third.snapshot["state"]["table"] == []
    assert defender.refused("move", move="take", version=last) == "stale"


@pytest.mark.parametrize("passing", ["transfer 6H", "show 6H"])
def test_a_card_meant_for_one_defender_does_not_go_to_the_next(server, passing):
    hands = "trump: H; hand1: 6S 10C; hand2: 6H 7D 7C; hand3: 8C 9C QC; hand4: 6C AC; turn: 1"
    leader, defender, _, fourth = table(server, ",transfer=on,show=on", hands=hands)
    led = leader.move("6S")["version"]
    passed = defender("move", move=passing, version=led)["version"]
    assert fourth.refused("move", move="6C", version=led) == "stale"
    fourth("move", move="6C", version=passed)


def test_a_version_from_before_an_undo_is_stale(server):
    (leader,) = table(server, people=1)
    dealt = leader.room["version"]
    leader("undo", version=leader.move("6S")["version"])
    led = leader.move("6S")["version"]
    for old in range(dealt, led):
        assert leader.refused("move", move="6D", version=old) == "stale"
    leader("move", move="6D", version=led)


def test_undo_passes_over_a_lone_done_that_was_said_out_of_turn(server):
    hands = "trump: H; hand1: KC AC; hand2: 6S 6D; hand3: 7S 8C 9C; hand4: QC; turn: 2"
    (person,) = table(server, people=1, hands=f"{hands}; moves: 6S, 7S")
    person.move("done")
    assert played(person)[-1] == (1, "done")
    assert not person.room["can"]["undo"]


def test_one_countdown_says_done_for_all_whatever_their_hands(server):
    leader, defender, third, fourth = table(server, throw_seconds=1)
    led = leader.move("6S")["version"]
    assert leader.room["countdown"] is None
    began = time.monotonic()
    covered = defender("move", move="7S", version=led)["version"]
    assert defender.room["seconds_left"] is None
    assert 0 < defender.room["countdown"] <= 1
    fourth.until(lambda snapshot: snapshot["room"]["version"] > covered)
    assert time.monotonic() - began >= 1
    # Seats 1 and 3 had cards that fit, and seat 4 had none.
    assert fourth.room["version"] == covered + 3
    assert played(third)[2:] == [(1, "done"), (3, "done"), (4, "done")]
    assert not any(seat["away"] for seat in third.room["seats"])
    assert third.room["moved"] == 0


def test_one_done_does_not_lengthen_the_countdown(server):
    leader, defender, _, _ = table(server)
    covered = defender("move", move="7S", version=leader.move("6S")["version"])["version"]
    time.sleep(0.3)
    leader("move", move="done", version=covered)
    assert leader.room["countdown"] < 59.8


def test_bots_let_a_person_go_first_and_say_done_together(server):
    hands = HANDS.replace("6C 6H", "JS JD")
    (leader,) = table(server, people=1, hands=hands, pace=200, level="expert")
    began = time.monotonic()
    answered = leader.move("6S")["version"] + 1
    leader.until(lambda snapshot: snapshot["room"]["version"] > answered)
    assert time.monotonic() - began >= 0.2 + 3 * 0.2
    assert leader.room["version"] == answered + 2
    assert leader.snapshot["state"]["done"] == [3, 4]
    assert leader.room["countdown"] is None  # alone, a person takes their time


def test_a_bot_throws_in_while_the_defender_thinks(server):
    # Its last card wins the game for it. The other levels err at random.
    hands = HANDS.replace("6C 6H QC", "6C")
    leader, defender = table(server, people=2, hands=hands, pace=0, level="expert")
    leader.move("6S")
    defender.until(lambda snapshot: len(snapshot["state"]["table"]) == 2)
    assert played(defender) == [(1, "6S"), (3, "6C")]


@pytest.mark.parametrize(("lead", "leader"), [("against", 1), ("after", 3)])
def test_the_last_durak_decides_who_leads_the_next_deal(server, lead, leader):
    hands = "trump: H; hand1: 6S; hand2: 7D 8D; hand3: ; hand4: ; turn: 1"
    clients = table(server, f",lead={lead}", hands=hands)
    clients[1]("move", move="take", version=clients[0].move("6S")["version"])
    deal(*clients)
    assert clients[0].snapshot["state"]["turn"] == leader


def test_the_lowest_trump_leads_once_people_have_changed_seats(server):
    hands = "trump: H; hand1: 6S; hand2: 7D 8D; hand3: ; hand4: ; turn: 1; moves: 6S, take"
    clients = table(server, ",lead=after", hands=hands)
    clients[0]("place", person=clients[0].room["seats"][1]["person"], seat=4)
    deal(*clients)
    states = [client.snapshot["state"] for client in clients]
    ranks = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    trumps = [
        (ranks.index(card[:-1]), state["seat"])
        for state in states
        for card in state["hand"]
        if card[-1] == state["trump"]
    ]
    assert not trumps or states[0]["turn"] == min(trumps)[1]


@pytest.mark.parametrize("rules", ["players=4,teams=on,transfer=on,show=on", "players=6"])
def test_people_and_bots_play_a_whole_game(server, engine, rules):
    clients = server.friends(f"durak:order=free,{rules}", 2, throw_seconds=60, level="novice")
    deal(*clients)
    while not clients[0].snapshot["record"]:
        for client in clients:
            catch_up(client)
            if client.room["can"]["move"]:
                move = client.snapshot["state"]["moves"][0]
                reply = client.ask("move", move=move, version=client.room["version"])
                assert reply.get("code") in (None, "stale"), reply
    assert engine("moves", record=clients[0].snapshot["record"])["turn"] is None
    assert clients[0].room["stand_in"] == []
