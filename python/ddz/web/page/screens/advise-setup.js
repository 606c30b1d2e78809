import { button, iconButton } from "../components/button.js";
import { choice } from "../components/choice.js";
import { deck } from "../components/deck.js";
import { closeDialog } from "../components/dialog.js";
import { biddingForm, showingForm, shuffleForm } from "../components/game-form.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { notice } from "../components/notice.js";
import { paste } from "../components/paste.js";
import { rulesForm, rulesSummary } from "../components/rules-form.js";
import { slot } from "../components/slot.js";
import { follow, go, goCorrected, stay } from "../lib/address.js";
import { DECK, KITTY, MOST_IN_HAND, without } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { choose } from "../lib/store.js";
import { blank, withLandlord } from "./advise-table.js";

/** @import {LinkTo, Seat} from "./advise.js" */

/** @typedef {"hand" | "kitty" | "after" | "before"} Place */

/** The other start keeps the hand. Its moves would be another game's, and Back brings these again. @param {Seat} seat @param {LinkTo} linkTo */
export function startChoice({ table, hand }, linkTo) {
  const tab = (/** @type {boolean} */ isTable, /** @type {string} */ name) => {
    const href = linkTo(isTable === table ? {} : { ...blank(), hand, table: isTable }, "hand");
    return h("a", { href, onclick: follow, "aria-current": isTable === table }, name);
  };
  const tabs = [tab(false, t("From the deal")), tab(true, t("In mid-game"))];
  return h("nav.levels", { "aria-label": t("A game elsewhere") }, tabs);
}

/** @param {string} help @param {(cards: string) => string} linkWith */
export const pasteCards = (help, linkWith) =>
  paste({
    title: t("Paste"),
    help,
    example: "3 3 4 5 6 7 8 9 10 J Q Q K A A 2 R",
    read: (task, text) =>
      task.run("read/cards", { text }, ({ cards }) => {
        closeDialog();
        go(linkWith(cards));
      }),
  });

/** @param {Seat} seat */
export const keptMovesNote = ({ moves }) =>
  moves.length > 0 &&
  notice("note", t("These are the hands at the start. The moves so far are kept where they still fit."));

/** @param {Seat} seat @param {string} named the place that is being filled @param {LinkTo} linkTo */
export function setup(seat, named, linkTo) {
  const names = seatNames(3, 0);
  const shown = /** @type {const} */ (["after", "before"]).filter((_, at) => seat.shown.includes(at + 1));
  /** @type {Place} */
  const edit = named === "kitty" ? named : (shown.find((place) => place === named) ?? "hand");
  /** @param {Partial<Seat>} changes */
  function change(changes, place = edit) {
    stay(linkTo(changes, place));
  }
  /** @param {Partial<Seat>} changes */
  function changeRules(changes) {
    choose(changes);
    change(changes);
  }
  const fill = (/** @type {string} */ cards) => change({ [edit]: cards });
  const slotOf = (/** @type {Place} */ place) => ({
    cards: seat[place] ?? "",
    isActive: edit === place,
    activate: () => change({}, place),
    change: fill,
  });
  const isWhole = seat.hand.length === MOST_IN_HAND; // a landlord's hand, with the kitty in it
  const held = [seat.hand, ...shown.map((place) => seat[place])];
  const whole = held.find((cards) => cards.length === MOST_IN_HAND);
  const left =
    whole && edit === "kitty"
      ? without(whole, seat.kitty ?? "")
      : without(DECK, held.join("") + (whole ? "" : (seat.kitty ?? "")));
  const landlord = isWhole ? 0 : seat.landlord;
  const empty = seat.hand !== "" && shown.find((place) => !seat[place]);
  const begin = () => goCorrected(linkTo(withLandlord(seat, landlord)));

  const seats = names.map((name, at) => /** @type {[number, string]} */ ([at, name]));
  /** @type {[number | null, string][]} */
  const landlords = [[null, t("Not yet")], ...seats];
  return layout({
    rules: rulesSummary(seat),
    top: startChoice(seat, linkTo),
    board: h(
      "section.board.filling",
      { "aria-label": t("Table") },
      slot({ name: t("Your hand, as dealt"), ...slotOf("hand") }),
      slot({ name: t("Kitty"), isOptional: true, ...slotOf("kitty") }),
      shown.map((place) =>
        slot({ name: t("Shown hand: {who}", { who: names[place === "after" ? 1 : 2] }), ...slotOf(place) }),
      ),
    ),
    deck: deck({ left, cards: seat[edit] ?? "", most: edit === "kitty" ? KITTY : MOST_IN_HAND, change: fill }),
    actions: [
      edit === "after" || edit === "before"
        ? pasteCards(t("The shown hand, as it was dealt."), (cards) => linkTo({ [edit]: cards }, edit))
        : pasteCards(t("Your hand, as it was dealt."), (cards) => linkTo({ hand: cards }, "hand")),
      iconButton("clear", t("Clear the hands"), seat.hand !== "" && (() => go(linkTo(blank(), "hand")))),
      empty
        ? button(t("Next hand"), empty !== edit && (() => change({}, empty)), { class: "primary" })
        : button(seat.moves.length ? t("Go on") : t("Get advice"), seat.hand !== "" && begin, { class: "primary" }),
    ],
    side: [
      keptMovesNote(seat),
      panel(
        t("A game elsewhere"),
        choice(t("Landlord"), landlords, landlord, (at) => change(withLandlord(seat, at))),
        seat.bids.length > 0 && h("p.muted", null, t("The bids are put aside while the landlord is named.")),
        landlord === null && choice(t("Bids first"), seats, seat.first_bidder, (at) => change({ first_bidder: at })),
        biddingForm(seat, changeRules),
        shuffleForm(seat, changeRules),
        showingForm(seat, change),
        rulesForm(seat, changeRules),
      ),
      keysHelp(),
    ],
  });
}
