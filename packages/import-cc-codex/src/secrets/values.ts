// Tells a secret from code, a placeholder or a plain setting, by its name and its looks.

const SECRET_NAME =
  /(?:secret|token|pass(?:word|wd|phrase)|(?:_|db)pass|_pwd?|^_?auth(?:orization)?|(?:api|access|account|secret|private|auth|signing|encryption|master)[_-]?key)$/i;
const PUBLIC_NAME =
  /public|(?:cache|primary|foreign|idempotency|partition|sort)[_-]?key|page[_-]?token|_(?:file|path|dir|ur[il]|name|id|type|hash|header|prefix)$/i;
const PLACEHOLDER =
  /^(?:[<{[(=>]|%(?:[{(]|\w+%$|[sv]\W*$)|\.\.\.|[~.]{0,2}\/[a-z.][a-z._-]*\/|[x*.]+$|(?:true|false|null|none|undefined|string)$|your[_-])/i;
const VARIABLE = /^\$(?:[{(]|(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+)\W*$)/;
const EXPRESSION = /^(?:[a-z_]\w*|\w+\.[\w.]+)[([]|^\w+[([]\)?$|^(?:process|os|env|self|this)\./;
const IDENTIFIER =
  /^[A-Za-z_$][\w$]*(?:[([<]|\??\.[A-Za-z_]|[,;)>]+[:{]?$)|^[a-z\d]+(?:_[a-z]+\d*)+$|^\w*(?:Token|Key|Credential|Auth)[A-Za-z]*$/;
// As in "x-session-token-v2": the name of a header or a setting.
const JOINED_WORDS = /^[a-z]+\d?(?:[-:._](?:[a-z]+\d?|\d{1,4})){2,}$/;
// A small number, a colour, a version, an address, a scheme, or a sample that trails off.
const PLAIN_VALUE = /^(?:\d{1,5}(?:[,;]|$)|#[\da-f]{6}$|[\^~]?\d+\.\d+\.\d|0x[\da-f]{1,40},?$|oauth\d$)|\.\.\.$/i;

/** How a value is written: as in an env file, in quotes, or bare, where it may well be code. */
export type Form = "env" | "quoted" | "bare";

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value) || VARIABLE.test(value);

export function isSecretValue(name: string, value: string, form: Form): boolean {
  if (value.length < 4 || isPlaceholder(value) || PUBLIC_NAME.test(name)) return false;
  if (EXPRESSION.test(value) || (form === "bare" && IDENTIFIER.test(value))) return false;
  if (!/pass|pw/i.test(name) && PLAIN_VALUE.test(value)) return false;
  if (form === "env" && (SECRET_NAME.test(name) || name === "PASS" || name === "Pwd")) return true;
  if (!/\d/.test(value) || !/[a-z]/i.test(value) || /\s/.test(value)) return false;
  if (JOINED_WORDS.test(value) && !/pass/i.test(name)) return false;
  if (SECRET_NAME.test(name)) return value.length >= (form === "quoted" ? 6 : 8);
  const shortest = /PASSWORD|SECRET/.test(name) ? 8 : 16;
  return /(?:^|_)(?:KEY|CREDENTIALS?|TOKEN|PASSWORD|SECRET)(?:_|$)/.test(name) && value.length >= shortest;
}
