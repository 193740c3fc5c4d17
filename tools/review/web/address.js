// The address holds what is on screen, as "#NAME?view=slider&filter=menu", so that a link, a reload
// and the Back button all return to it.

// Browsers limit how often the address may change, and a held key would pass the limit.
const ADDRESS_PAUSE_MILLISECONDS = 150;

const address = { run: null, waiting: null, timer: null };

function addressOf({ current, view, filter, drawer }) {
  const settings = [["view", view === "side" ? "" : view], ["filter", filter], ["list", drawer ? "open" : ""]];
  const query = String(new URLSearchParams(settings.filter(([, value]) => value)));
  return `#${current?.path ?? ""}${query && "?"}${query}`;
}

function readAddress() {
  const [, path, query] = location.hash.match(/^#?([^?]*)(.*)/);
  const settings = new URLSearchParams(query);
  const views = [...$("views").children].map((button) => button.dataset.view);
  Object.assign(address, { run: null, waiting: null });
  return {
    current: failures.find((failure) => failure.path === path) ?? null,
    view: views.includes(settings.get("view")) ? settings.get("view") : "side",
    filter: settings.get("filter") ?? "",
    drawer: settings.has("list"),
  };
}

function flushAddress() {
  clearTimeout(address.timer);
  address.timer = address.waiting && setTimeout(flushAddress, ADDRESS_PAUSE_MILLISECONDS);
  if (address.waiting) history.replaceState(null, "", address.waiting);
  address.waiting = null;
}

// Moves with the same `run`, one after another, are one entry of the history: Back undoes all the
// letters of a filter, or fifty presses of j, at once. With no run, a move is always an entry.
function noteInAddress(hash, run) {
  if (run && run === address.run) {
    address.waiting = hash;
    if (!address.timer) flushAddress();
  } else {
    flushAddress();
    history.pushState(null, "", hash);
  }
  address.run = run;
}
