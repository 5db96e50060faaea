"""Every legal move of random games can be entered on the Follow page without typing."""

import json
import random

import pytest
from studying import address

# Shows a reply on a prompt of the page, and gives the lines that each row of taps makes it send.
TAP = """async (text) => {
    const { Prompt } = await import("./study/follow/prompt.js");
    const { pack, now, state, rows } = JSON.parse(text);
    const sent = [];
    const prompt = new Prompt(pack, async (line) => void sent.at(-1).push(line));
    prompt.element.hidden = true; // laying it out would take most of the time
    document.head.append(prompt.element);
    for (const row of rows) {
        sent.push([]);
        prompt.show(now, state);
        for (const key of row) {
            const selector = key === "Confirm" ? "form .primary" : `[data-key="${key}"]`;
            const control = prompt.element.querySelector(selector);
            if (!control || control.disabled || control.ariaDisabled) throw new Error(`no ${key}`);
            control.click();
            for (let turns = 0; turns < 20; turns++) await null;
        }
    }
    prompt.element.remove();
    return sent;
}"""
SEEN = ["hand", "hand_sizes", "defender", "taking", "landlord", "turn", "stake", "factors"]


def keys_of(cards):
    return [f"pack-{card}" for card in cards]


def taps_for(choice, mover, state):
    """What a person taps, who names the player of any card that is not his own or a cover."""
    cards, kind = keys_of(choice["cards"]), choice["kind"]
    if "trump" not in state:
        return [*cards, "Confirm"] if cards else [choice["text"].capitalize()]
    if kind == "transfer":
        return ["Transfer", *cards, "Confirm"]
    if kind in ("take", "show trump"):
        return [choice["text"][0].upper() + choice["text"][1:]]
    who = [f"Player {mover}:"] if mover != 1 and state["seats"] > 2 and kind != "cover" else []
    return [*who, "Done"] if kind == "done" else [key for card in cards for key in (*who, card)]


class Follower:
    """Seat 1 follows a game whose true record is known."""

    def __init__(self, engine, page, game, seed):
        self.engine, self.page = engine, page
        self.record = engine("new", game=game, seed=seed)["record"]
        self.pack = engine("pack", game=game)
        self.start = engine("view", record=self.record, seat=1)["record"]
        self.asked = set()

    def state(self, record, seat=1):
        return self.engine("state", record=record, seat=seat, recent=0, open=True)

    def ask(self, lines):
        return self.engine("follow", **{"from": self.start}, seat=1, lines=lines)

    def tap(self, now, rows):
        shown = {"pack": self.pack, "now": now, "state": self.state(now["position"]), "rows": rows}
        return self.page.evaluate(TAP, json.dumps(shown))

    def answer(self, now, choice, before, after):
        """The taps for a question that a move has brought up."""
        if now["ask"] == "reading":
            move = choice["move"].split(" ", 1)[-1] if choice["move"][0] == "@" else choice["move"]
            return [word["text"] for word in now["words"] if word["move"]["move"] == move]
        if now["ask"] == "wild":
            return keys_of([after["wild"]])
        drawn = set(after["hand"]) - set(before["hand"]) - set(after["known"][0])
        return [*keys_of(after["kitty"] if now["ask"] == "kitty" else sorted(drawn)), "Confirm"]

    def check(self, lines, choice, mover, before):
        """The lines for the move and its questions, and the true record after it."""
        record = self.engine("play", record=self.record, move=choice["move"], seat=mover)["record"]
        after = self.state(record)
        while (now := self.ask(lines))["ask"] not in ("move", None):
            (answered,) = self.tap(now, [self.answer(now, choice, before, after)])
            assert answered
            self.asked.add(now["ask"])
            lines = lines + answered
        shown = self.state(now["position"])
        for state in shown, after:
            state["table"] = sorted(map(str, state["table"] or []))
        assert all(shown.get(key) == after.get(key) for key in [*SEEN, "table"]), (
            self.start,
            lines,
        )
        return lines, record


def choices_of(follower, state):
    """A `done` that is not the turn's need never be entered, and the user's own ends his turn."""
    for mover in state["actors"]:
        for choice in follower.state(follower.record, mover)["choices"]:
            if choice["kind"] != "done" or mover == state["turn"]:
                yield mover, choice


@pytest.mark.parametrize(
    ("game", "plies"),
    [
        ("durak:players=3,order=free", 70),
        ("durak:players=3,transfer=on,show=on,cards=24,order=free", 110),
        ("durak:transfer=on,cards=52,order=free", 40),
        ("durak:players=4,teams=on,throw=neighbours,order=free", 50),
        ("doudizhu:double=super", 60),
        ("doudizhu:duel=on,wild=on", 10),
    ],
)
def test_every_legal_move_can_be_tapped(server, visit, engine, game, plies):
    rng = random.Random(1)
    follower = Follower(engine, visit(address(server, "games")), game, seed=1)
    kinds = set()
    for _ in range(plies):
        state = follower.state(follower.record)
        if not state["turn"]:
            break
        legal = list(choices_of(follower, state))
        rows = [taps_for(choice, mover, state) for mover, choice in legal]
        sent = follower.tap(follower.ask([]), rows)
        results = []
        for (mover, choice), lines in zip(legal, sent, strict=True):
            # The one button for everybody's `done` goes further than one move.
            spoken = [f"{mover}: done"] if lines == [""] else lines
            results.append((choice, *follower.check(spoken, choice, mover, state)))
            kinds.add(choice["kind"])
        with_cards = [result for result in results if result[0]["cards"]]
        _, lines, follower.record = rng.choice(
            with_cards if with_cards and rng.random() < 0.7 else results
        )
        follower.start = follower.ask(lines)["record"]
    assert len(kinds) >= 5
    assert "reading" in follower.asked or "players=3" not in game
