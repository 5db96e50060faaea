"""Wild cards at the prompt and in requests."""

TWO_READINGS = "game: doudizhu:players=2,wild=on; wild: 7; hand1: 55579; hand2: 668"
MANY_LEADS = "game: doudizhu:players=2,wild=on; wild: 2; hand1: 345677888990JQKA2222; hand2: 3KB"


def test_the_prompt_lets_the_player_choose_a_reading(kibitz):
    (kibitz.folder / "start.txt").write_text(TWO_READINGS)
    typed = ["5557", "9", "2", "quit", ""]
    shown = kibitz("play", "--from", "start.txt", "--bot", "rules", stdin="\n".join(typed))
    assert "1. 5 5 5 7  (trio with a solo)\n  2. 5 5 5 5*  (soft bomb)" in shown
    assert shown.count("Which number") == 2
    assert "You: 5 5 5 5*  (soft bomb)" in shown


def test_a_choice_has_the_cards_that_leave_the_hand(engine):
    state = engine("state", record=TWO_READINGS, seat=1)
    readings = {c["move"]: c["kind"] for c in state["choices"] if c["cards"] == list("5557")}
    assert readings == {"5557": "trio with a solo", "5555*": "soft bomb"}
    assert state["wild"] == "7"


def test_a_move_that_bots_do_not_consider_is_listed_judged_and_reviewed(engine):
    moves = engine("moves", record=MANY_LEADS)["moves"]
    considered = {m["move"] for m in engine("analyse", record=MANY_LEADS, bot="rules")["moves"]}
    assert (len(set(moves)), len(considered)) == (13886, 1024)
    wasteful = next(move for move in reversed(moves) if move not in considered)
    assert engine("analyse", record=MANY_LEADS, bot="rules", legal=[wasteful])["best"] == wasteful
    review = engine("review", record=f"{MANY_LEADS}; moves: {wasteful}", seat=1, ms=3000)
    assert review["moves"][0]["move"] == wasteful


def test_nothing_is_solved_until_the_wild_rank_is_known(engine):
    position = "game: doudizhu:wild=on; hand1: 335; hand2: 34; hand3: 67"
    assert "the wild rank is not known" in engine.ask("solve", record=position)["error"]
    assert engine("solve", record=f"{position}; wild: A")["value"] == "win"
    assert engine("solve", record=f"{position}; wild: 6")["value"] == "loss"
