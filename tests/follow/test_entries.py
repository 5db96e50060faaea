"""The list of entries: redo, and changing an earlier one."""

import random

import pytest
from following import DOUDIZHU, DURAK, follow, keys, moves

BOUT = [*DURAK, "6d", "9d", "6c", "jc", "", "8c 10c"]


def reply_to(engine, *lines, **fields):
    return engine("follow", game="durak", lines=list(lines), **fields)


def texts(reply):
    return [entry["text"] for entry in reply["entries"]]


def test_each_entry_is_told_in_words(engine):
    told = texts(reply_to(engine, *BOUT))
    assert told[:4] == [
        "Your cards? 6♠ 7♠ 9♦ J♣ K♥ A♥",
        "The face-up trump card? Q♥",
        "Which player leads? 2",
        "Player 2: lead 6♦",
    ]
    assert told[-1] == "What did you draw? 8♣ 10♣"
    assert texts(reply_to(engine, *DURAK, "6d 9d +8c"))[-1].endswith("+8♣")


def test_redo_brings_back_what_undo_took_until_a_new_line(engine):
    whole = reply_to(engine, *BOUT)
    assert reply_to(engine, *BOUT, *["undo"] * 9, *["redo"] * 9) == whole
    assert (whole["undo"], whole["redo"]) == (True, False)
    assert reply_to(engine, *BOUT, "undo")["redo"]
    assert not reply_to(engine, *DURAK, "6d", "undo", "7d")["redo"]


def test_redo_reaches_the_moves_of_a_record_that_was_opened(engine):
    opened = {"from": reply_to(engine, *BOUT)["record"]}
    lines = ["6s", *["undo"] * 4, *["redo"] * 4]
    assert engine("follow", **opened, lines=lines) == engine("follow", **opened, lines=["6s"])


def test_undo_goes_back_past_midway(engine):
    lines = [*DURAK[:2], "midway", "4", "undo", "undo", "2"]
    assert reply_to(engine, *lines)["record"] == reply_to(engine, *DURAK)["record"]


def test_later_entries_stay_where_they_fit(engine):
    mended = reply_to(engine, *BOUT, "mend 1 6s 8s 9d jc kh ah", "Mend 2 10h")
    assert mended["waiting"] == 0
    assert mended["record"] == reply_to(engine, "6s 8s 9d jc kh ah", "10h", *BOUT[2:])["record"]


def test_an_entry_that_no_longer_fits_waits_until_it_is_mended(engine):
    # With 8♣ led, 7♦ is no throw-in, and would be read as the lead of the next bout.
    lines = [*DURAK, "7c", "jc", "7d", "9d", "mend 4 8c"]
    reply = reply_to(engine, *lines)
    assert (reply["waiting"], len(reply["entries"])) == (2, 7)
    assert reply["misfit"]
    assert moves(engine, "durak", *lines, "mend 6 8d") == ["8C", "JC", "8D", "9D"]


def test_a_new_meaning_is_said_and_can_be_kept(engine):
    lines = [*DURAK, "6d", "9d", "9c", "jc", "mend 5 take"]
    reply = reply_to(engine, *lines)
    assert keys(reply["record"])["moves"] == ["6D", "take"]
    assert reply["misfit"].startswith("it would now mean: ")
    assert "lead 9♣" in reply["misfit"]
    assert moves(engine, "durak", *lines, "redo") == ["6D", "take", "done", "9C", "JC"]


def test_a_missed_move_is_inserted_and_a_false_one_dropped(engine):
    start = [*DOUDIZHU, "3", "456"]
    assert moves(engine, "doudizhu", *start, "3", "k", "insert 6 9") == ["bid 3", "3", "9", "K"]
    assert moves(engine, "doudizhu", *start, "3", "9", "k", "drop 6") == ["bid 3", "3", "K"]
    assert moves(engine, "doudizhu", *start, "3", "9", "k", "mend 6 .")[2:] == ["pass", "K"]


def test_a_line_goes_before_those_that_wait_and_sets_none_of_them_going(engine):
    lines = [*BOUT, "drop 4", "6d"]
    reply = reply_to(engine, *lines)
    assert (reply["waiting"], reply["misfit"], keys(reply["record"])["moves"]) == (5, None, ["6D"])
    assert reply_to(engine, *lines, "redo")["record"] == reply_to(engine, *BOUT)["record"]
    assert len(reply_to(engine, *lines, "drop")["entries"]) == 4


def test_before_shows_an_earlier_question_with_all_entries(engine):
    reply = reply_to(engine, *BOUT, before=2)
    assert (reply["ask"], len(reply["entries"])) == ("trump", len(BOUT))


def test_any_change_keeps_the_other_entries_and_can_be_undone(engine):
    rng, lines, waited = random.Random(1), list(BOUT), 0
    typed = ["6d", "7d", "9d", "6c", "jc", "take", ".", "8c 10c", "1", "qs", "ah"]
    for _ in range(300):
        before = reply_to(engine, *lines)
        listed = [entry["line"] for entry in before["entries"]]
        at, line = rng.randrange(len(listed)), rng.choice(typed)
        word = rng.choice(["mend", "insert", "drop"] if len(listed) > 7 else ["mend", "insert"])
        command = f"drop {at + 1}" if word == "drop" else f"{word} {at + 1} {line}"
        after = engine.ask("follow", game="durak", lines=[*lines, command])
        if "error" in after:
            continue
        listed[at : at + (word != "insert")] = [] if word == "drop" else [line.strip(".")]
        assert [entry["line"] for entry in after["entries"]] == listed
        fresh = reply_to(engine, *listed[: len(listed) - after["waiting"]])
        assert fresh.get("position") == after.get("position")
        undone = reply_to(engine, *lines, command, "undo")
        assert undone == {**before, "undo": undone["undo"], "redo": True}
        assert reply_to(engine, *lines, command, "undo", "redo") == after
        waited += after["waiting"] > 0
        lines = [*lines, command] if rng.random() < 0.7 else list(BOUT)
    assert waited > 20


@pytest.mark.bad_input
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("redo", "nothing to redo"),
        ("mend 10 6d", "from 1 to 9"),
        ("insert x", "from 1 to 9"),
        ("drop", "from 1 to 9"),
        ("drop 1 2", "from 1 to 9"),
        ("mend 4", "type what happened"),
        ("mend 4 ah", "cannot hold"),
    ],
)
def test_a_wrong_change_is_refused(engine, line, cause):
    assert cause in engine.ask("follow", game="durak", lines=[*BOUT, line])["error"]


@pytest.mark.bad_input
def test_changes_without_end_are_refused(engine):
    lines = ["1-1"] * 30 + ["mend 1 1-1"] * 1900
    assert "too often" in engine.ask("follow", game="nim:heaps=40", lines=lines)["error"]


def test_the_terminal_lists_mends_and_saves_what_waits(kibitz):
    out = follow(kibitz, "durak", lines=[*BOUT[:7], "undo", "redo", "list", "исправить 4 7d"])
    assert "   7  You: cover 6♣ with J♣" in out
    assert "Entry 6 does not fit" in out
    assert (kibitz.folder / "durak.txt").read_text().count("# waiting: ") == 2
    follow(kibitz, "--from", "durak.txt", lines=["mend 1 7c"])
    saved = (kibitz.folder / "durak.txt").read_text()
    assert keys(saved)["moves"] == ["7D", "9D", "7C", "JC"]
    assert "waiting" not in saved
