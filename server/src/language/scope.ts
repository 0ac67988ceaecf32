import { lineAt, type Span } from '../text/source';
import { anyOf } from './patterns';

// A skill's instructions are full of "do not", mostly about how to do the job. Only wording that is about the skill
// itself, or that names another, limits its scope.

/** Every scope limit holds one of these, which are far cheaper to search for. */
const HINT =
  /(?:[Tt]h(?:is|e)|[`*\]]|-\w{2,20}) [Ss]kill|instead|[Nn](?:ot|OT|['’]t) (?:[Tt]o |TO )?(?:[Uu]se|USE|[Ff]or|FOR|[Aa]ppl|[Ss]uit|[Ii]ntend|[Tt]rigger|[Aa]ctivat|[Cc]over)|[Ss]cope|[Aa]nti-[EeTt]|[Nn]on-[Gg]oal|[Ss]kip |Avoid|不[适用要应该负处触做]|技能|[改请]用|请使用/g;

const LABEL_START = /^[\s#>*_|\d.、❌🚫⛔-]*/u;
/** A heading or a label over a list of requests to turn away. */
const LABEL = anyOf(
  /\bwhen (?:not to|to not|to skip|to avoid)\b(?: (?:use|apply|trigger|activate|invoke)|\W*$)/,
  /^(?:do not|don['’]t|never|should not) (?:use|trigger|activate|apply)(?: it| this)?(?: (?:for|when|if|on)\b|\W*$)/,
  /^(?:not (?:for|suitable|intended|in scope|covered|applicable)|out[ -]of[ -]scope|non-goals|anti-(?:examples?|triggers?))\b[\w ]{0,16}(?:\W*$|\**[:：])/,
  /^(?:skip|avoid)(?: this| it)? (?:when|if|for)\W*[:：]|^what (?:this|it) .{0,12}(?:not|n['’]t)\b/,
  /^(?:不适[用合]|不用于|不负责|不处理|不触发|不(?:要|应该?|该)(?:用于|触发))|以下(?:情况|场景).{0,4}不|何时不|什么时候不|(?:不适[用合]|不要?使用|不该用)的?(?:场景|情况|范围)/,
);

const STATEMENT = anyOf(
  /(?:\bnot|n['’]t|\bnever)\W{0,2} (?:use|invoke|trigger|activate|load|apply|need) (?:this|the) skill\b|\bskip this skill\b/,
  /\bthis skill\W{0,2} (?:is |does |should |must |will )?\W{0,2}(?:not|isn['’]t|doesn['’]t)\W{0,2} (?:for|intended|meant|designed|suitable|cover|handle|apply|be used|a )/,
  /\b(?:use|see|load|try|prefer|invoke|switch to) (?:the )?\S+ skill instead\b|^use [`*[]*\w+(?:[-:]\w+)+\S* instead (?:for|when|if)\b/,
  /^(?:for|if) .{3,100}?\b(?:use|load|invoke|switch to) (?:the )?[`*[]*\w+[-_:]\S+ skill\b/,
  /(?:^|\. )(?:do not|don['’]t)\W{0,2} use(?: it| this)? (?:for|when)\b/,
  /(?:不要|不应该?|不必|无需|不需要|禁止|勿|别|不)(?:使用|调用|触发|激活|用|走)(?:本|此|该|这个) ?(?:技能|skill)/,
  /(?:本|此|该|这个) ?(?:技能|skill) ?\**不(?:适[用合]|用于|负责|处理|做|覆盖)/,
  /(?:改用|请用|请使用) ?[`*]*[a-z]\w*[-_][\w-]+[`*]* ?(?:技能|skill)/,
);

const NOTHING_FOLLOWS = /^\s*(?:$|#{1,2} )/;

/** The lines of a skill's instructions that say when not to pick it. */
export function* scopeLimitsIn(text: string): Generator<Span> {
  const hint = new RegExp(HINT);
  for (let match; (match = hint.exec(text));) {
    const line = lineAt(text, match.index);
    hint.lastIndex = line.end;
    const written = text.slice(line.start, line.end);
    const words = written.replace(LABEL_START, '');
    const isEmptySection = written.startsWith('#') && NOTHING_FOLLOWS.test(text.slice(line.end));
    if (!isEmptySection && (LABEL.test(words) || STATEMENT.test(words))) yield line;
  }
}
