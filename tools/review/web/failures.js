// The failures, and what is said of each.

const data = JSON.parse($("data").textContent);

// A folder that compares two revisions has nothing to accept.
const readOnly = data.failures.every((record) => record.readOnly);

// For each status: the title of its section, and a sentence for a failure that has no other.
const STATUS_WORDS = {
  "different": ["Pictures changed", "The pictures differ."],
  "size-mismatch": ["Size changed", "The sizes differ."],
  "bytes": ["Bytes changed", "The bytes differ."],
  "stale-variant": ["Stale variants", "The shared golden has changed since this variant was accepted. " +
    "See that the frame has the same change, and accept it again. If it has not, the change never reached this kind of machine."],
  "missing-golden": ["New", readOnly ? "The picture was added." : "There is no golden yet."],
  "missing-actual": readOnly ? ["Deleted", "The picture was deleted."] : ["Not produced", "No frame was produced."],
  "unexpected-pass": ["Unexpected passes", "The row is marked xfail, and passed. Remove the mark if its bug is fixed."],
  "trouble": ["Errors", "Nothing could be compared."],
  "flaky": ["Flaky", "The row passed on a later try. This is a try that failed."],
  "expected-failure": ["Expected failures", "The row is marked xfail, and failed as expected."],
};

const TROUBLE_SENTENCES = {
  "not-started": "The command could not be started.",
  "exited": "The command failed.",
  "signalled": "The command crashed, or was killed.",
  "timeout": "The command ran out of time.",
  "touched-golden": "The command changed its own golden. Restore the golden.",
  "unwanted-skip": "The row would have been skipped, and the run allows no skips.",
  "setup-failed": "The row's setup failed, so it did not run.",
  "service-failed": "The row's service was never ready, or ended too soon.",
  "verify-failed": "The row's verify command refused this output.",
  "relation-failed": "The frame fails its same-as or differs-from rule.",
  "duplicate-name": "Two different frames have this one name.",
};

const COMPARED = ["different", "size-mismatch"];
const isNoise = (change) => ["edges", "rounding"].includes(change.kind);
const makesGap = (change) => /^(rows|columns)-/.test(change.kind);
const REVISION_WORDS = { "missing-golden": "added", "missing-actual": "deleted" };
const statusText = ({ status, category }) => (readOnly && REVISION_WORDS[category]) || status.replaceAll("-", " ");

// A record with no list of changes still says where pixels differ.
function changesOf({ result, lineup }) {
  if (result.changes?.length) return result.changes.map((change, i) => ({ ...change, linedBox: lineup?.boxes[i] }));
  const boxes = result.regions?.length ? result.regions : result.box ? [result.box] : [];
  return boxes.map((box) => ({ box }));
}

// What stands above the list of changes: what the status means, and a cause that the list lacks.
function sentenceOf({ result, status }, category, changes) {
  const meaning = (category === "trouble" && TROUBLE_SENTENCES[status]) || STATUS_WORDS[category][1];
  const cause = changes[0]?.text ? "" : (result.cause?.text ?? result.note ?? "");
  if (!COMPARED.includes(category)) return `${meaning} ${cause}`.trim();
  return changes[0]?.text ? "" : cause || meaning;
}

function prepareFailure(record) {
  const { result, suffixes } = record;
  const status = record.bytes && record.status === "different" ? "bytes" : record.status;
  const category = Object.hasOwn(STATUS_WORDS, status) ? status : "trouble";
  const changes = changesOf(record);
  const sentence = sentenceOf(record, category, changes);
  return {
    ...record,
    size: sizeOfAll([result.expected, result.actual]),
    category,
    changes,
    totalChanges: Math.max((result.changes?.length ? result.total_changes : result.total_regions) ?? 0, changes.length),
    sentence,
    headline: sentence || changes[0].text,
    hasPictures: !record.bytes && Boolean(suffixes.expected || suffixes.actual),
    acceptable: !record.refusal,
    ticked: false,
    listed: true,
  };
}

// The one figure that stands beside its name.
function briefFigure(failure) {
  const { result, category, bytes } = failure;
  if (result.differing > 0 && category !== "trouble") return `${grouped(result.differing)} px`;
  const sized = category === "size-mismatch" || (category === "missing-golden" && !bytes);
  return sized ? sizeText(result.actual) : statusText(failure);
}

function partLabel(failure, part) {
  if (part === "shared") return "shared golden";
  return part === "expected" && failure.usedVariant ? `variant ${failure.variant}` : part;
}

// ---- The filter ----

// Text as the filter compares it: without letter case or accents, and in one spelling.
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("colou", "colo").replaceAll("grey", "gray");
}

function wordsOf(failure) {
  const { name, status, sentence, message, refusal, variant, result, changes, group } = failure;
  const accounts = [result.cause ?? {}, ...changes].flatMap(({ kind, text }) => [kind, KIND_TITLES[kind], text]);
  return folded([name, status, sentence, message, refusal, variant, group.title, ...accounts].join("\n"));
}

// Every word of the query must occur.
function applyFilter(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  for (const failure of failures) {
    failure.listed = words.every((word) => (failure.words ??= wordsOf(failure)).includes(word));
  }
}

const listedOf = (members) => members.filter((failure) => failure.listed);
