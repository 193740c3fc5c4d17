// The groups of the list. Failures are alike only if they have the same signature, which the
// programs give to the same changes wherever those lie. So one tick for such a group accepts nothing
// that its first member does not show.

const KIND_TITLES = {
  "recolor": "Colour changed",
  "shift": "Moved",
  "rows-inserted": "Rows inserted",
  "rows-removed": "Rows removed",
  "columns-inserted": "Columns inserted",
  "columns-removed": "Columns removed",
  "flip-vertical": "Upside down",
  "swap-red-blue": "Red and blue swapped",
  "premultiplied": "Alpha multiplied in",
  "alpha-only": "Only alpha changed",
  "invisible": "Only under alpha 0",
  "scale": "Scaled",
  "blank": "Blank frame",
  "added": "Added",
  "removed": "Removed",
  "resized": "Resized",
  "weight": "Bolder or thinner",
  "nudged": "Nudged",
  "edges": "Antialiasing noise",
  "rounding": "Rounding noise",
  "replaced": "Drawn otherwise",
};

// A change in a few words, without its place, which differs within a group.
function changeTitle({ kind, colors, dx, dy, count }) {
  const opaque = (color) => color.replace(/^(#.{6})ff$/, "$1");
  const way = (distance, back, on) => (distance ? [`${Math.abs(distance)} ${distance < 0 ? back : on}`] : []);
  if (kind === "recolor" && colors?.length) return `${opaque(colors[0].from)} → ${opaque(colors[0].to)}`;
  if (kind === "shift") return `Moved ${[...way(dx, "left", "right"), ...way(dy, "up", "down")].join(", ")}`;
  const [, line, verb] = kind.match(/^(row|column)s-(.*)/) ?? [];
  return line && count ? `${counted(count, line)} ${verb}` : (KIND_TITLES[kind] ?? kind);
}

function changesTitle({ changes }) {
  const titles = groupBy(changes.map(changeTitle), String).map((same) => (same.length > 1 ? `${same.length} × ` : "") + same[0]);
  return titles.slice(0, 3).join(" + ") + (titles.length > 3 ? ` + ${titles.length - 3} more` : "");
}

function groupBy(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!found.has(key)) found.set(key, []);
    found.get(key).push(item);
  }
  return [...found.values()];
}

const largestFirst = (lists) => lists.sort((a, b) => b.length - a.length);

// Alike failures come first, then those that have no like, by their first change, and then the rest
// by status. Only a group whose members need no separate look has a tick box, `tickable`.
function makeGroups(all) {
  const isSigned = ({ category, result, changes }) => COMPARED.includes(category) && result.signature && changes[0]?.kind;
  const bySignature = groupBy(all.filter(isSigned), (failure) => `${failure.category} ${failure.result.signature}`);
  const alike = largestFirst(bySignature.filter((members) => members.length > 1));
  const single = bySignature.filter((members) => members.length === 1).flat();
  return [
    ...alike.map((members) => ({ title: changesTitle(members[0]), members, alike: true, tickable: true })),
    { title: "One of a kind", members: largestFirst(groupBy(single, (failure) => failure.changes[0].kind)).flat() },
    ...Object.entries(STATUS_WORDS).map(([category, [title]]) => ({
      title,
      members: all.filter((failure) => failure.category === category && !isSigned(failure)),
      tickable: category === "missing-golden",
    })),
  ].filter(({ members }) => members.length > 0);
}

const groups = makeGroups(data.failures.map(prepareFailure));
const failures = groups.flatMap((group) => group.members);
for (const group of groups) {
  for (const failure of group.members) failure.group = group;
}
