// The list of failures by group, and the tick boxes that it shares with the overview.

const tickBoxes = []; // {box, members}
const groupViews = []; // {group, section, count}

// A box for one failure or for many. It acts on those that the filter lists.
function bindTickBox(box, members) {
  box.onclick = (event) => {
    event.stopPropagation();
    toggleTicks(members());
  };
  tickBoxes.push({ box, members });
  return box;
}

function tickBox(label, members) {
  return bindTickBox(element("input", { type: "checkbox", ariaLabel: `Accept ${label}` }), () => members);
}

const tickable = (members) => members.filter((failure) => failure.listed && failure.acceptable);

function showTicks() {
  for (const { box, members } of tickBoxes) {
    const open = tickable(members());
    const nticked = open.filter((failure) => failure.ticked).length;
    box.disabled = open.length === 0;
    box.checked = nticked > 0 && nticked === open.length;
    box.indeterminate = nticked > 0 && nticked < open.length;
  }
}

// `itemOf` makes the element of one failure.
function groupSection(group, itemOf) {
  const count = element("span", { className: "count" });
  const title = element("span", {}, ...withSwatches(group.title));
  const heading = element("h3", { className: "heading" }, tickBox(group.title, group.members), title, count);
  const section = element("section", {}, heading, ...group.members.map(itemOf));
  groupViews.push({ group, section, count });
  return section;
}

function captionOf(failure) {
  const name = element("bdi", {}, failure.name);
  return [
    tickBox(failure.name, [failure]),
    element("a", { className: "name", href: `#${failure.path}`, title: failure.name }, name),
    element("span", { className: "figure" }, briefFigure(failure)),
  ];
}

function buildList() {
  const rowOf = (failure) => {
    failure.row = element("div", { className: "row" }, ...captionOf(failure));
    failure.row.onclick = (event) => {
      event.preventDefault();
      choose(failure);
    };
    return failure.row;
  };
  $("list").append(...groups.map((group) => groupSection(group, rowOf)));
}

// A failure has a card once the overview has been opened.
const itemsOf = (failure) => (failure ? [failure.row, failure.card].filter(Boolean) : []);

function showListed() {
  for (const failure of failures) {
    for (const item of itemsOf(failure)) item.hidden = !failure.listed;
  }
  for (const { group, section, count } of groupViews) {
    const nlisted = listedOf(group.members).length;
    section.hidden = nlisted === 0;
    count.textContent = grouped(nlisted);
  }
  const nlisted = listedOf(failures).length;
  const total = counted(failures.length, "failure");
  $("tally").textContent = nlisted < failures.length ? `${grouped(nlisted)} of ${total}` : total;
  showTicks();
}

function markCurrent(failure) {
  for (const item of document.querySelectorAll("[aria-current]")) item.removeAttribute("aria-current");
  for (const item of itemsOf(failure)) {
    item.setAttribute("aria-current", "true");
    item.scrollIntoView({ block: "nearest" });
  }
}
