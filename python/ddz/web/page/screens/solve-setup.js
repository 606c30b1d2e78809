import { button, iconButton } from "../components/button.js";
import { choice } from "../components/choice.js";
import { deck } from "../components/deck.js";
import { closeDialog } from "../components/dialog.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { notice } from "../components/notice.js";
import { paste } from "../components/paste.js";
import { rulesForm } from "../components/rules-form.js";
import { roleBadge, turnBadge } from "../components/seat.js";
import { slot } from "../components/slot.js";
import { trouble } from "../components/status.js";
import { go, stay } from "../lib/address.js";
import { Task } from "../lib/api.js";
import { DECK, emptied, MOST_IN_HAND, without } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { capitalized, t, tn } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { keep, stored } from "../lib/store.js";
import { tell } from "./solve-analysis.js";

/** @import {Position} from "../lib/types.js" */
/** @import {Level, LinkTo} from "./solve.js" */

const TABLE = 3;
const EXAMPLE = ["448999TJJQQAR", "336688TAA22B"];
const checking = new Task();

/** Only another seat than the one to move can have made the play to beat. @param {Position} start */
function settled(start) {
  const { hands, turn, last, last_by } = start;
  const fits = last_by !== null && last_by !== turn && last_by < hands.length;
  return { ...start, last_by: last ? (fits ? last_by : (turn + hands.length - 1) % hands.length) : null };
}

/** @param {Level} level @param {LinkTo} linkTo */
export function setup({ start, moves, seat: you, edit }, linkTo) {
  const { hands } = start;
  const names = seatNames(hands.length, you);
  const active = edit !== null && edit < hands.length ? edit : TABLE;

  /** @param {Partial<Position>} changes @param {Partial<Level>} [others] */
  function change(changes, others) {
    checking.clear();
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

  const solve = () =>
    checking.run("line", { position: start, moves, drop_misfits: true }, (line) => {
      go(linkTo({ start: line.start, moves: line.moves.map((made) => made.move), edit: null }));
      const count = line.dropped.length;
      tell(
        count
          ? [
              tn(
                "{count} move no longer fits, and was taken back.",
                "{count} moves no longer fit, and were taken back.",
                count,
              ),
            ]
          : [],
      );
    });
  const empty = hands.findIndex((cards, seat) => !cards && seat !== active);
  const isReady = hands[active] !== "";
  const primary =
    empty < 0
      ? button(t("Solve it"), isReady && solve, { class: "primary" })
      : button(t("Next hand"), isReady && (() => change({}, { edit: empty })), { class: "primary" });

  const cleared = emptied(start);
  const isBlank = hands.join("") === "" && !start.last;
  const example = { ...cleared, hands: EXAMPLE, landlord: 0, turn: 0 };
  const preset = start.rules === "custom" ? stored.rules.rules : start.rules;
  const pasting = paste({
    title: t("Paste"),
    help: t("Two or three hands in playing order, with a space or a / between them. Labelled lines are read too."),
    example: `${EXAMPLE.join(" ")}\n\n${t("landlord: 3 K K\npeasant: 4 A")}`,
    read: (task, text) =>
      task.run("read/position", { text, rules: preset, ban: start.ban }, ({ position, notes }) => {
        closeDialog();
        go(linkTo({ start: position, seat: position.turn, moves: [], edit: null }));
        tell(notes.map((note) => capitalized(note.message)));
      }),
  });

  const cards = active === TABLE ? (start.last ?? "") : hands[active];
  return layout({
    board: h("section.board.filling", { "aria-label": t("Table") }, seats, table),
    dock: [
      trouble(checking),
      deck({ left: without(DECK, hands.join("") + (start.last ?? "")), cards, most: MOST_IN_HAND, change: fill }),
    ],
    actions: [
      pasting,
      isBlank
        ? button(t("Example"), () => go(linkTo({ start: example, seat: 0, moves: [], edit: null })), { class: "tool" })
        : iconButton("clear", t("Clear the hands"), () => go(linkTo({ start: cleared, moves: [], edit: you }))),
      primary,
    ],
    side: [
      moves.length > 0 &&
        notice("note", t("These are the hands at the start. The moves so far are kept where they still fit.")),
      options(start, names, change),
      keysHelp(),
    ],
  });
}

/**
 * @param {Position} start
 * @param {string[]} names
 * @param {(changes: Partial<Position>, others?: Partial<Level>) => void} change
 */
function options(start, names, change) {
  const seats = names.map((name, seat) => /** @type {[number, string]} */ ([seat, name]));
  const others = seats.filter(([seat]) => seat !== start.turn);
  /** @param {number} players */
  function seatPlayers(players) {
    const hands = [...start.hands, ""].slice(0, players);
    const edit = Math.max(hands.indexOf(""), 0);
    change({ hands, landlord: start.landlord % players, turn: start.turn % players }, { edit, seat: 0, moves: [] });
  }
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
    choice(t("To move"), seats, start.turn, (turn) => change({ turn })),
    choice(t("Landlord"), seats, start.landlord, (landlord) => change({ landlord })),
    start.last &&
      others.length > 1 &&
      choice(t("Played last"), others, start.last_by ?? 0, (seat) => change({ last_by: seat })),
    rulesForm(start, (changes) => {
      keep({ rules: { ...stored.rules, rules: changes.rules ?? stored.rules.rules } });
      change(changes);
    }),
  );
}
