/** What the entries that wait make of the saved game, and what Undo and Redo would do next. */

import { idOf } from "./outbox.js";

/**
 * @typedef {import("./server.js").Table} Table
 *
 * @callback Apply A game's own script has one. It changes the table as this entry will.
 * @param {Table} table
 * @param {URLSearchParams} fields
 * @param {number} coins What the entry's key said that it places.
 * @returns {boolean} False if only the server can tell.
 */

/**
 * A `table` of null is one that only the server can work out, as after a correction.
 * @param {import("./server.js").PanelData} saved
 * @param {import("./outbox.js").Item[]} waiting
 * @param {Apply} apply
 */
export function lookAhead(saved, waiting, apply) {
  /** @type {Table | null} */
  let table = saved.table;
  let [undo, redo] = [[...saved.undo], [...saved.redo]];
  // An entry whose answer got lost is on the saved board already.
  const arrived = [saved.latest, ...[...undo, ...redo].flatMap((tap) => [tap.target, tap.action])];

  for (const item of waiting.filter((each) => !arrived.includes(idOf(each)))) {
    const [id, fields] = [idOf(item), new URLSearchParams(item.fields)];
    const type = fields.has("removal") ? "removal" : fields.get("type");
    const from = [undo, redo].find((taps) => taps[0]?.target === fields.get("target"));
    const tap = type === "undo" && from?.shift();
    if (tap) {
      if (from === undo) redo.unshift({ ...tap, target: id, table });
      else undo.unshift({ ...tap, target: tap.action, table });
      table = tap.table;
    } else if (type === "undo") {
      [table, undo, redo] = [null, [], []];
    } else if (type !== "confirm") {
      undo.unshift({ target: id, action: id, says: item.says, table });
      redo = [];
      const isNew = type !== "removal" && !fields.has("replaces");
      table = table && isNew ? after(table, fields, item.coins ?? 0, apply) : null;
    }
  }
  return { table, undo: undo.at(0), redo: redo.at(0) };
}

/**
 * @param {Table} table
 * @param {URLSearchParams} fields
 * @param {number} coins
 * @param {Apply} apply
 */
function after(table, fields, coins, apply) {
  if (table.status === "finished") return table; // the server will refuse it
  const changed = { ...structuredClone(table), begun: true };
  if (fields.get("type") === "finish") return { ...changed, status: "finished" };
  return apply(changed, fields, coins) ? changed : null;
}
