import { button, iconButton } from "../components/button.js";
import { choice } from "../components/choice.js";
import { deck } from "../components/deck.js";
import { closeDialog } from "../components/dialog.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { notice } from "../components/notice.js";
import { paste } from "../components/paste.js";
import { rulesForm, rulesSummary } from "../components/rules-form.js";
import { roleBadge, turnBadge } from "../components/seat.js";
import { slot } from "../components/slot.js";
import { go, goCorrected, here, stay } from "../lib/address.js";
import { DECK, emptied, MOST_IN_HAND, without } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { nothingEntered } from "../lib/entered.js";
import { t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { choose } from "../lib/store.js";

/** @import {Message, Position} from "../lib/types.js" */
/** @import {Level, LinkTo} from "./solve.js" */

const TABLE = 3;
const EXAMPLE = ["448999TJJQQAR", "336688TAA22B"];

/** @type {{address: string, notes: Message[]}} on how the position at that address was read */
export let pasted = { address: "", notes: [] };

/** Only another seat than the one to move can have made the play to beat. @param {Position} start */
function settled(start) {
  const { hands, turn, last, last_by } = start;
  const fits = last_by !== null && last_by !== turn && last_by < hands.length;
  return { ...start, last_by: last ? (fits ? last_by : (turn + hands.length - 1) % hands.length) : null };
}

/** The same seats and rules, with no cards. @param {Level} level @returns {Partial<Level>} */
export const blank = ({ start, seat }) => ({
  start: emptied(start),
  ...nothingEntered(),
  third: "",
  thirdIs: [],
  edit: seat,
});

/** @param {Level} level @param {LinkTo} linkTo */
export function setup(level, linkTo) {
  const { start, moves, seat: you, edit } = level;
  const { hands } = start;
  const names = seatNames(hands.length, you);
  const active = edit !== null && edit < hands.length ? edit : TABLE;

  /** @param {Partial<Position>} changes @param {Partial<Level>} [others] */
  function change(changes, others) {
    stay(linkTo({ start: settled({ ...start, ...changes }), ...others }));
  }
  const fill = (/** @type {string} */ cards) =>
    change(
      active === TABLE ? { last: cards || null } : { hands: hands.map((old, seat) => (seat === active ? cards : old)) },
    );
  const slotOf = (/** @type {number} */ place) => ({
    isActive: place === active,
    activate: () => change({}, { edit: place }),
    change: fill,
  });
  const seats = hands.map((_, offset) => {
    const seat = (you + offset) % hands.length;
    const badges = [roleBadge(seat, start.landlord), " ", seat === start.turn && turnBadge()];
    return slot({ name: names[seat], badges, cards: hands[seat], ...slotOf(seat) });
  });
  const table = slot({ name: t("Play to beat"), cards: start.last ?? "", isOptional: true, ...slotOf(TABLE) });

  const solve = () => goCorrected(linkTo({ edit: null }));
  const empty = hands.findIndex((cards, seat) => !cards && seat !== active);
  const isReady = hands[active] !== "";
  const primary =
    empty < 0
      ? button(t("Solve it"), isReady && solve, { class: "primary" })
      : button(t("Next hand"), isReady && (() => change({}, { edit: empty })), { class: "primary" });

  const isBlank = hands.join("") === "" && !start.last;
  const example = { ...emptied(start), hands: EXAMPLE, landlord: 0, turn: 0 };
  const pasting = paste({
    title: t("Paste"),
    help: t("Two or three hands in playing order, with a space or a / between them. Labelled lines are read too."),
    example: `${EXAMPLE.join(" ").replaceAll("T", "10")}\n\n${t("landlord: 3 K K\npeasant: 4 A")}`,
    read: (task, text, rules = start.rules) => {
      const { hands: _, ...standing } = start; // it holds where the text is silent
      task.run("read/position", { text, ...standing, rules }, ({ position, notes }) => {
        const seat = position.turn === start.turn && you < position.hands.length ? you : position.turn;
        closeDialog();
        goCorrected(linkTo({ start: position, seat, edit: null }));
        pasted = { address: here(), notes };
      });
    },
  });

  const cards = active === TABLE ? (start.last ?? "") : hands[active];
  return layout({
    rules: rulesSummary(start),
    board: h("section.board.filling", { "aria-label": t("Table") }, seats, table),
    deck: deck({ left: without(DECK, hands.join("") + (start.last ?? "")), cards, most: MOST_IN_HAND, change: fill }),
    actions: [
      pasting,
      isBlank
        ? button(t("Example"), () => go(linkTo({ ...blank(level), start: example, seat: 0, edit: null })), {
            class: "tool",
          })
        : iconButton("clear", t("Clear the hands"), () => go(linkTo(blank(level)))),
      primary,
    ],
    side: [
      moves.length > 0 &&
        notice("note", t("These are the hands at the start. The moves so far are kept where they still fit.")),
      options(level, names, change),
      keysHelp(),
    ],
  });
}

/** The third hand is put aside with all that named its seat, and comes back with them. @param {Level} level @param {number} players */
function reseated({ start, seat, third, thirdIs }, players) {
  const seats = { landlord: start.landlord, turn: start.turn, last_by: start.last_by ?? 0, seat };
  const moved = Object.entries(seats).flatMap(([name, at]) => (at === 2 ? [name] : []));
  const after = (/** @type {keyof typeof seats} */ name) =>
    players === 2 ? seats[name] % 2 : thirdIs.includes(name) ? 2 : seats[name];
  const hands = [...start.hands, third].slice(0, players);
  const aside = players === 2 ? { third: start.hands[2], thirdIs: moved } : { third: "", thirdIs: [] };
  return {
    position: { hands, landlord: after("landlord"), turn: after("turn"), last_by: after("last_by") },
    others: { ...aside, seat: after("seat"), edit: Math.max(hands.indexOf(""), 0) },
  };
}

/**
 * @param {Level} level
 * @param {string[]} names
 * @param {(changes: Partial<Position>, others?: Partial<Level>) => void} change
 */
function options(level, names, change) {
  const { start } = level;
  const seats = names.map((name, seat) => /** @type {[number, string]} */ ([seat, name]));
  const others = seats.filter(([seat]) => seat !== start.turn);
  /** @param {number} players */
  function seatPlayers(players) {
    const { position, others } = reseated(level, players);
    change(position, others);
  }
  const seatAs = (/** @type {string} */ role) => (/** @type {number} */ seat) =>
    change({ [role]: seat }, { thirdIs: level.thirdIs.filter((each) => each !== role) });
  return panel(
    t("Position"),
    choice(
      t("Players"),
      [
        [2, "2"],
        [3, "3"],
      ],
      names.length,
      seatPlayers,
    ),
    choice(t("To move"), seats, start.turn, seatAs("turn")),
    choice(t("Landlord"), seats, start.landlord, seatAs("landlord")),
    start.last && others.length > 1 && choice(t("Played last"), others, start.last_by ?? 0, seatAs("last_by")),
    rulesForm(start, (changes) => {
      if (changes.rules !== "custom") choose({ rules: changes.rules });
      change(changes);
    }),
  );
}
