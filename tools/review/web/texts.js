// A failure's text: the two sides of a byte golden, and the log of its command.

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

function showSides(failure, files) {
  const [shared, expected, actual] = [files.shared, files.expected, files.actual]
    .map((bytes) => bytes && new TextDecoder().decode(bytes).split(/\r?\n/));
  const side = (part, lines, otherLines) => (lines
    ? [element("section", { className: part }, element("h3", {}, partLabel(failure, part)), markedText(lines, otherLines))]
    : []);
  $("texts").replaceChildren(...side("shared", shared, actual), ...side("expected", expected, actual), ...side("actual", actual, expected));
}

const withoutColors = (text) => text.replace(/(\x1b|\\x1b)\[[\d;]*[mK]/g, "");

function showMessage(text) {
  $("message").textContent = withoutColors(text);
  $("message").hidden = !text;
}

// A log opens at its end, where a command says why it failed. The message ends with the same lines,
// and need not repeat them above it.
function showLog(failure, bytes) {
  const log = bytes && withoutColors(new TextDecoder().decode(bytes));
  const logged = new Set(log?.slice(-failure.message.length - 1).split(/\r?\n/));
  showMessage(withoutColors(failure.message).split("\n").filter((line) => !logged.has(line)).join("\n"));
  $("log").replaceChildren(log ?? element("a", { href: fileUrl(failure, "log") }, "Open the log"));
  $("log").scrollTop = $("log").scrollHeight;
}

let textsAsked = 0;

// With null, it only clears them.
async function showTexts(failure) {
  const turn = ++textsAsked;
  $("texts").replaceChildren();
  $("log").replaceChildren();
  const files = failure && (await loadFiles(failure));
  if (!failure || turn !== textsAsked) return;
  if (failure.bytes) showSides(failure, files);
  if (!$("log").hidden) showLog(failure, files.log);
}
