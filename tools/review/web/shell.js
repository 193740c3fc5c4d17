// Words for a shell. They come here percent-encoded, since the name of a file is bytes, and need not
// be UTF-8.

const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}]/u;

function decodedOrNull(encoded) {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return null;
  }
}

const bytesOf = (encoded) => encoded.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

// Bytes that cannot be pasted as they are come from printf.
function posixWord(encoded) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const text = decodedOrNull(encoded);
  if (text !== null && /^[\w@%+:,./-]+$/.test(text)) return text;
  if (text !== null && !UNPRINTABLE.test(text)) return quoted(text);
  // A newline stays inside the quotes: a command substitution would drop it.
  return bytesOf(encoded).replace(/([ -~\n]+)|[^ -~\n]+/g, (run, plain) => {
    if (plain) return quoted(run);
    const octal = [...run].map((byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
    return `"$(printf '${octal.join("")}')"`;
  });
}

// PowerShell reads a bare word that starts like a number as one, and splits "-a.b". It takes curly
// quotes for straight ones. It has no way to pass bytes that are not text, so each becomes the "?"
// of a pattern; should that select another frame too, --reviewed refuses the command.
function powerShellWord(encoded) {
  const text = decodedOrNull(encoded) ?? bytesOf(encoded).replace(/[^\0-\x7f]/g, "?");
  if (/^(--[a-z-]+|[A-Za-z_/][\w:./-]*)$/.test(text)) return text;
  if (!UNPRINTABLE.test(text)) return `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  return `"${text.replace(/[^\w ./-]/g, (unit) => `$([char]${unit.charCodeAt(0)})`)}"`;
}

// `then` joins two commands. `inHome` makes one word of the home folder and a path below it.
const SHELLS = {
  "sh": { word: posixWord, then: " &&\n", inHome: (path) => `~/${posixWord(path)}` },
  "PowerShell": { word: powerShellWord, then: ";\n", inHome: (path) => `(Join-Path $HOME ${powerShellWord(path)})` },
};

const usualShell = () => (navigator.platform.startsWith("Win") ? "PowerShell" : "sh");
