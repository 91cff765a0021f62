/** When a part of a panel is offered. See `Condition` in conditions.py, which does the same. */

/**
 * @param {string} condition Such as "formations 2 owner".
 * @param {Record<string, number>[]} seats
 * @param {number | null} player
 * @param {number | null} owner
 */
export function holds(condition, seats, player, owner) {
  const [what, least, of] = condition.split(" ");
  /** @param {number} seat */
  const asked = (seat) =>
    of === "rival" || of === "owner"
      ? seat !== player && (of === "rival" || owner === null || owner === seat)
      : seat === (of === "player" ? player : Number(of));
  const amounts = seats.map((has, seat) => (what === `seat-${seat}` ? 1 : (has[what] ?? 0)));
  return amounts.some((amount, seat) => asked(seat) && amount >= Number(least));
}
