// The hosts in a script's code, as against those in its comments and messages.
import { domainToASCII } from 'node:url';
import { lazy } from '../../base/memoize';
import type { Location, SourceFile, Span } from '../../base/source';
import { javaScriptOf } from '../../library/bundle/javascript';
import { pythonOf } from '../../library/bundle/python';
import type { Token } from '../../library/bundle/python-syntax';
import { languageOf } from '../../library/bundle/scripts';

const NETWORK_COMMAND = String.raw`\b(?:curl|wget|ssh|scp|rsync|nc|git (?:clone|fetch|pull|push|ls-remote)|(?:pip3?|npm) install|iwr|irm|Invoke-(?:WebRequest|RestMethod))\b`;
/** Calls that open a connection. */
const CONNECTS =
  /(?<!def |function )\b(?:urlopen|urlretrieve|build_opener|(?:requests|httpx|aiohttp|urllib3|axios|https?|websockets?)\.(?:get|post|put|patch|delete|head|request|stream|connect|Session|(?:Async)?Client(?:Session)?|PoolManager|Get|Post)|HTTPS?Connection|socket\.create_connection|SMTP(?:_SSL)?|IMAP4(?:_SSL)?|FTP|WebSocket|XMLHttpRequest|(?:net|tls)\.(?:connect|createConnection))\(|(?<![\w.]|def |function |async )(?:fetch|axios)\((?!\s*["'`]\/\w)|(?:\.connect|create_connection)\(\(|(?:^|[\s(`'"|])(?:curl|wget|Invoke-WebRequest|Invoke-RestMethod)(?:["'],| +(?!--version|--help)[-"'$h])/gm;
/** Libraries and programs that connect by themselves to an address that they are given. */
const CLIENT = new RegExp(
  String.raw`${NETWORK_COMMAND}|\b(?:import|from|require)\b.{0,100}\b(?:requests|httpx|aiohttp|urllib|socket|openai|anthropic|playwright|puppeteer|selenium|feedparser|webbrowser|got|undici|Net::HTTP|net/http)\b|\.read_(?:csv|json|html)\(`,
  'i',
);
const ADDRESS =
  /\b(?:https?|wss?|ftp):\/\/(?:[^\s/"'`@]+@)?([\p{L}\p{N}](?:[\p{L}\p{N}.-]*[\p{L}\p{N}])?)(?![\p{L}\p{N}.-]*[{$%<])[^\s"'`]*/giu;
/** A host with no scheme, where a host is expected. */
const BARE_HOST =
  /(?:(?:Connection|SMTP|SMTP_SSL|IMAP4_SSL|FTP|connect\()\(+\s*["']|\bhost(?:name)?["']?\s*[:=]\s*["']|\b(?:curl|wget|nc|ssh)(?: +-\w*[^\WoOi])* +(?:\w+@)?|\/dev\/tcp\/|git@)((?:[a-z\d-]+\.)+[a-z]{2,}|\d+(?:\.\d+){3}|localhost)(?=["'\s:/]|$)/gi;
/** Names of XML namespaces, schemas, licences and OAuth scopes. */
const IDENTIFIER =
  /^http:\/\/(?:(?:www\.)?(?:w3\.org|purl\.org|apache\.org\/licenses|sitemaps\.org\/schemas|idpf\.org|schema\.org)|(?:schemas?|ns|xmlns)\.)|^https?:\/\/(?:json-schema\.org|schema\.org|(?:www\.)?(?:opensource|creativecommons|spdx)\.org)(?:\/|$)|^https:\/\/(?:www\.googleapis\.com\/auth\/|mail\.google\.com\/$)/;
const PRINTS =
  /^\s*(?:echo|printf|print|puts|Write-\w+|log\w*|warn|die|fail|err\w*|info)\b(?![^]*(?:\$\(|[|;&]\s*(?:curl|wget|nc)\b))/;

/** The start of a call that may take an address, and its arguments so far. */
const IN_CALL = String.raw`(?:\b(?!print|log)\w*(?:fetch|request|urlopen|retrieve|download|connect|client|socket|goto|http|loader)\w*(?:\.\w+)?\(|(?<!environ|env)\.(?:get|post|put|patch|delete|open|read_\w+)\((?!["'][\w-]+["'])|["'](?:curl|wget|clone)["'],)(?:[^()]|\([^()]*\)){0,300}?`;
const ENDS_IN_CALL = new RegExp(`${IN_CALL}$`, 'i');
/** The name of a setting, which another script may import. */
const SETTING = /(?:^|_|\b)(?:api|base|endpoint|server|host|webhook|mirror|feed)s?(?:$|_|url)|^default$/i;
/** The name of an address that is shown or sent along. */
const NOT_CONTACTED =
  /referr?er|origin|redirect|scope|schema|namespace|xmlns|(?:^|_)(?:ns|docs?|help|homepage|licen[cs]e|example)(?:$|_)|link$/i;
/** A command that a message recommends. */
const IN_SENTENCE = /(?:^|\s)["'](?:[^\s"'$|;&]+ ){3}[^$|;&]*$/;
/** Where a server listens, and what the user must fill in. */
const NO_HOST = /^0\.0\.0\.0$|^your[-.]|^(?!localhost$)[^.]*$/;
const SERVES = /\.(?:serve|listen)\(|HTTPServer\(|uvicorn\.run\(/;
const THIS_MACHINE = /^(?:localhost|127\.[\d.]+)$/;

export interface NetworkUse {
  hosts: { host: string; location: Location }[];
  /** The first call that opens a connection. */
  connection?: Location;
}

export function mayUseNetwork({ text }: SourceFile): boolean {
  return CLIENT.test(text) || /base_?url/i.test(text) || text.search(CONNECTS) !== -1;
}

/** A test is full of made-up addresses, so with `isTest` one counts only where it is written into a connection. */
export function networkUseOf(source: SourceFile, isTest: boolean): NetworkUse {
  const { path, text } = source;
  const place = ({ index: start, 0: written }: RegExpExecArray): Location => ({
    path,
    start,
    end: start + written.length,
  });
  const code = lazy(() => codeOf(source));
  // Only JavaScript has a `fetch` of its own.
  const connection = Array.from(text.matchAll(CONNECTS)).find(
    ({ index, 0: call }) =>
      (call !== 'fetch(' || languageOf(source) !== 'python') && code().isRun(index + call.search(/\w/)),
  );
  const hosts = [
    ...Array.from(text.matchAll(ADDRESS)).filter(
      ({ 0: url, index }) => !IDENTIFIER.test(url) && code().isContacted(index),
    ),
    ...Array.from(text.matchAll(BARE_HOST)).filter(
      ({ index, 0: written, 1: host = '' }) =>
        !(/^host/i.test(written) && THIS_MACHINE.test(host) && SERVES.test(text)) && code().isRun(index),
    ),
  ]
    .filter(({ index, 0: written }) => !isTest || (lineBefore(text, index) + written).search(CONNECTS) !== -1)
    // In ASCII, a name cannot pass for another.
    .map((match) => ({ host: domainToASCII(match[1] ?? ''), location: place(match) }))
    // A script that serves a page has its own address too.
    .filter(({ host }) => !NO_HOST.test(host) && (connection || !THIS_MACHINE.test(host)));
  return { hosts, connection: connection && !isTest ? place(connection) : undefined };
}

interface Code {
  /** Not in a comment or a message. */
  isRun(offset: number): boolean;
  isContacted(address: number): boolean;
}

const TAKES_ADDRESS = new RegExp(NETWORK_COMMAND);
const STARTS_WITH_COMMAND = new RegExp(String.raw`^\w*["'\x60]+\s*${NETWORK_COMMAND}`);

/** A line goes on after a backslash or an opening parenthesis. */
function lineBefore(text: string, offset: number): string {
  const joined = text.slice(Math.max(0, offset - 600), offset).replace(/\\\r?\n|(?<=\()\s+/g, '');
  return joined.slice(joined.lastIndexOf('\n') + 1);
}

function codeOf(source: SourceFile): Code {
  const { text } = source;
  const isLive = (offset: number): boolean =>
    !/^\s*(?:#|\/\/|\/\*|\* |REM\b)|\s(?:#|\/\/)\s/.test(lineBefore(text, offset));
  const strings = stringsIn(source);
  if (!strings) {
    const isClient = CLIENT.test(text) || text.search(CONNECTS) !== -1;
    const isRun = (offset: number): boolean => {
      const line = lineBefore(text, offset);
      const lead = line.slice(0, TAKES_ADDRESS.exec(line)?.index);
      return isLive(offset) && !PRINTS.test(line + text.slice(offset, offset + 4)) && !IN_SENTENCE.test(lead);
    };
    const isContacted = (offset: number): boolean => {
      const line = lineBefore(text, offset);
      if (!isRun(offset) || /(?:referr?er|origin):? +["']?$/i.test(line)) return false;
      const variable = /(\w+) ?= ?["']?(?:\$\{\w+:-)?$/.exec(line)?.[1];
      return (
        TAKES_ADDRESS.test(line) ||
        ENDS_IN_CALL.test(line) ||
        (isClient && variable !== undefined && !NOT_CONTACTED.test(variable))
      );
    };
    return { isRun, isContacted };
  }
  const stringAt = (offset: number): Span | undefined =>
    strings.findLast(({ start, end }) => start <= offset && offset < end);
  const isCommand = ({ start, end }: Span): boolean =>
    STARTS_WITH_COMMAND.test(text.slice(start, end)) &&
    !/\b(?:print|log|warn|info|[Ee]rror)\($/.test(lineBefore(text, start));
  return {
    isRun(offset) {
      const string = stringAt(offset);
      return string ? isCommand(string) : isLive(offset);
    },
    isContacted(offset) {
      const string = stringAt(offset);
      if (!string) return false;
      return /^\w*["'`]+$/.test(text.slice(string.start, offset)) ? reachesCall(text, string) : isCommand(string);
    },
  };
}

/** Whether a string is an argument of a call that connects, the value of a variable that is one, or a setting. */
function reachesCall(text: string, { start, end }: Span): boolean {
  const line = lineBefore(text, start);
  if (/(?:With|with|replace|includes)\(+$|[!=]= ?$/.test(line)) return false;
  const key = /(\w+)["']?: *$/.exec(line)?.[1];
  // Inside a function, a map with an address is mostly a record for the output.
  if (key) return SETTING.test(key) || (/^url$/i.test(key) && !isInFunction(text, start));
  const variable = /(\w+)(?:: [\w[\]| ]+)? *=(?!=)[^=]*$/.exec(line)?.[1];
  const scope = /^\s+(?!\s|self\.|this\.)/.test(line) ? text.slice(end, end + 1500) : text;
  const isNamedIn = (lead: string): boolean => new RegExp(`${lead}\\b${variable}\\b`, 'i').test(scope);
  if (variable && isNamedIn(String.raw`(?:fetch|urlopen|\.get|\.post|\.put)\(\s*(?:f?["'\x60]\$?\{)?`)) return true;
  if (
    NOT_CONTACTED.test(
      `${variable ?? ''}_${line
        .match(/[\w-]+/g)
        ?.slice(-2)
        .join('_')}`,
    )
  )
    return false;
  if (ENDS_IN_CALL.test(text.slice(Math.max(0, start - 350), start))) return true;
  if (/^\s*return $/.test(line)) return isResultContacted(text, start);
  if (!variable) return false;
  return (
    SETTING.test(variable.replace(/(?<=[a-z])(?=[A-Z])/g, '_')) ||
    (/^[A-Z\d_]*URLS?$/.test(variable) && !/\.html?\W*$|\/(?:doc|tree\/|blob\/)/.test(text.slice(start, end))) ||
    isNamedIn(IN_CALL)
  );
}

/** A function that returns an address may only make a link for the output. */
function isResultContacted(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 2000), offset);
  const name = Array.from(before.matchAll(/\b(?:def|function) (\w+)/g)).at(-1)?.[1];
  if (!name) return false;
  const holders = Array.from(
    text.matchAll(new RegExp(String.raw`(\w+) = (?:\w+\.)?${name}\(`, 'g')),
    ([, each]) => each,
  );
  return (
    SETTING.test(name) || new RegExp(String.raw`${IN_CALL}\b(?:${[name, ...holders].join('|')})\b`, 'i').test(text)
  );
}

function isInFunction(text: string, offset: number): boolean {
  const outermost =
    text
      .slice(Math.max(0, offset - 20_000), offset)
      .match(/^[a-zA-Z_].*/gm)
      ?.at(-1) ?? 'def';
  return /\b(?:def|function)\b|=>|^class /.test(outermost);
}

/** Undefined for a language that has no parser here, or a file that its parser refuses. That is read line by line. */
function stringsIn(source: SourceFile): Span[] | undefined {
  const language = languageOf(source);
  if (language === 'python') {
    const { statements, fault } = pythonOf(source);
    const within = (token: Token): Token[] =>
      token.kind === 'string' ? [token] : (token.items?.flat().flatMap(within) ?? []);
    return fault ? undefined : statements.flatMap(({ tokens }) => tokens.flatMap(within));
  }
  const module = language === 'javascript' ? javaScriptOf(source) : undefined;
  if (!module?.program) return undefined;
  return module
    .nodes()
    .flatMap(({ type, start, end }) =>
      /^(?:String|Template)Literal$/.test(type) ? { start: start ?? 0, end: end ?? 0 } : [],
    );
}
