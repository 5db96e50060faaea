// The same deal again: playing it in any seat, what others made of it, and a challenge to a friend.

import { Refusal, catalogue, request } from "../backend.js";
import { moveTiles } from "../board/card.js";
import { attempt, button, field, openDialog, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { houseRules } from "../home/rules.js";
import { commaList, t } from "../i18n.js";
import { nicknameInput } from "../player/nickname.js";
import { href, setAddress } from "../router.js";
import { fullAddress, linkBox } from "../sharing.js";
import { gameOf } from "../spec.js";
import { keptChallenges, pack } from "./challenges.js";
import { letBotsPlay } from "./expert-game.js";
import { recentGames } from "./history.js";
import * as parts from "./parts.js";
import { dealOf, isWholeDeal, reviewAddress } from "./past.js";
import { playFrom } from "./play-on.js";

/** @import { CardState, Catalogue, Game, State } from "../types.js" */
/**
 * @typedef {object} Played a finished game on this deal
 * @property {string} record
 * @property {string[]} names
 * @property {number[]} scores
 * @property {number[]} points
 * @property {number} [time]
 * @property {number | null} [seat] the player's own
 * @property {string} [level]
 * @property {number[]} [stand_in]
 */

/**
 * @param {string} record
 * @param {(seat: number) => string} nameOf
 * @returns {Promise<Played[]>} none, unless it is finished
 */
async function playedIn(record, nameOf) {
  /** @type {State} */
  const { seats, scores, points } = await request("state", { record, recent: 0 });
  const names = parts.seatNumbers(seats).map(nameOf);
  return scores && points ? [{ record, names, scores, points }] : [];
}

/**
 * The games on a record's deal: friends' first, and then the others, oldest first.
 * @param {string} record
 * @param {Catalogue} offer
 * @param {AbortSignal} signal
 */
async function gamesOn(record, { levels }, signal) {
  const same = (/** @type {{record: string}} */ game) => dealOf(game.record) === dealOf(record);
  const own = (await recentGames(signal)).filter((game) => same(game) && game.scores).reverse();
  const sent = keptChallenges()
    .filter(same)
    .map((challenge) => {
      const bot = levels.find(({ name }) => name === challenge.level)?.label ?? "";
      const name = challenge.name || t("Your friend");
      return playedIn(challenge.record, (seat) => (seat === challenge.seat ? name : bot));
    });
  const all = [...(await Promise.all(sent)).flat(), .../** @type {Played[]} */ (own)];
  const listed = all.some((game) => game.record === record);
  return listed ? all : [...(await playedIn(record, parts.playerName)), ...all];
}

class DealPage {
  /** @type {Played[]} */
  games = [];
  level = "casual";
  hand = h("p", { class: "deal-hand" });
  results = h("div", { class: "study-section" });
  status = h("div");

  /**
   * @param {string} record a game on the deal
   * @param {string} deal
   * @param {CardState} start with all hands
   * @param {Catalogue} offer
   * @param {import("../router.js").Visit} visit
   */
  constructor(record, deal, start, offer, { query, signal }) {
    this.record = record;
    this.deal = deal;
    this.start = start;
    this.offer = offer;
    this.signal = signal;
    this.game = /** @type {Game} */ (gameOf(offer, start.game));
    this.seat = parts.seatNumbers(start.seats).find((n) => n === Number(query.get("seat"))) ?? 1;
  }

  /** @param {HTMLElement} root */
  async draw(root) {
    const { start, offer, game, signal } = this;
    this.games = await gamesOn(this.record, offer, signal);
    this.level = this.games.find(({ seat, level }) => seat && level)?.level ?? this.level;
    const seats = parts.seatNumbers(start.seats).map((n) => ({ name: `${n}`, label: `${n}` }));
    const play = () => playFrom(this.deal, this.seat, this.level);
    const setup = parts.section(
      [game.label, ...houseRules(game, start.game)].join(" · "),
      segments(t("Seat"), seats, String(this.seat), (n) => this.turnTo(Number(n))),
      this.hand,
      segments(t("Level of the bots"), offer.levels, this.level, (name) => (this.level = name)),
      h(
        "div",
        { class: "study-buttons" },
        button(t("Play this deal"), play, { look: "primary", icon: "play" }),
        button(t("Challenge a friend"), () => this.challenge(), { icon: "share" }),
      ),
      h(
        "p",
        { class: "muted study-note" },
        t("You see only your own cards, and so do the bots. The game is not rated."),
      ),
    );
    const expert = button(t("Let Expert play this seat"), () => this.askExpert(), { icon: "bot" });
    const games = parts.section(t("How it went in this seat"), this.results, this.status, expert);
    const page = h("div", { class: "study-narrow study-side" }, setup, games);
    page.prepend(parts.heading(t("The same deal again")));
    fill(root, page);
    this.turnTo(this.seat);
  }

  /** @param {number} seat */
  turnTo(seat) {
    this.seat = seat;
    setAddress(href("deal", { record: this.record, seat }));
    fill(this.hand, moveTiles({ move: "", text: "", cards: this.start.hands?.[seat - 1] ?? [] }));
    const rows = this.games.map((played) =>
      h(
        "li",
        {},
        h(
          "a",
          { href: reviewAddress("review", { ...played, seat }) },
          parts.resultBadge(played, seat, this.game),
          h("bdi", {}, played.names[seat - 1]),
          h(
            "span",
            { class: "past-names" },
            t("with {names}", {
              names: commaList(played.names.filter((_, i) => i + 1 !== seat)),
            }),
          ),
        ),
      ),
    );
    const none = h("p", { class: "muted" }, t("Nobody has finished this deal yet."));
    fill(this.results, rows.length ? h("ol", { class: "past-list deal-games" }, rows) : none);
  }

  async askExpert() {
    const { seat, level, signal, status } = this;
    const levels = parts.seatNumbers(this.start.seats).map((n) => (n === seat ? "expert" : level));
    const onMove = (/** @type {number} */ ply) =>
      fill(status, parts.waitingSign(t("Expert is playing: move {ply}…", { ply: ply + 1 })));
    onMove(0);
    const played = await letBotsPlay(this.deal, levels, onMove, signal).finally(() => fill(status));
    if (!played) return fill(status, h("p", { class: "muted" }, t("Everyone has passed")));
    this.games.push(played);
    if (!signal.aborted) this.turnTo(this.seat);
  }

  /** The first game in this seat is the one to beat: in a later one the cards were known. */
  challenge() {
    const { seat } = this;
    const own = this.games.find((played) => played.seat === seat);
    const level = own?.level ?? this.level;
    const nickname = nicknameInput();
    const box = h("div");
    const write = parts.coalesced(async () => {
      const name = nickname.value.trim();
      const code = await pack({ record: own?.record ?? this.deal, seat, level, name });
      fill(box, linkBox(t("Send this link"), fullAddress(href(`challenge/${code}`))));
    });
    nickname.addEventListener("input", write);
    const note = t(
      "Your friend gets the cards of seat {seat}, against the same bots. The link shows no cards.",
      { seat },
    );
    openDialog(t("Challenge a friend"), h("p", {}, note), field(t("Your nickname"), nickname), box);
    return attempt(write);
  }
}

/** @type {import("../router.js").Page} */
export async function deal(root, visit) {
  const given = visit.query.get("record") ?? "";
  const [offer, { record }, start, rewound] = await Promise.all([
    catalogue(),
    request("rewind", { record: given }),
    request("state", { record: given, open: true, ply: 0 }),
    request("rewind", { record: given, ply: 0 }),
  ]);
  if (!isWholeDeal(record))
    throw new Refusal(t("Some cards of this deal were never seen"), "bad_request");
  if (!visit.signal.aborted)
    await new DealPage(record, rewound.record, start, offer, visit).draw(root);
}
