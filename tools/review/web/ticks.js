// Ticks, and the boxes that show them.

const tickBoxes = []; // {box, members}

// A tick outlives a reload, but not a run that changed the frame or a golden. One tab may visit
// many folders.
const TICKS_KEY = `ticks ${pageFolder}`;
const tickKey = (failure) => `${failure.token} ${failure.key} ${failure.path}`;

const tickable = (members) => members.filter((failure) => failure.listed && failure.acceptable);

// An expected failure or a flaky row passed, so its frame is ticked only by itself.
const inBulk = (members) => members.filter((failure) => !failure.passes);

function setTicks(members, ticked) {
  for (const failure of tickable(members)) failure.ticked = ticked;
  remember(TICKS_KEY, failures.filter((failure) => failure.ticked).map(tickKey));
  showTicks();
  showCommand();
}

function toggleTicks(members) {
  setTicks(members, tickable(members).some((failure) => !failure.ticked));
}

function restoreTicks() {
  const keys = new Set(recall(TICKS_KEY));
  for (const failure of failures) failure.ticked = failure.acceptable && keys.has(tickKey(failure));
}

// A box for one failure or for many. It acts on those that the filter lists.
function bindTickBox(box, members) {
  box.onclick = (event) => {
    event.stopPropagation();
    toggleTicks(members());
  };
  tickBoxes.push({ box, members });
  return box;
}

function tickBox(label, members, title = "") {
  return bindTickBox(element("input", { type: "checkbox", ariaLabel: `Accept ${label}`, title }), () => members);
}

function showTicks() {
  for (const { box, members } of tickBoxes) {
    const open = tickable(members());
    const nticked = open.filter((failure) => failure.ticked).length;
    box.disabled = open.length === 0;
    box.checked = nticked > 0 && nticked === open.length;
    box.indeterminate = nticked > 0 && nticked < open.length;
  }
}
