// Secrets that are known by what stands around them: private keys, passwords in URLs, and values such as `API_KEY=…`.

export const MASK = "[REDACTED]";

const NOUN = "(?:secret|token|pass(?:word|wd|phrase)?|pwd|key|credentials?|auth(?:orization)?)";
// Anchored at the rare character and looking behind, which is four times faster than searching for the names.
const SITES = new RegExp(
  String.raw`[=:](?:(?<=${NOUN}(?:_[a-z\d]{1,10})?\\?["']?[ \t]{0,20}.)|(?<=:)//[^\s:/@"']{0,256}:)`,
  "gi",
);
const URL_PASSWORD = /[^\s/"']{1,256}(?=@[\w[])/y;
const VALUE = /([ \t]*(?:\\?["'])?(?:(?:Bearer|Basic|Token) )?)([^\s"'`\\]{1,8192})/y;
const QUOTED_VALUE = /(["'])([^"'\n]{1,8192})(?=["'])/y;
// To the key's last line, or as far as it goes. Line numbers and escaped newlines may stand between its lines.
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)((?:[\s\w+/=\\:,→]|-(?!----)){40,16000}(?=-----END)|(?:[\s→\\n\d+-]{1,20}[A-Za-z0-9+/=]{40,}){1,250})/g;

const SECRET_NAME =
  /(?:secret|token|pass(?:word|wd|phrase)|_pass|_pwd|^_?auth(?:orization)?|(?:api|access|secret|private|auth|signing|encryption|master)[_-]?key)$/i;
const PUBLIC_NAME =
  /public|(?:cache|primary|foreign|idempotency|partition|sort)[_-]?key|page[_-]?token|_(?:file|path|dir|ur[il]|name|id|type|hash|header|prefix)$/i;
const PLACEHOLDER =
  /^(?:[<{%[(=>]|\$(?:[{(]|\w+$)|\.\.\.|[~.]{0,2}\/[a-z.][a-z._-]*\/|[x*.]+$|(?:true|false|null|none|undefined|string)$|your[_-])/i;
const EXPRESSION = /^[\w.]+[([]|^(?:process|os|env|self|this)\./;
const IDENTIFIER = /^[A-Za-z_$][\w$]*(?:[([<]|\??\.[A-Za-z_]|[,;)]+$)|^[a-z\d]+(?:_[a-z]+\d*)+$/;

/** How a value is written: as in an env file, in quotes, or bare, where it may well be code. */
type Form = "env" | "quoted" | "bare";

/** Whether a value under this name is a secret, and not code, a placeholder or a plain setting. */
export function isSecretValue(name: string, value: string, form: Form): boolean {
  if (value.length < 4 || PLACEHOLDER.test(value) || PUBLIC_NAME.test(name)) return false;
  if (EXPRESSION.test(value) || (form === "bare" && IDENTIFIER.test(value))) return false;
  const looksRandom = /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value);
  if (SECRET_NAME.test(name)) return form === "env" || (looksRandom && value.length >= (form === "quoted" ? 6 : 8));
  const shortest = /PASSWORD|SECRET/.test(name) ? 8 : 16;
  return (
    /(?:^|_)(?:KEY|CREDENTIALS?|TOKEN|PASSWORD|SECRET)(?:_|$)/.test(name) && looksRandom && value.length >= shortest
  );
}

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function secretAt(text: string, separator: number, end: number): [start: number, secret: string] | undefined {
  if (end > separator + 1) {
    const password = matchAt(URL_PASSWORD, text, end)?.[0];
    return password && !PLACEHOLDER.test(password) ? [end, password] : undefined;
  }
  const before = text.slice(Math.max(0, separator - 80), separator);
  const [, opener = "", name = "", gap] = /(^|[^\w-])([\w-]+)(\\?["']?\s*)$/.exec(before) ?? [];
  const envName = !gap && /^[A-Z][A-Z\d_]*$/.test(name);
  const assigned = envName && text[separator] === "=";
  const [, lead = "", found = ""] = (assigned && matchAt(QUOTED_VALUE, text, end)) || matchAt(VALUE, text, end) || [];
  if (assigned && /^\s/.test(lead)) return undefined;
  // As under `environment:` in a compose file.
  const listed = envName && text[separator] === ":" && /^[a-z\d]+$/.test(found);
  const form = assigned || listed ? "env" : lead.trim() ? "quoted" : "bare";
  const value = opener === "?" || opener === "&" ? (found.split("&")[0] ?? "") : found;
  return isSecretValue(name, value, form) ? [end + lead.length, value] : undefined;
}

/** Returns the text with its secrets masked, and adds each to `found`. */
export function maskByContext(text: string, found: Set<string>): string {
  let masked = "";
  let copied = 0;
  SITES.lastIndex = 0;
  for (let site = SITES.exec(text); site; site = SITES.exec(text)) {
    const [start, secret] = secretAt(text, site.index, SITES.lastIndex) ?? [];
    if (!start || !secret || secret.startsWith("-----BEGIN")) continue;
    found.add(secret);
    masked += text.slice(copied, start) + MASK;
    SITES.lastIndex = copied = start + secret.length;
  }
  const rest = masked + text.slice(copied);
  if (!rest.includes("PRIVATE KEY")) return rest;
  return rest.replace(PRIVATE_KEY, (_, opening: string, key: string) => found.add(key) && `${opening}\n${MASK}\n`);
}
