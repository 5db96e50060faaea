"""The agent in RLCard's and DouZero's loops."""

import pickle
import random
from types import SimpleNamespace

import pytest
import rlcard
from douzero.env.game import GameEnv
from rlcard.utils import tournament

import kibitz
from kibitz._peers import Position
from referee import PACK, ROLES

SEEN = ("player_hand_cards", "three_landlord_cards", "card_play_action_seq", "legal_actions")


def play_douzero(players, pack):
    env = GameEnv(dict(zip(ROLES, players, strict=True)))
    piles = [pack[:20], pack[20:37], pack[37:], pack[17:20]]
    env.card_play_init(dict(zip((*ROLES, "three_landlord_cards"), map(sorted, piles), strict=True)))
    while not env.game_over:
        env.step()
    return env.get_winner()


def infoset_of(hand, moves, legal):
    return SimpleNamespace(**dict(zip(SEEN, (hand, [], moves, legal), strict=True)))


class Blindfolded(kibitz.Agent):
    """Fails if the agent reads more than a seat may see."""

    def act(self, infoset):
        return super().act(SimpleNamespace(**{name: getattr(infoset, name) for name in SEEN}))

    def step(self, state):
        seen = {key: state["raw_obs"][key] for key in ("current_hand", "seen_cards", "trace")}
        return super().step({"raw_obs": seen, "raw_legal_actions": state["raw_legal_actions"]})


@pytest.mark.parametrize("seats", [[0], [1, 2]])
def test_it_beats_random_players_in_rlcards_tournament(seats):
    rng = random.Random(1)
    other = SimpleNamespace(
        use_raw=False, eval_step=lambda state: (rng.choice(sorted(state["legal_actions"])), {})
    )
    env, agent = rlcard.make("doudizhu", config={"seed": 1}), Blindfolded("net:goal=win", seed=1)
    env.set_agents([agent if i in seats else other for i in range(3)])
    assert tournament(env, 15)[seats[0]] > 0.75


def test_it_beats_random_players_in_douzeros_loop():
    rng = random.Random(1)
    agent = pickle.loads(pickle.dumps(Blindfolded("net", seed=1)))  # as for worker processes
    other = SimpleNamespace(act=lambda infoset: rng.choice(infoset.legal_actions))
    wins = 0
    for _ in range(8):
        pack = rng.sample(PACK, 54)
        wins += play_douzero([agent, other, other], pack) == "landlord"
        wins += play_douzero([other, agent, agent], pack) == "farmer"
    assert wins >= 13


def test_it_knows_of_the_kitty_all_that_the_landlord_still_holds():
    rng = random.Random(2)

    def act(infoset):
        position = Position.of_douzero(infoset)
        state = kibitz.Game.from_record(position.record()).state(len(position.moves) % 3 + 1)
        assert sorted(state["known"][0]) == sorted(position.kitty)
        assert "".join(state["hand"]) == position.hand
        return rng.choice(infoset.legal_actions)

    for _ in range(6):
        play_douzero([SimpleNamespace(act=act)] * 3, rng.sample(PACK, 54))


def test_it_plays_on_after_a_move_that_kibitz_would_refuse():
    # DouZero reads the lead as four with two pairs, and Kibitz as a plane.
    lead, answer = [3] * 4 + [4] * 4, [5] * 4 + [6, 6, 7, 7]
    hand = [6, 6, 7, 7, *[8] * 4, *[9] * 4, *[10] * 4, 20]
    past = [lead, answer, [], [], [11]]
    infoset = infoset_of(hand, past, [[], [20]])
    position = Position.of_douzero(infoset)
    with pytest.raises(kibitz.InputError):
        kibitz.Game.from_record(position.record())
    state = kibitz.Game.from_record(position.record_without_past()).state(3)
    assert (state["hand_sizes"], state["owner"], state["moves"][0]) == ([12, 8, 17], 2, "B")
    agent = kibitz.Agent("random", seed=1)
    assert {len(agent.act(infoset)) for _ in range(20)} == {0, 1}


def test_a_wrong_bot_is_not_passed_over():
    with pytest.raises(kibitz.InputError, match="wizard"):
        play_douzero([kibitz.Agent("wizard")] * 3, PACK)


def test_it_does_not_count_on_kickers_that_the_peer_refuses():
    hand = "33334444555566667777"  # one move under kickers=any
    allowed = kibitz.Game.from_record(f"game: doudizhu:players=2; hand1: {hand}; hand2: 8").moves
    seen = {"current_hand": hand, "seen_cards": "", "trace": []}
    wanted = kibitz.analyse(Position(hand, "", [], "standard").record(), "rules").best
    assert kibitz.Agent("rules").step({"raw_obs": seen, "raw_legal_actions": allowed}) == wanted
