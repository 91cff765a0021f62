/** Runes: drawing the moves that wait. The server has the last word. */

import { game, pencilIn, usePencil } from "../play/board.js";
import { all, byId, copyOf } from "../play/server.js";

/** @type {import("../play/waiting.js").Apply} */
function apply(table, fields, stoneCoins) {
  const board = all("#board > .trays")[0] ?? copyOf(byId("reopened"));
  const [perStone, perFormation] = [board.dataset.perStone, board.dataset.perFormation].map(Number);
  /** @param {string} name */
  const number = (name) => Number(fields.get(name));
  /** @type {(seat: number, coins: number, formations?: number) => void} */
  const move = (seat, coins, formations = 0) => {
    const tray = table.seats[seat];
    tray.formations += formations;
    tray.coins = Math.max(0, tray.coins + coins - formations * perFormation);
  };
  const [type, player] = [fields.get("type") ?? "", number("player")];
  const owner = fields.has("owner") ? number("owner") : player;
  if (fields.has("missed")) move(owner, -number("coins"));
  if (type === "overbuild" || type === "replace_coins")
    move(owner, number("coins"), -number("breaks"));
  if (type === "replace_coins") move(player, -number("coins"));
  if (type === "formation" || type === "break") move(player, 0, type === "break" ? -1 : 1);
  if (type === "extra_coins") move(player, -Math.min(number("roll"), perStone - number("coins")));
  if (stoneCoins) move(player, -stoneCoins);
  const usesRitual = fields.has("ritual") || /ritual|_coins/.test(type);
  if (usesRitual || fields.get("colour") === "black") table.seats[player].rituals = null;
  for (const [seat, tray] of type === "trays" ? table.seats.entries() : []) {
    tray.formations -= number(`p${seat}-breaks`);
    tray.coins = number(`p${seat}-tray`);
  }
  if (table.seats.some((tray) => !tray.coins)) table.status = "finished";
  return true;
}

/** @param {import("../play/server.js").Table} table */
function draw(table) {
  for (const [seat, { coins, formations, rituals }] of table.seats.entries()) {
    const [tray, saved] = [byId(`seat-${seat}`), game.data.table.seats[seat]];
    Object.assign(tray, { search: `panel=${table.begun ? "stone" : "opening"}&player=${seat}` });
    if (formations !== saved.formations || rituals !== saved.rituals)
      all(".held", tray)[0].textContent = "…";
    if (coins === saved.coins) continue;
    pencilIn(all(".left", tray)[0], coins);
    for (const [index, coin] of all(".stacks > *", tray).entries())
      coin.classList.toggle("waits", coin.matches("b") !== index < coins);
  }
}

usePencil({ apply, draw });
