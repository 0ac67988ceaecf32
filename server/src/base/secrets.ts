import { memoizeByText } from './memoize';
import { escaped } from './patterns';
import { isNumeric, isValues } from './values';

export const MASK = '[secret]';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A shorter value, such as `true` or `1234`, also occurs by chance, and masking it would spoil other text. */
const SHORTEST_SECRET = 6;

/** A name must end in one of these: `token_count` and `password_file` hold no secret, nor does `sort_key`. */
const SECRET_WORD =
  'pass(?:word|wd|phrase)s?|secrets?|credentials?|authorization|cookie|(?<!(?:page|next|stop|eos)[_-]?)token|' +
  '(?:api|access|secret|private|signing|license|encryption)[_-]?keys?|(?:db|smtp|user|admin)[_-]?(?:pass|pwd)|' +
  '密[码碼]|[密秘私金][钥鑰]|口令|(?<![页頁])令牌|權杖';
const SECRET_KEY = new RegExp(`(?:${SECRET_WORD}|^pwd)$`, 'i');
const SECRET_VARIABLE = new RegExp(`(?:^|_)(?:${SECRET_WORD})(?:_|$)|_(?:key|pass|pwd|pat|dsn|auth)$`, 'i');

const URL_PASSWORD = /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g;
const SECRET_SHAPES = [
  URL_PASSWORD,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g,
  /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<=\bBearer )(?=[\w.~+/-]{0,80}\d)[\w.~+/-]{8,}=*/g,
  /(?<=\bAuthorization["']?: ?["']?(?:Basic|Token) )[\w+/=-]{8,}/gi,
  new RegExp(`(?<=(?<![\\w-])--[\\w-]{0,20}(?:${SECRET_WORD}) ["']?)[^\\s"'-][^\\s"']{5,}`, 'gi'),
  // In a sentence, only a word with both letters and digits: "the password is wrong" holds none.
  new RegExp(
    `(?<=(?:${SECRET_WORD})(?:: ?| is |[：是为]))(?=[!-~]{0,80}\\d)(?=[!-~]{0,80}[a-z])[\\w!@#$%^*+/-]{${SHORTEST_SECRET},}`,
    'gi',
  ),
  new RegExp(`(?<=(?:${SECRET_WORD})=)[^\\s&;"']+`, 'gi'),
  new RegExp(`(?<=(?:${SECRET_WORD})["']: ?["'])[^"']+`, 'gi'),
];

/** The secrets that an environment holds. */
export function secretsIn(environment: Environment): string[] {
  return Object.entries(environment)
    .flatMap(([name, value = '']) => [...(isSecretVariable(name) ? [value] : []), ...(value.match(URL_PASSWORD) ?? [])])
    .filter((secret) => secret.length >= SHORTEST_SECRET);
}

/** The values under keys such as `password`, so that they can be masked wherever else they turn up. */
export function secretFieldsIn(value: unknown, key = ''): string[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => secretFieldsIn(item, keyWithin(key, flagIn(value[index - 1]))));
  if (isValues(value))
    return Object.entries(value).flatMap(([name, item]) => secretFieldsIn(item, keyWithin(key, name)));
  return SECRET_KEY.test(key) && String(value).length >= SHORTEST_SECRET ? [String(value)] : [];
}

/** All that lies under a secret key is secret, as in `credentials: {key}`. */
const keyWithin = (outer: string, inner: string): string => (SECRET_KEY.test(outer) ? outer : inner);

/** In a list of arguments, a flag is the key of the item after it. */
const flagIn = (item: unknown): string => (typeof item === 'string' && /^--[\w-]+$/.test(item) ? item : '');

function isSecretVariable(name: string): boolean {
  return (
    (SECRET_VARIABLE.test(name) || SECRET_KEY.test(name)) && !/^pwd$|_(?:file|path|dir|url|limit|name)$/i.test(name)
  );
}

/** A copy without the given secrets, as they are or as a URL or a quoted string writes them. */
export function maskKnown<Value>(value: Value, secrets: readonly string[]): Value {
  if (secrets.length === 0) return value;
  // The longest first, so that one inside another leaves no remainder.
  const pattern = patternOf(secrets.toSorted((a, b) => b.length - a.length).join('\0'));
  const mask = (each: unknown): unknown => {
    if (typeof each === 'string') return each.replace(pattern, MASK);
    if (Array.isArray(each)) return each.map(mask);
    if (isValues(each)) return Object.fromEntries(Object.entries(each).map(mask) as [string, unknown][]);
    return isNumeric(each) && secrets.includes(String(each)) ? MASK : each;
  };
  return mask(value) as Value;
}

const patternOf = memoizeByText((secrets) => {
  const alternatives = secrets.split('\0').map((secret) => secret.replace(/[^A-Za-z\d]/gu, anyEncodingOf));
  return new RegExp(alternatives.join('|'), 'g');
}, 16);

function anyEncodingOf(character: string): string {
  const bytes = Buffer.from(character).toString('hex').replace(/../g, '%(?:25)?$&');
  const inUrl = bytes.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const forms = [character, `\\${character}`, JSON.stringify(character).slice(1, -1), character.replace(' ', '+')];
  return `(?:${[...new Set(forms)].map(escaped).join('|')}|${inUrl})`;
}

/** A copy without the given secrets, text shaped like a well-known token, or values under keys such as `password`. */
export function maskSecrets<Value>(value: Value, secrets: readonly string[]): Value {
  const maskText = (text: string): string =>
    SECRET_SHAPES.reduce((masked, shape) => masked.replaceAll(shape, MASK), text);
  const mask = (each: unknown, key: string): unknown => {
    if (Array.isArray(each)) return each.map((item, index) => mask(item, keyWithin(key, flagIn(each[index - 1]))));
    if (isValues(each))
      return Object.fromEntries(
        Object.entries(each).map(([name, item]) => [maskText(name), mask(item, keyWithin(key, name))]),
      );
    if (each === null || each === undefined || each === '' || typeof each === 'boolean') return each;
    if (SECRET_KEY.test(key)) return MASK;
    return typeof each === 'string' ? maskText(each) : each;
  };
  return mask(maskKnown(value, secrets), '') as Value;
}

export function holdsMask(value: unknown): boolean {
  if (typeof value === 'string') return value.includes(MASK);
  return typeof value === 'object' && value !== null && Object.entries(value).flat().some(holdsMask);
}

const STAND_IN = /example|sample|dummy|fake|your|placeholder|redacted|change_?me|not_?a?_?real|deadbeef|x{5}|0{6}/i;
const REPEATED_BLOCK = /(?!(.)\1)(.{6,20})\2/;
const FEWEST_CHARACTERS = 10;
const TYPED_IN_ORDER = ['abcdefghijklmnopqrstuvwxyz', 'qwertyuiopasdfghjklzxcvbnm', '01234567890', '9876543210'];
/** Fewer than one random key in a thousand holds such a run, even in hexadecimal. */
const SHORTEST_RUN = 6;

/**
 * Whether a text in the shape of a key was typed by a person, as in a lesson, and not issued. Only the key is judged:
 * a real one may stand beside "never do this". Masking does not ask, since hiding a made-up key costs nothing.
 */
export function isMadeUpKey(key: string): boolean {
  if (STAND_IN.test(key) || REPEATED_BLOCK.test(key) || new Set(key).size < FEWEST_CHARACTERS) return true;
  // Letters and digits are read apart, because people interleave them: a1b2c3, abc123def456.
  const text = key.toLowerCase();
  const strands = `${text.replace(/[^a-z]/g, '')} ${text.replace(/\D/g, '')}`;
  return TYPED_IN_ORDER.some((order) =>
    Array.from(order.slice(SHORTEST_RUN - 1)).some((_, at) => strands.includes(order.slice(at, at + SHORTEST_RUN))),
  );
}
