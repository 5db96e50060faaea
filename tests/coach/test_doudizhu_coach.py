"""Every bot, hint, counter and review works under each of Dou Dizhu's house rules."""

import pytest

MODES = [
    "bidding=rob,allpass=first,double=super,show=on",
    "bidding=once,allpass=first,double=redouble,cap=12",
    "wild=on,allpass=first",
    "shuffle=clumped,allpass=first,kickers=any",
    "duel=on,allpass=first",
    "duel=on,allpass=first,wild=on,double=on,show=on,shuffle=clumped",
]
BOTS = ["novice", "casual", "strong", "net", "rules", "random"]
BOTS += [f"{name}:iterations=30" for name in ("expert", "ismcts")] + ["pimc:iterations=500,deals=2"]
OPEN_BOTS = [f"{name}:iterations=100" for name in ("uct", "minimax", "expert")]


def play_out(engine, game, bots, seed=1):
    """The bots take turns, whatever the seat, each from the mover's view."""
    record, ply = engine("new", game=game, seed=seed)["record"], seed
    while turn := engine("moves", record=record)["turn"]:
        view = engine("view", record=record, seat=turn)["record"]
        move = engine("analyse", record=view, bot=bots[ply % len(bots)], seed=1)["best"]
        record, ply = engine("play", record=record, move=move)["record"], ply + 1
    return record


@pytest.mark.parametrize("options", MODES)
def test_every_bot_plays_every_mode(engine, options):
    game = f"doudizhu:{options}"
    records = [play_out(engine, game, [bot]) for bot in BOTS]
    records += [play_out(engine, f"{game.replace(',show=on', '')},open=on", OPEN_BOTS)]
    for record in records:
        points = engine("moves", record=record)["points"]
        assert any(points)
        assert sum(points) == 0


@pytest.mark.parametrize("options", MODES)
def test_hints_and_the_review_cover_every_choice(engine, options):
    record = play_out(engine, f"doudizhu:{options}", ["rules", "random"])
    final = engine("state", record=record)
    seat, choices = final["landlord"], []
    for ply in range(final["ply"]):
        now = engine("rewind", record=record, ply=ply)["record"]
        state = engine("state", record=now, seat=seat, recent=0)
        if len(state["moves"]) > 1:
            choices.append(ply + 1)
            hint = engine("hint", record=now, bot="expert:iterations=20", seed=1)
            assert hint["move"] in state["moves"]
            unseen = state["aside"] + (0 if state["landlord"] else 3)
            assert (
                len(hint["counter"]["out"])
                == sum(state["hand_sizes"]) - len(state["hand"]) + unseen
            )
    early = engine("rewind", record=record, ply=choices[:3][-1])["record"]
    review = engine("review", record=early, seat=seat, seed=1, ms=600_000)
    assert [choice["ply"] for choice in review["moves"]] == choices[:3]


def test_the_counter_names_wilds_and_the_cards_aside(kibitz):
    record = "game: doudizhu:duel=on,wild=on; seed: 3; landlord: 1; wild: 7"
    (kibitz.folder / "duel.txt").write_text(record)
    held = kibitz.json("moves", "duel.txt")["moves"]
    wilds = 4 - sum("7" * count in held for count in range(1, 5))
    out = kibitz("play", "--from", "duel.txt", "--seat", 1, "--bot", "rules", stdin="cards\n")
    assert "Cards still out: 26\n" in out
    assert f"Wilds among them: {wilds}\nOf these cards, 9 lie aside\n" in out
