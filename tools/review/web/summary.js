// What is said of one failure: its name, its changes and its figures.

function figure(label, value, note = "", failed = false) {
  const shown = element("dd", { className: failed ? "failed" : "" }, value, element("small", {}, note));
  return element("div", {}, element("dt", {}, label), shown);
}

function gateFigures(result) {
  const { differing, compared, strays, allowed, failed_gates: gates } = result;
  return [
    figure("Differing pixels", `${grouped(differing)} (${shareText(differing, compared)})`,
      ` · ${grouped(allowed.differing)} allowed`, gates.includes("area")),
    figure(`Strays, past delta ${allowed.delta}`, grouped(strays),
      ` · ${grouped(allowed.strays)} allowed`, gates.includes("channel")),
    figure("Worst delta", String(result.worst_delta)),
  ];
}

function figuresOf({ result, cpu, category }) {
  const figures = result.compared > 0 ? gateFigures(result) : [];
  const sized = result.actual.width > 0 ? result.actual : result.expected;
  if (category === "size-mismatch") {
    figures.push(figure("Size", `${sizeText(result.expected)} → ${sizeText(result.actual)}`, "", true));
  } else if (sized.width > 0) {
    figures.push(figure("Size", sizeText(sized)));
  }
  if (result.box) figures.push(figure("Changed box", sizeText(result.box), ` at ${result.box.x}, ${result.box.y}`));
  if (result.forgiven > 0) figures.push(figure("Forgiven as antialiasing", grouped(result.forgiven)));
  if (result.masked > 0) figures.push(figure("Masked", grouped(result.masked)));
  if (result.compared > 0 && cpu) figures.push(figure("CPU path", cpu));
  return figures;
}

// Each goes to its change. Those past the record's limit are counted.
function changeItems({ changes, totalChanges }) {
  const item = (change, index) => {
    const button = element("button", { onclick: () => stageGoToChange(index) }, ...withSwatches(change.text));
    return element("li", { className: isNoise(change) ? "noise" : "" }, button);
  };
  if (!changes[0]?.text) return [];
  const rest = totalChanges - changes.length;
  return [...changes.map(item), ...(rest > 0 ? [element("li", { className: "rest" }, `and ${counted(rest, "more change")}`)] : [])];
}

function markChange(index) {
  [...$("changes").children].forEach((item, i) => (item.ariaCurrent = i === index));
  $("changes").children[index]?.scrollIntoView({ block: "nearest" });
}

let summarized = null;

function showSummary(failure) {
  if (failure === summarized) return;
  summarized = failure;
  const link = (part) => element("a", { href: fileUrl(failure, part), target: "_blank" }, part);
  const badge = (text, className) => element("span", { className: `badge ${className}` }, text);
  const variant = failure.variant ? [badge(`variant ${failure.variant}`, "plain")] : [];
  $("name").textContent = failure.name;
  $("badges").replaceChildren(badge(statusText(failure), failure.passes ? "plain" : ""), ...variant);
  $("files").replaceChildren(...Object.keys(failure.suffixes).map(link));
  $("cause").replaceChildren(...(failure.sentence ? withSwatches(failure.sentence) : []));
  $("refusal").textContent = failure.refusal && !readOnly ? `It cannot be accepted: ${failure.refusal}.` : "";
  $("changes").replaceChildren(...changeItems(failure));
  $("account").scrollTop = 0;
  $("figures").replaceChildren(...figuresOf(failure));
}
