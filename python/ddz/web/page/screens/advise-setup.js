import { button, iconButton } from "../components/button.js";
import { choice } from "../components/choice.js";
import { deck } from "../components/deck.js";
import { closeDialog } from "../components/dialog.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { notice } from "../components/notice.js";
import { paste } from "../components/paste.js";
import { biddingForm, rulesForm, rulesSummary } from "../components/rules-form.js";
import { slot } from "../components/slot.js";
import { go, goCorrected, stay } from "../lib/address.js";
import { DECK, KITTY, MOST_IN_HAND, without } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { choose } from "../lib/store.js";
import { blank, withLandlord } from "./advise-table.js";

/** @import {LinkTo, Seat} from "./advise.js" */

/** @param {Seat} seat @param {"hand" | "kitty"} edit @param {LinkTo} linkTo */
export function setup(seat, edit, linkTo) {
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
  const slotOf = (/** @type {"hand" | "kitty"} */ place) => ({
    cards: seat[place] ?? "",
    isActive: edit === place,
    activate: () => change({}, place),
    change: fill,
  });
  const isWhole = seat.hand.length === MOST_IN_HAND; // a landlord's hand, with the kitty in it
  const taken = isWhole ? (seat[edit] ?? "") : seat.hand + (seat.kitty ?? "");
  const left = without(isWhole && edit === "kitty" ? seat.hand : DECK, taken);
  const landlord = isWhole ? 0 : seat.landlord;
  const begin = () => goCorrected(linkTo(withLandlord(seat, landlord)));

  const seats = seatNames(3, 0).map((name, at) => /** @type {[number, string]} */ ([at, name]));
  /** @type {[number | null, string][]} */
  const landlords = [[null, t("Not yet")], ...seats];
  return layout({
    rules: rulesSummary(seat),
    board: h(
      "section.board.filling",
      { "aria-label": t("Table") },
      slot({ name: t("Your hand, as dealt"), ...slotOf("hand") }),
      slot({ name: t("Kitty"), isOptional: true, ...slotOf("kitty") }),
    ),
    deck: deck({ left, cards: seat[edit] ?? "", most: edit === "kitty" ? KITTY : MOST_IN_HAND, change: fill }),
    actions: [
      paste({
        title: t("Paste"),
        help: t("Your hand, as it was dealt."),
        example: "3 3 4 5 6 7 8 9 10 J Q Q K A A 2 R",
        read: (task, text) =>
          task.run("read/cards", { text }, ({ cards }) => {
            closeDialog();
            go(linkTo({ hand: cards }, "hand"));
          }),
      }),
      iconButton("clear", t("Clear the hands"), seat.hand !== "" && (() => go(linkTo(blank(), "hand")))),
      button(seat.moves.length ? t("Go on") : t("Get advice"), seat.hand !== "" && begin, { class: "primary" }),
    ],
    side: [
      seat.moves.length > 0 &&
        notice("note", t("These are the hands at the start. The moves so far are kept where they still fit.")),
      panel(
        t("A game elsewhere"),
        choice(t("Landlord"), landlords, landlord, (at) => change(withLandlord(seat, at))),
        seat.bids.length > 0 && h("p.muted", null, t("The bids are put aside while the landlord is named.")),
        landlord === null && choice(t("Bids first"), seats, seat.first_bidder, (at) => change({ first_bidder: at })),
        biddingForm(seat, changeRules),
        rulesForm(seat, changeRules),
      ),
      keysHelp(),
    ],
  });
}
