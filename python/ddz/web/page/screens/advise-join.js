// Joins a game elsewhere in its course, from what its table shows.

import { button, iconButton } from "../components/button.js";
import { choice } from "../components/choice.js";
import { counter } from "../components/counter.js";
import { deck } from "../components/deck.js";
import { shuffleForm } from "../components/game-form.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { rulesForm, rulesSummary } from "../components/rules-form.js";
import { roleBadge } from "../components/seat.js";
import { place, slot } from "../components/slot.js";
import { go, goCorrected, stay } from "../lib/address.js";
import { count, DECK, MOST_IN_HAND, without } from "../lib/cards.js";
import { counterOf, withCount } from "../lib/counter.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { redrawing } from "../lib/redraw.js";
import { choose } from "../lib/store.js";
import { keptMovesNote, pasteCards, startChoice } from "./advise-setup.js";
import { blank, unseenOf } from "./advise-table.js";

/** @import {LinkTo, Seat} from "./advise.js" */
/** @typedef {"hand" | "last" | "counter" | "players" | "after" | "before"} Place */
/** @typedef {(changes: Partial<Seat>) => void} Change */

/** @type {Place[]} in the order in which they are asked for */
const STEPS = ["hand", "last", "counter", "players"];
/** @type {Place[]} */
const PLACES = [...STEPS, "after", "before"];

/** The ranks that were tapped down to reach that counter, in order. */
let tapped = { counter: "", ranks: "" };

/** @param {Seat} seat @param {string} named the place that is being filled @param {LinkTo} linkTo */
export function joining(seat, named, linkTo) {
  const edit = PLACES.find((each) => each === named) ?? "hand";
  const names = seatNames(3, 0);
  const unseen = unseenOf(seat);
  /** @type {Change} */
  const change = (changes) => stay(linkTo(changes, edit));
  /** @param {Partial<Seat>} changes */
  function changeRules(changes) {
    choose(changes);
    change(changes);
  }
  /** @param {Place} next */
  function open(next) {
    stay(linkTo({}, next));
    requestAnimationFrame(() => document.querySelector(".slot.active")?.scrollIntoView({ block: "nearest" }));
  }
  const at = (/** @type {Place} */ each) => ({ isActive: edit === each, activate: () => open(each) });
  const slotOf = (/** @type {"hand" | "last" | "after" | "before"} */ each) => ({
    ...at(each),
    cards: seat[each],
    isOptional: each !== "hand",
    change: (/** @type {string} */ cards) => change({ [each]: cards }),
  });

  const isComplete = seat.hand !== "" && seat.landlord !== null && !seat.sizes.includes(0);
  const next = STEPS[STEPS.indexOf(edit) + 1] ?? (edit === "players" ? (seat.hand ? undefined : "hand") : "players");
  const label = edit === "last" && !seat.last ? t("I lead") : t("Next");
  const primary =
    isComplete || !next
      ? button(seat.moves.length ? t("Go on") : t("Get advice"), isComplete && (() => goCorrected(linkTo({}))), {
          class: "primary",
        })
      : button(label, (edit !== "hand" || seat.hand !== "") && (() => open(next)), { class: "primary" });
  const pasting =
    edit === "counter"
      ? pasteCards(t("All the cards that the other two hold."), (cards) => linkTo({ counter: counterOf(cards) }, edit))
      : pasteCards(t("Your hand, as it is now."), (cards) => linkTo({ hand: cards }, "hand"));
  const others = [2, 1].map((each) => /** @type {[number, string]} */ ([each, names[each]]));

  return layout({
    rules: rulesSummary(seat),
    top: startChoice(seat, linkTo),
    board: h(
      "section.board.filling.joining",
      { "aria-label": t("Table") },
      slot({ name: t("Your hand now"), ...slotOf("hand") }),
      slot({
        name: t("Play to beat"),
        badges: seat.last && h("span.badge", null, names[seat.last_by]),
        ...slotOf("last"),
      }),
      counterPlace(unseen, at("counter")),
      playersPlace(seat, at("players")),
      slot({ name: t("Known cards: {who}", { who: names[1] }), ...slotOf("after") }),
      slot({ name: t("Known cards: {who}", { who: names[2] }), ...slotOf("before") }),
    ),
    dock: [
      edit === "last" && seat.last && choice(t("Played last"), others, seat.last_by, (by) => change({ last_by: by })),
      edit === "players" && playersForm(seat, unseen.length, change),
    ],
    deck: edit !== "players" && (edit === "counter" ? counterDeck(seat, change) : cardsDeck(seat, edit, change)),
    actions: [
      (edit === "hand" || edit === "counter") && pasting,
      iconButton("clear", t("Clear the hands"), () => go(linkTo({ ...blank(), landlord: null }, "hand"))),
      primary,
    ],
    side: [
      keptMovesNote(seat),
      panel(
        t("A game elsewhere"),
        h(
          "p.muted",
          null,
          t("Enter the table as it is at your turn. Known cards, such as the kitty's, may be left out."),
        ),
        shuffleForm(seat, changeRules),
        rulesForm(seat, changeRules),
      ),
      keysHelp(),
    ],
  });
}

/** @param {string} unseen @param {{isActive: boolean, activate: () => void}} options */
function counterPlace(unseen, options) {
  const name = t("Card counter");
  const size = h("span.size", null, tn("{count} card", "{count} cards", unseen.length));
  const help = options.isActive && h("span.help", null, t("Tap each rank down to what the other two still hold"));
  return place({ name, ...options }, h("span.title", null, h("b", null, name), " ", size), [counter(unseen), help]);
}

/** @param {Seat} seat @param {{isActive: boolean, activate: () => void}} options */
function playersPlace({ hand, sizes, landlord }, options) {
  const rows = [hand.length, ...sizes].map((size, seat) =>
    h(
      "span.title",
      null,
      h("b", null, seatNames(3, 0)[seat]),
      " ",
      roleBadge(seat, landlord),
      " ",
      h("span.size", null, size ? tn("{count} card", "{count} cards", size) : "?"),
    ),
  );
  return place({ name: "players", ...options }, rows, null);
}

/** @param {Seat} seat @param {number} counted the cards in the counter @param {Change} change */
function playersForm({ sizes, landlord }, counted, change) {
  const names = seatNames(3, 0);
  const seats = names.map((name, at) => /** @type {[number | null, string]} */ ([at, name]));
  const numbers = Array.from({ length: MOST_IN_HAND + 1 }, (_, size) =>
    h("option", { value: String(size) }, size || "?"),
  );
  const selects = [1, 0].map((at) => {
    const onchange = redrawing((/** @type {any} */ { target }) =>
      change({ sizes: sizes.map((old, each) => (each === at ? Number(target.value) : old)) }),
    );
    const select = h("select", { value: String(sizes[at]), onchange }, numbers);
    return h("label.field", null, h("span", null, t("Cards: {who}", { who: names[at + 1] })), select);
  });
  const held = sizes[0] + sizes[1];
  const misfit = t("The counter has {counted}, but these two hands have {held}.", { counted, held });
  return [
    choice(t("Landlord"), seats, landlord, (at) => change({ landlord: at })),
    h("div.sizes", null, selects),
    !sizes.includes(0) && held !== counted && h("p.muted", { role: "status" }, h("b.loss", null, misfit)),
  ];
}

/** @param {Seat} seat @param {Change} change */
function counterDeck(seat, change) {
  const unseen = unseenOf(seat);
  const ranks = tapped.counter === seat.counter ? tapped.ranks : "";
  /** @param {string} rank @param {number | "x"} digit @param {string} taps */
  function set(rank, digit, taps) {
    tapped = { counter: withCount(seat.counter, rank, digit), ranks: taps };
    change({ counter: tapped.counter });
  }
  /** @param {string} taps one more than before, or one fewer */
  function step(taps) {
    const rank = (taps.length > ranks.length ? taps : ranks).slice(-1);
    if (rank) set(rank, count(unseen, rank) + ranks.length - taps.length, taps);
  }
  const refill = (/** @type {string} */ rank) => set(rank, "x", ranks.replaceAll(rank, ""));
  return deck({ left: unseen, cards: ranks, most: DECK.length, change: step, refill });
}

/** @param {Seat} seat @param {"hand" | "last" | "after" | "before"} edit @param {Change} change */
function cardsDeck(seat, edit, change) {
  const isKnown = edit === "after" || edit === "before";
  const left = isKnown ? without(unseenOf(seat), seat.after + seat.before) : without(DECK, seat.hand + seat.last);
  return deck({ left, cards: seat[edit], most: MOST_IN_HAND, change: (cards) => change({ [edit]: cards }) });
}
