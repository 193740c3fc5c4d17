// The golden-update command, for a POSIX shell. Paths come here percent-encoded, since the name of
// a file is bytes, and need not be UTF-8.

// Bytes that cannot be pasted as they are come from printf.
function shellWord(encoded) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const text = decodedOrNull(encoded);
  if (text !== null && /^[\w@%+:,./-]+$/.test(text)) return text;
  if (text !== null && !/[\p{C}\p{Zl}\p{Zp}]/u.test(text)) return quoted(text);
  const bytes = encoded.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  // A newline stays inside the quotes: a command substitution would drop it.
  return bytes.replace(/([ -~\n]+)|[^ -~\n]+/g, (run, plain) => {
    if (plain) return quoted(run);
    const octal = [...run].map((byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
    return `"$(printf '${octal.join("")}')"`;
  });
}

function decodedOrNull(encoded) {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return null;
  }
}

// golden-update takes globs. In brackets, *, ? and [ stand for themselves, and so does a backslash
// that is doubled.
function literalPattern(encoded) {
  return encoded.replace(/%2A|%3F|%5B/g, "[$&]").replaceAll("%5C", "%5C%5C");
}

// Where the folder is now. A page on a server knows only what the folder is likely to be called
// once it is downloaded.
function resultsFolder() {
  const folder = location.pathname.replace(/\/[^/]*$/, "");
  if (location.protocol === "file:") return folder.replace(/^\/(?=[A-Za-z]:)/, "") || "/";
  return `./${folder.split("/").pop() || "golden-out"}`;
}

function updateCommand(chosen) {
  const names = chosen.map((failure) => shellWord(literalPattern(failure.path)));
  const endOfOptions = chosen.some((failure) => failure.path.startsWith("-")) ? ["--"] : [];
  return [data.command, "--from", shellWord(resultsFolder()), ...endOfOptions, ...names].join(" ");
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

function showCommand() {
  const chosen = failures.filter((failure) => failure.ticked);
  $("ticked").textContent = `${grouped(chosen.length)} of ${grouped(failures.length)} ticked`;
  $("command").textContent = chosen.length ? updateCommand(chosen) : "";
  $("copy").textContent = "Copy";
  $("copy").disabled = chosen.length === 0;
}
