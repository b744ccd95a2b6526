// Secrets that are known by what stands around them: private keys, passwords in URLs, and values such as `API_KEY=…`.
import { type Form, isPlaceholder, isSecretValue } from "./values.ts";

export const MASK = "[REDACTED]";

const NOUN = "(?:secret|token|pass(?:word|wd|phrase)?|pwd?|key|credentials?|auth(?:orization)?)";
// Anchored at the rare character and looking behind, which is four times faster than searching for the names.
const SITES = new RegExp(String.raw`[=:](?:(?<=:)//|(?<=${NOUN}(?:_[a-z\d]{1,10})?(?:\\?["']\]?)?[ \t]{0,20}.))`, "gi");
// Each gives what leads up to the secret, and the secret.
const IN_URLS = [
  /([^\s:/@"']{0,256}:)(?!\d+[/?#]|port\b)([^\s"']{1,256}?)(?=@(?!sha256:)[\w[][^\s/@"']*(?![^\s/"']))/y,
  /()(\w{32,256})(?=@\w)/y,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]{30,256})/y,
];
const VALUE =
  /((?:(?:(?<=:)=|(?<==)>| (?:string|str) =)(?= ?["']))?[ \t]*(?:\\?["'])?(?:(?:Bearer|Basic|Token) )?)((?:[^\s"'`\\]|(?<=\w)['`](?=\w)){1,8192})/iy;
const QUOTED_VALUE = /(["'])((?:(?!\1).){1,8192})(?=\1)/y;
const FLAG_VALUE = /(--((?:[a-z]+-)?(?:token|password|secret|api-key)) ["']?)([^\s"'`\\]{8,8192})/g;
const CURL_PASSWORD = /(\bcurl [^\n]{0,500}?(?:-u|--user) ["']?[^\s:"']{1,256}:)([^\s"']{1,256})/g;
// To the key's last line, or as far as it goes. Anything, such as line numbers or quotes, may stand between its lines.
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)((?:(?!-----)[^]){40,16000}(?=-----END)|(?:(?:[\s→\\n\d"'+-]{1,20}|\n\S{1,100}[-:])[A-Za-z0-9+/=]{40,}){1,250})/g;
// Nothing but the line number that a tool puts before a file's line.
const LINE_START = /(?:^|\n|\d[\t→:])$/;

type Found = [start: number, secret: string] | undefined;

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function secretInUrl(text: string, host: number): Found {
  for (const pattern of IN_URLS) {
    const [, lead = "", secret] = matchAt(pattern, text, host) ?? [];
    if (secret) return isPlaceholder(secret) ? undefined : [host + lead.length, secret];
  }
}

/** Whether `NAME=value` or `NAME: value` is written as in a file of settings, where any value is a literal. */
function isSetting(ahead: string, name: string, separator: string, value: string, endsLine: boolean): boolean {
  const upperCase = /^[A-Z][A-Z\d_]*$/.test(name);
  if (/[,)]$/.test(value) && !value.includes("(")) return upperCase && separator === "=" && LINE_START.test(ahead);
  // As under `environment:` in a compose file.
  if (separator === ":")
    return upperCase && endsLine && !value.endsWith(";") && LINE_START.test(ahead.replace(/ +$/, ""));
  // Or a line of an ini or properties file, or a connection string.
  return upperCase || (endsLine && LINE_START.test(ahead.replace(/(?:[a-z]+\.){2,}$/, ""))) || ahead.endsWith(";");
}

function secretAfterName(text: string, at: number): Found {
  const separator = text[at] ?? "";
  const before = text.slice(Math.max(0, at - 80), at);
  const [, ahead = "", name = "", gap] = /^([^]*[^\w-]|)([\w-]+)((?:\\?["']\]?)?\s*)$/.exec(before) ?? [];
  const assigned = !gap && separator === "=";
  const match = (assigned && matchAt(QUOTED_VALUE, text, at + 1)) || matchAt(VALUE, text, at + 1);
  const [whole = "", lead = "", found = ""] = match || [];
  if (assigned && /^\s/.test(lead)) return undefined;
  const value = /[?&;]$/.test(ahead) ? (found.split(ahead.endsWith(";") ? ";" : "&")[0] ?? "") : found;
  const endsLine = /^["']?(?:\n|$)/.test(text.slice(at + 1 + whole.length, at + 3 + whole.length));
  let form: Form = lead.trim() ? "quoted" : "bare";
  if (!gap && (assigned || form === "bare") && isSetting(ahead, name, separator, value, endsLine)) form = "env";
  return isSecretValue(name, value, form) ? [at + 1 + lead.length, value] : undefined;
}

function maskSites(text: string, found: Set<string>): string {
  let masked = "";
  let copied = 0;
  SITES.lastIndex = 0;
  for (let site = SITES.exec(text); site; site = SITES.exec(text)) {
    const [start, secret] =
      (site[0].length > 1 ? secretInUrl(text, SITES.lastIndex) : secretAfterName(text, site.index)) ?? [];
    if (!start || !secret || secret.startsWith("-----BEGIN")) continue;
    found.add(secret);
    masked += text.slice(copied, start) + MASK;
    SITES.lastIndex = copied = start + secret.length;
  }
  return masked + text.slice(copied);
}

/** Returns the text with its secrets masked, and adds each to `found`. */
export function maskByContext(text: string, found: Set<string>): string {
  const mask = (lead: string, secret: string) => found.add(secret) && lead + MASK;
  let masked = maskSites(text, found);
  if (masked.includes("curl ")) {
    masked = masked.replace(CURL_PASSWORD, (whole, lead, secret) =>
      isPlaceholder(secret) ? whole : mask(lead, secret),
    );
  }
  if (!masked.includes("--")) return masked;
  return masked
    .replace(FLAG_VALUE, (whole, lead, name, value) => (isSecretValue(name, value, "bare") ? mask(lead, value) : whole))
    .replace(PRIVATE_KEY, (whole, opening, key) =>
      /[A-Za-z0-9+/]{40}/.test(key) ? `${mask(`${opening}\n`, key)}\n` : whole,
    );
}
