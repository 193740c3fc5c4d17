// What is said of one failure: its name, cause and figures, and the text of a byte golden.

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
  if (result.masked > 0) figures.push(figure("Masked", grouped(result.masked)));
  if (result.compared > 0 && cpu) figures.push(figure("CPU path", cpu));
  return figures;
}

function showSummary(failure) {
  const link = (part) => element("a", { href: fileUrl(failure, part), target: "_blank" }, part);
  $("name").textContent = failure.name;
  $("status").textContent = failure.status.replaceAll("-", " ");
  $("files").replaceChildren(...Object.keys(failure.suffixes).map(link));
  $("cause").replaceChildren(...withSwatches(failure.sentence));
  $("figures").replaceChildren(...figuresOf(failure));
  $("message").textContent = failure.message;
}

// Marks the words that are not those at the same place in the other text.
function markedText(lines, otherLines) {
  const text = element("pre");
  lines.forEach((line, row) => {
    const other = otherLines ? (otherLines[row] ?? "") : line;
    if (line === other) return text.append(`${line}\n`);
    const otherWords = other.split(/(\s+)/);
    const mark = (word, i) => (i % 2 || word === otherWords[i] ? word : element("mark", {}, word));
    text.append(...line.split(/(\s+)/).map(mark), "\n");
  });
  return text;
}

let textsFailure = null;

async function showTexts(failure) {
  textsFailure = failure;
  $("texts").replaceChildren();
  const files = await loadFiles(failure);
  if (failure !== textsFailure) return;
  const [expected, actual] = [files.expected, files.actual]
    .map((bytes) => bytes && new TextDecoder().decode(bytes).split(/\r?\n/));
  const side = (part, lines, otherLines) =>
    lines ? [element("section", { className: part }, element("h3", {}, part), markedText(lines, otherLines))] : [];
  $("texts").replaceChildren(...side("expected", expected, actual), ...side("actual", actual, expected));
}
