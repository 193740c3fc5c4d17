// The list of failures by group, and the headings and captions that it shares with the overview.

const groupViews = []; // {group, section, count}

// `itemOf` makes the element of one failure.
function groupSection(group, itemOf) {
  const count = element("span", { className: "count" });
  const title = element("span", {}, ...withSwatches(group.title));
  const box = group.tickable ? [tickBox(group.title, inBulk(group.members), "Tick the group (g)")] : [];
  const heading = element("h3", { className: "heading" }, ...box, title, count);
  const section = element("section", {}, heading);
  for (const failure of group.members) section.append(itemOf(failure));
  groupViews.push({ group, section, count });
  return section;
}

// A row or a card. Reaching it with Tab chooses it, so that keys act on the failure in focus.
function itemFor(failure, className, open) {
  const item = element("div", { className: `${className} ${failure.category}` });
  item.onclick = (event) => {
    event.preventDefault();
    open(failure);
  };
  item.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && go({ current: failure }, "step"));
  return item;
}

function captionOf(failure) {
  const name = element("bdi", {}, failure.name);
  return [
    tickBox(failure.name, [failure], failure.refusal),
    element("a", { className: "name", href: `#${failure.path}`, title: failure.name }, name),
    element("span", { className: "figure" }, briefFigure(failure)),
  ];
}

function buildList() {
  const rowOf = (failure) => {
    failure.row = itemFor(failure, "row", (current) => go({ current, drawer: false }));
    failure.row.append(...captionOf(failure));
    return failure.row;
  };
  for (const group of groups) $("list").append(groupSection(group, rowOf));
}

// A failure has a card once the overview has been opened.
const itemsOf = (failure) => (failure ? [failure.row, failure.card].filter(Boolean) : []);

// "3 failures, 1 flaky": rows that passed are counted apart.
function tallyText() {
  const count = (category) => failures.filter((failure) => failure.category === category).length;
  const apart = [[count("flaky"), "flaky"], [count("expected-failure"), "expected"]].filter(([n]) => n > 0);
  const main = counted(inBulk(failures).length, readOnly ? "picture" : "failure");
  return [main, ...apart.map(([n, word]) => `${grouped(n)} ${word}`)].join(", ");
}

function showListed() {
  for (const failure of failures) {
    for (const item of itemsOf(failure)) item.hidden = !failure.listed;
  }
  for (const { group, section, count } of groupViews) {
    const nlisted = listedOf(group.members).length;
    section.hidden = nlisted === 0;
    count.textContent = grouped(nlisted) + (group.alike ? " alike" : "");
  }
  const nlisted = listedOf(failures).length;
  $("tally").textContent = (nlisted < failures.length ? `${grouped(nlisted)} of ` : "") + tallyText();
  showTicks();
}

function markCurrent(failure) {
  for (const item of document.querySelectorAll(":is(.row, .card)[aria-current]")) item.removeAttribute("aria-current");
  for (const item of itemsOf(failure)) {
    item.setAttribute("aria-current", "true");
    item.scrollIntoView({ block: "nearest" });
  }
}
