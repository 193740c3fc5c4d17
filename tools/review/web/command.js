// The golden-update command that accepts the ticked failures.

// Windows starts no program whose command line passes 32,767 characters.
const NAMES_LENGTH_MAX = 24000;
const FOLDER_UNKNOWN = "DOWNLOADED-FOLDER";
const isServed = location.protocol !== "file:";
const pageFolder = location.pathname.replace(/\/[^/]*$/, "");

// golden-update takes globs. In brackets, *, ? and [ stand for themselves.
const literalPattern = (encoded) => encoded.replace(/%2A|%3F|%5B/g, "[$&]");

// A page on a server cannot know where its folder will be downloaded to, so it asks. Windows puts
// quotes round a path that is copied.
function folderWord(shell) {
  if (!isServed) {
    const local = pageFolder.replace(/^\/(?=[A-Za-z]:)/, "") || "/";
    return shell.word(location.host ? `//${location.host}${pageFolder}` : local);
  }
  const typed = $("folder").value.trim().replace(/^"(.*)"$/, "$1") || FOLDER_UNKNOWN;
  return /^~[/\\]./.test(typed) ? shell.inHome(encodeURIComponent(typed.slice(2))) : shell.word(encodeURIComponent(typed));
}

// Each token stands for the files that the page showed of one failure. golden-update adds up those of
// the frames that it finds, and writes nothing unless its sum is this one.
function reviewedDigest(chosen) {
  const sum = chosen.reduce((total, { token }) => total + BigInt(`0x${token}`), 0n);
  return BigInt.asUintN(64, sum).toString(16).padStart(16, "0");
}

// One command for each route, which is the flags that lead to a failure's golden. Shared goldens come
// first, since a variant remembers the shared golden that it was accepted beside.
function updateCommands(chosen, shell) {
  const nameWord = (failure) => shell.word(literalPattern(failure.path));
  const ordered = [...chosen.filter(({ variant }) => !variant), ...chosen.filter(({ variant }) => variant)];
  const batches = groupBy(ordered, ({ route }) => JSON.stringify(route)).flatMap((members) => {
    let length = 0;
    return groupBy(members, (failure) => Math.floor((length += nameWord(failure).length + 1) / NAMES_LENGTH_MAX));
  });
  return batches.map((batch) => [
    "golden-update", "--from", folderWord(shell), ...(batch[0].route ?? []).map(shell.word),
    "--reviewed", shell.word(reviewedDigest(batch)), ...batch.map(nameWord),
  ].join(" ")).join(shell.then);
}

function showCommand() {
  const chosen = failures.filter((failure) => failure.ticked);
  $("ticked").textContent = `${grouped(chosen.length)} of ${grouped(failures.length)} ticked`;
  $("command").textContent = updateCommands(chosen, SHELLS[$("shell").value]);
  $("download").hidden = !isServed || chosen.length === 0;
  $("caution").textContent = chosen.some(({ route }) => !route)
    ? "An earlier release wrote these results, and did not note where their goldens are. " +
      "If the test was given --goldens, --golden or --manifest, add that."
    : "";
  $("copy").textContent = "Copy";
  $("copy").disabled = chosen.length === 0;
}

async function copyCommand() {
  const command = $("command");
  if (!command.textContent) return;
  let copied = true;
  try {
    await navigator.clipboard.writeText(command.textContent);
  } catch {
    // A page served over plain HTTP has no clipboard object.
    getSelection().selectAllChildren(command);
    copied = document.execCommand("copy");
  }
  $("copy").textContent = copied ? "Copied" : "Selected";
}

function bindCommand() {
  $("shell").append(...Object.keys(SHELLS).map((name) => element("option", {}, name)));
  $("shell").value = recall("shell") ?? usualShell();
  $("folder").value = recall(`folder ${pageFolder}`) ?? "";
  $("shell").onchange = () => {
    remember("shell", $("shell").value);
    $("shell").blur();
    showCommand();
  };
  $("folder").oninput = () => {
    remember(`folder ${pageFolder}`, $("folder").value);
    showCommand();
  };
}
