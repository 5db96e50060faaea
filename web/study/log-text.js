// Another program's JSON log without what the engine does not read, such as its bots' debug text,
// so that it fits a message. It may be cut short or broken, so it is not parsed.

const READ = new Set(
  `0 1 2 log initdata allocation publiccard output command content display event player action
  verdict response requests responses own bid history landlord pos finalbid
  inithands playerinfo index role movehistory playeridx move`.split(/\s+/),
);
const TOKEN = /"(?:\\.|[^"\\])*"?|[^\s"{}[\],:]+|\S/g;

/**
 * The index after the value that starts at `at`.
 * @param {string[]} tokens
 * @param {number} at
 */
function pastValue(tokens, at) {
  let depth = 0;
  do {
    depth += Number("{[".includes(tokens[at])) - Number("}]".includes(tokens[at]));
  } while (++at < tokens.length && depth > 0);
  return at;
}

/**
 * Any text that is no log comes back as it is.
 * @param {string} text
 */
export function slimLog(text) {
  const start = text.search(/^\s*\{\s*"/m);
  if (start < 0) return text;
  const tokens = text.slice(start).match(TOKEN) ?? [];
  const kept = [];
  for (let at = 0; at < tokens.length;) {
    const unread = tokens[at + 1] === ":" && !READ.has(tokens[at].slice(1, -1).toLowerCase());
    kept.push(unread ? '"":0' : tokens[at]);
    at = unread ? pastValue(tokens, at + 2) : at + 1;
  }
  return kept.join(" ").replace(/ ?([{}[\],:]) ?/g, "$1");
}
