// The failures, what is said of each, and their groups.

const data = JSON.parse($("data").textContent);

const CAUSE_TITLES = {
  "recolor": "Colours changed",
  "shift": "Content moved",
  "rows-inserted": "Rows inserted",
  "rows-removed": "Rows removed",
  "flip-vertical": "Upside down",
  "swap-red-blue": "Red and blue swapped",
  "premultiplied": "Alpha multiplied in",
  "alpha-only": "Only alpha changed",
  "invisible": "Only under alpha 0",
  "scale": "Scaled",
  "blank": "Blank frame",
  "edges": "Only antialiased edges",
};

// For failures without a cause: the title of their group, and a sentence. They are listed in this
// order, after those with a cause.
const STATUS_WORDS = {
  "different": ["Other changes", "No single cause was found."],
  "size-mismatch": ["Size changed", "The sizes differ."],
  "bytes": ["Bytes changed", "The bytes differ."],
  "missing-golden": ["New", "There is no golden yet."],
  "missing-actual": ["Not produced", "There is a golden, and nothing to compare it with."],
  "trouble": ["Errors", "Nothing could be compared."],
};

function prepareFailure(record) {
  const { result, suffixes } = record;
  const size = {
    width: Math.max(result.expected.width, result.actual.width),
    height: Math.max(result.expected.height, result.actual.height),
  };
  const status = record.bytes && record.status === "different" ? "bytes" : record.status;
  const category = Object.hasOwn(STATUS_WORDS, status) ? status : "trouble";
  return {
    ...record,
    size,
    category,
    cause: result.cause ?? null,
    sentence: result.cause?.text ?? result.note ?? STATUS_WORDS[category][1],
    regions: result.regions?.length ? result.regions : result.box ? [result.box] : [],
    hasPictures: !record.bytes && Boolean(suffixes.expected || suffixes.actual),
    acceptable: Boolean(suffixes.actual) && !record.unfit,
    ticked: false,
    listed: true,
  };
}

// The one figure that stands beside its name.
function briefFigure({ result, status, category, bytes }) {
  if (result.differing > 0) return `${grouped(result.differing)} px`;
  const sized = category === "size-mismatch" || (category === "missing-golden" && !bytes);
  return sized ? sizeText(result.actual) : status.replaceAll("-", " ");
}

const ONE_RECOLOR = /^[^#]*(#[0-9a-f]+) became (#[0-9a-f]+)[^#]*$/;

// A cause that leaves pixels over is kept apart, so that ticking a group accepts no surprise.
function causeTitle({ cause }, detailed) {
  const change = detailed && cause.kind === "recolor" && cause.text.match(ONE_RECOLOR);
  const title = change ? `${change[1]} → ${change[2]}` : (CAUSE_TITLES[cause.kind] ?? cause.kind);
  return cause.unexplained > 0 ? `${title}, and more` : title;
}

function groupBy(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!found.has(key)) found.set(key, []);
    found.get(key).push(item);
  }
  return found;
}

const largestFirst = (found) => [...found].sort(([, a], [, b]) => b.length - a.length);

// Causes come first, the commonest at the top. Failures that share one change of colour are a
// group of their own.
function makeGroups(all) {
  const explained = all.filter((failure) => failure.cause);
  const alike = groupBy(explained, (failure) => causeTitle(failure, true));
  const titleOf = (failure) => causeTitle(failure, alike.get(causeTitle(failure, true)).length > 1);
  const byCause = largestFirst(groupBy(explained, (failure) => failure.cause.kind))
    .flatMap(([, members]) => largestFirst(groupBy(members, titleOf)));
  const byStatus = Object.entries(STATUS_WORDS)
    .map(([category, [title]]) => [title, all.filter((f) => !f.cause && f.category === category)]);
  return [...byCause, ...byStatus]
    .filter(([, members]) => members.length > 0)
    .map(([title, members]) => ({ title, members }));
}

const groups = makeGroups(data.failures.map(prepareFailure));
const failures = groups.flatMap((group) => group.members);
for (const group of groups) {
  for (const failure of group.members) {
    const { name, status, sentence, cause } = failure;
    failure.group = group;
    failure.words = [name, status, sentence, cause?.kind, group.title].join("\n").toLowerCase();
  }
}

const listedOf = (members) => members.filter((failure) => failure.listed);

// Every word of the query must occur.
function applyFilter(query) {
  const words = query.toLowerCase().split(/\s+/);
  for (const failure of failures) failure.listed = words.every((word) => failure.words.includes(word));
}
