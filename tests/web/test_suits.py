"""Dou Dizhu's suits, which the page gives out, agree among the players."""

from collections import Counter

from playwright.sync_api import expect

# Plays a game with arbitrary moves. For each position and viewer: the cards on the table, in the
# viewer's hand, and known to be in the other hands, each as {face: picture}.
VIEWS = """async (record) => {
  const { request } = await import("./backend.js");
  const { doudizhu } = await import("./board/doudizhu.js");
  const { middle, cards } = doudizhu();
  const pictures = (shown) => Object.fromEntries(shown.map((each) => [each.face, each.picture]));
  const viewOf = (state) => {
    const seats = state.played.map((_, i) => i + 1);
    const scene = { state, bottom: state.seat ?? 1, recall: true, players: seats.map(() => ({})) };
    const laid = middle(scene).flatMap((part) => [...part.querySelectorAll(".run .card")]);
    const held = (own) => seats.filter((seat) => own === (seat === state.seat));
    return {
      table: pictures(laid.map((c) => ({ ...c.dataset, ...c.firstChild.dataset }))),
      hand: pictures(held(true).flatMap((seat) => cards.hand(scene, seat))),
      known: pictures(held(false).flatMap((seat) => cards.hand(scene, seat))),
    };
  };
  const positions = [];
  for (;;) {
    const asked = [1, 2, 3, null].map((seat) => request("state", { record, seat, recent: 3 }));
    const states = await Promise.all(asked);
    positions.push(states.map(viewOf));
    const { moves } = states[(states[0].turn ?? 4) - 1];
    if (!moves.length) return positions;
    const move = moves[(7 * positions.length) % moves.length];
    ({ record } = await request("play", { record, move }));
  }
}"""


def test_all_see_the_same_cards_on_the_table_and_nobody_sees_one_twice(server, visit):
    page = visit(server.url)
    expect(page.locator(".games")).to_be_visible()
    for seed in range(3):
        positions = page.evaluate(VIEWS, f"game: doudizhu; seed: {seed}; moves: bid 3")
        assert len(positions) > 10
        played = {}
        for views in positions:
            for view in views:
                assert view["table"] == views[0]["table"]
                seen = Counter(picture for part in view.values() for picture in part.values())
                assert max(seen.values(), default=1) == 1
            played |= views[0]["table"]
        assert len(set(played.values())) == len(played)
