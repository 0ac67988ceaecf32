import { union } from '../base/patterns';
import { lineAt, type Span } from '../base/source';
import { simplified } from './chinese';
import { anyOf } from './sentences';

// A skill's instructions are full of "do not", mostly about how to do the job. Only wording that is about the skill
// itself, or that names another, limits its scope.

/**
 * Every scope limit holds one of these, which are far cheaper to search for. Each starts at a rare letter and looks
 * behind for the rest of its word, which halves the time. Letter case counts here, for speed too.
 */
const SCOPE_HINT = union(
  [
    /kill(?<=(?:[Tt]h(?:is|e)|[`*\]]|-\w{2,20}) [Ss]kill)|nstead|cope|kip |Avoid|wrong tool|[Ff]it(?<=(?:oor|ad|ood) .it)|-[EeTtGg](?<=nti-.|on-[Gg])/,
    /(?:ot|OT|['’]t)(?<=[Nn]..)(?:\*\*)? (?:[Tt]o |TO )?(?:[Uu]se|USE|[Ff]or|FOR|[Aa]ppl|[Ss]uit|[Ii]ntend|[Tt]rigger|[Aa]ctivat|[Cc]over|[Ii]nvoke|[Ll]oad|reach)/,
    /不[适適用要应應该該负負处處触觸做属屬]|技能|[改请請别別]用|[请請]使用|非目[标標]/,
  ],
  'g',
);

const LABEL_START = /^[\s#>*_|\d.、❌🚫⛔-]*/u;
/** A heading or a label over a list of requests to turn away. */
const LABEL = anyOf(
  /\bwhen (?:not to|to not|to skip|to avoid)\b(?: (?:use|apply|trigger|activate|invoke|load)|\W*$)/,
  /^(?:do(?:es)? not|don['’]t|never|should not) (?:use|trigger|activate|apply)(?: it| this)?(?: (?:for|when|if|on)\b|\W*$)/,
  /^(?:not (?:for|suitable|intended|in scope|covered|applicable)|out[ -]of[ -]scope|non-goals|(?:poor|bad|not a good) fit|anti-(?:examples?|triggers?))\b[\w ]{0,16}(?:\W*$|\**[:：])/,
  /^(?:skip|avoid)(?: this| it)? (?:when|if|for)\W*(?:[:：]|$)|^what (?:this|it) .{0,12}(?:not|n['’]t)\b/,
  /^(?:不适[用合](?!的[^场情范])|不用于|不负责|不处理|不触发|不(?:要|应该?|该)(?:用于|触发))|^(?:不做(?:什么|的事)|非目标)|以下(?:情况|场景|情境).{0,4}不(?!要跳)|何时不|什么时候[不别]|(?:不适[用合]|不要?使用|不该用)的?(?:场景|情况|情境|范围)/,
);

const STATEMENT = anyOf(
  /(?:\bnot|n['’]t|\bnever)\W{0,2} (?:use|invoke|trigger|activate|load|apply|need|reach for) (?:this|the) skill\b|\bskip this skill\b/,
  /\bthis skill\W{0,2} (?:is |does |should |must |will )?\W{0,2}(?:not|isn['’]t|doesn['’]t)\W{0,2} (?:for|intended|meant|designed|suitable|cover|handle|apply|be used|a )/,
  /\b(?:use|see|load|try|prefer|invoke|(?:switch|delegate|defer|route) to) (?:the )?\S+ skill instead\b|^use [`*[]*\w+(?:[-:]\w+)+\S* instead (?:for|when|if)\b/,
  /^(?:for|if) .{3,100}?\b(?:use|load|invoke|switch to) (?:the )?[`*[]*\w+[-_:]\S+ skill\b/,
  /^(?:if|when) (?:the )?(?:user|request|task)\b.{3,160}?\b(?:use|load|invoke|(?:switch|route|defer) to) (?:the )?[`*[]*[a-z]\w*(?:[-:]\w+)+\S* instead\b/,
  /(?:^|\. )(?:do not|don['’]t)\W{0,2} (?:use|activate|trigger|invoke|reach for)(?: it| this)? (?:for|when)\b|\. not (?:intended )?for /,
  /\bthis skill (?:currently )?(?:only (?:covers|handles|applies)|is only for|(?:covers|handles) [^.]{1,80} only\b)/,
  /\b(?:outside|beyond|out of) (?:the scope of this skill|this skill['’]s scope|scope for this skill)|\bnot (?:covered|handled) by this skill|\bthis (?:skill )?is the wrong tool\b/,
  /(?:不要|不应该?|不必|无需|不需要|禁止|勿|别|不)(?:使用|调用|触发|激活|用|走)(?:本|此|该|这个) ?(?:技能|skill)/,
  /(?:本|此|该|这个) ?(?:技能|skill) ?\**(?:不(?:适[用合]|用于|负责|处理|做|覆盖|涵盖|涉及)|[只仅](?:负责|处理|适用|用于|覆盖))/,
  /(?:不在|不属于|超出)了?(?:本|此|该) ?(?:技能|skill)/,
  /(?:改用|请用|请使用|转交给?) ?[`*]*[a-z]\w*[-_][\w-]+[`*]* ?(?:技能|skill)|^(?:如果|若)(?:用户|使用者).{2,80}改用 ?[`*]*[a-z]\w*-\w/,
);

const NOTHING_FOLLOWS = /^\s*(?:$|#{1,2} )/;

/** The lines of a skill's instructions that say when not to pick it. */
export function* scopeLimitsIn(text: string): Generator<Span> {
  const hint = new RegExp(SCOPE_HINT);
  for (let match; (match = hint.exec(text));) {
    const line = lineAt(text, match.index);
    hint.lastIndex = line.end;
    const written = text.slice(line.start, line.end);
    const words = simplified(written.replace(LABEL_START, ''));
    const isEmptySection = written.startsWith('#') && NOTHING_FOLLOWS.test(text.slice(line.end));
    if (!isEmptySection && (LABEL.test(words) || STATEMENT.test(words))) yield line;
  }
}
