// The table of results: a line for each solver, which fills in as the clock runs, and one for the floor.

/** @type {(record: Record) => number | undefined} */
const stepsOf = ({ search }) => (search.ladder ? search.ladder.length - 1 : undefined);

/**
 * @param {string} kind
 * @param {(string | number)[]} cells
 * @returns {HTMLTableRowElement}
 */
function scoreLine(kind, ...cells) {
  const row = Object.assign(document.createElement("tr"), { className: kind });
  for (const text of cells) row.insertCell().textContent = text;
  return row;
}

/** @param {Record[]} records */
function showScores(records) {
  const rivals = records.filter((record) => stepsOf(record) === facts.fewest && !record.search.incomplete);
  const least = Math.min(...rivals.map((record) => record.rows.length));
  const winners = rivals.filter((record) => record.rows.length === least);
  const lines = records.map((record) => {
    const { search, time, isFinished } = record;
    if (search.incomplete) return scoreLine("", search.name, "incomplete", "", (isFinished && stepsOf(record)) || "");
    if (!isFinished) return scoreLine("", search.name, time, "", "");
    const wins = winners.includes(record) && winners.length < records.length;
    const overFloor = facts.floor && search.ladder ? (time / facts.floor).toFixed(time < 10 * facts.floor ? 1 : 0) : "";
    const steps = stepsOf(record) ?? (search.limit ? "limit" : "failed");
    return scoreLine(wins ? "winner" : "", search.name, time, overFloor, steps);
  });
  lines.push(scoreLine("floor", "floor", facts.floor ?? "", "", facts.fewest));
  document.getElementById("scores").replaceChildren(...lines);
}
