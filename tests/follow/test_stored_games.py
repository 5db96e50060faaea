"""What `follow` of release 0.1.0 stored: its files, and the lines that its page kept."""

import json
import shutil
from pathlib import Path

import pytest
from following import follow, keys

SAMPLES = Path(__file__).resolve().parent.parent / "samples" / "followed"
EARLIER = (SAMPLES / "earlier-1.txt").read_text("utf-8")
# Each with the `position` that 0.1.0 made of it.
SITTINGS = json.loads((SAMPLES / "sittings-1.json").read_text("utf-8"))


def cards(engine, record):
    state = engine("state", record=record, seat=1)
    fields = ["hand", "hand_sizes", "known", "discard", "turn", "defender", "taking", "landlord"]
    return [state.get(field) for field in fields], sorted(map(str, state["table"] or []))


@pytest.mark.parametrize("sample", SITTINGS)
def test_the_lines_that_the_page_kept_lead_to_the_same_table(engine, sample):
    sitting = sample["kibitz.1.follow"]
    reply = engine(
        "follow", game=sitting["game"], lines=sitting["lines"], legacy=len(sitting["lines"])
    )
    assert reply["waiting"] == 0
    assert cards(engine, reply["position"]) == cards(engine, sample["position"])


def test_a_stored_line_that_is_refused_waits_with_those_after_it(engine):
    lines = ["6s 7s 9d jc kh ah", "qh", "2", "6d", "6d", "9d", "8c", "undo"]
    reply = engine("follow", game="durak", lines=lines, legacy=len(lines))
    assert (reply["waiting"], reply["misfit"]) == (2, "6♦ is on the table already")
    reply = engine("follow", game="durak", lines=[*lines, "drop 5"], legacy=len(lines))
    assert keys(reply["record"])["moves"] == ["6D", "9D"]


def test_cards_that_waited_in_a_comment_enter_the_record(kibitz):
    shutil.copy(SAMPLES / "out-of-turn-1.txt", kibitz.folder / "game")
    assert "Choices" in kibitz("review", "game", "--ms", 500)
    follow(kibitz, "--from", "game", lines=[])
    saved = (kibitz.folder / "game").read_text()
    assert keys(saved)["moves"] == ["6D", "9D", "6C", "@2 9C"]
    assert "out of turn" not in saved


def test_an_earlier_part_is_kept_and_undo_reaches_it(kibitz, engine):
    (kibitz.folder / "game").write_text(EARLIER)
    follow(kibitz, "--from", "game", lines=["2: done"])
    saved = (kibitz.folder / "game").read_text()
    assert keys(saved)["moves"] == ["take", "done"]
    first, second = kibitz("review", "game", "--ms", 500).split("starts again")
    assert "   2  take" in first
    assert "Choices" in second
    undone = engine("follow", **{"from": saved}, lines=["undo"] * 3)["record"]
    assert keys(undone)["moves"] == ["8S", "take", "done", "6D 6C", "6C/JC"]
    assert "earlier" not in undone


def test_a_review_in_json_judges_every_part(kibitz, engine):
    reply = json.loads(kibitz("review", "-e", EARLIER, "--json", "--ms", 60000))
    (part,) = reply["earlier"]
    assert [(choice["ply"], choice["move"]) for choice in part["moves"]] == [
        (2, "take"),
        (5, "6C/JC"),
    ]
    assert keys(part["record"])["moves"][4] == "6C/JC"
    assert part["summary"]["choices"] == 2
    last = engine("review", record=EARLIER.partition("# earlier")[0], ms=60000)
    assert [choice["ply"] for choice in reply["moves"]] == [one["ply"] for one in last["moves"]]
    assert last["earlier"] == []


@pytest.mark.bad_input
def test_a_review_tells_earlier_parts_from_notes_and_refuses_bad_ones(engine):
    def review(comments):
        return engine.ask("review", record=f"game: nim\n{comments}", seat=2)

    assert review("# earlier: we played at home")["earlier"] == []
    assert "earlier part 1" in review("# earlier: game: chess")["error"]
    assert "at most 100" in review("# earlier: game: nim\n" * 101)["error"]
