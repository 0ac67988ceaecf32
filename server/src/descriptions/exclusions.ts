import { union } from '../base/patterns';
import { lineAt, type Span } from '../base/source';
import { simplified } from './chinese';
import { anyOf, partOf, sentencesOf, splitAfter, type Clause } from './sentences';

export interface SplitText {
  /** The text with its exclusions blanked out by spaces, so that offsets still hold. */
  positive: string;
  /** The clauses that say when not to pick the skill, or what to pick instead. */
  exclusions: Clause[];
}

/** Words that open an exclusion: what is excluded follows them. */
const REFUSAL = anyOf(
  /\b(?:do not|don['’]t|never|(?:should|must)(?: not|n['’]t)|not to)(?: be)? (?:use|trigger|invoke|activate|load|apply|call|pick|choose|select|reach for|fire)(?:e?d)?\b(?: (?:it|this)\b| (?:the|this) skill\b| ?[:：]|(?: \w+ly)? (?:for|when|if|on|to|as|by|unless|in|during|with)\b)/,
  /(?:\bnot|n['’]t) (?:(?:intended|meant|designed|suitable|suited|recommended|appropriate|applicable|used|needed|built|for use) (?:for|to|when|if)|for|when)\b/,
  /(?<!\b(?:that|which) )\b(?:does not|doesn['’]t|will not|won['’]t) (?:cover|handle|apply|trigger|support|replace)\b/,
  /\b(?:when not to use|out of scope|anti-?triggers?|negative triggers?|unsuitable for|wrong (?:tool|skill) for|not a (?:substitute|replacement) for)\b/,
  /(?<=^|[,;(—–-] ?)(?:(?:skip|avoid|never)(?: using)?(?: it| this)?(?: skill)?(?: (?:for|when|if)\b|:)|exclud(?:es|ing)\b|except (?:for|when)\b)/,
  /(?<=^|[;—–] ?)(?:it |this (?:skill )?)?(?:does not|doesn['’]t|is not an?|not an?) |(?<=\()not (?!just|only|yet)/,
  /不(?:适用|适合|适于|用于|负责|处理|涵盖|覆盖|包括|涉及|触发)|(?:不(?:要|应|应该|应当|得|可|能|该|宜|建议|推荐)|禁止|[勿别])被?用[于来在]|(?:不要|不应|勿)[^，。；]{0,12}触发/,
  /(?:不要|不应该?|不必|无需|不需要|禁止|勿|别|不)(?:使用|调用|激活|加载|用|走)(?:本|此|该|这个|它|(?=[。；，：:;,]|$))/,
  /(?:不要|勿)在[^。；]{1,40}(?:使用|调用)|不归(?:本|此|它)|(?:不在|不属于|超出)[^。；]{0,10}(?:范围|职责)|除外|(?:别|不要)[拿用]它/,
  /(?<=^|[，；,;（(])(?:排除(?:[：:项]|场景|条件|范围)|反例|不做|不支持|不包?含)|(?:时|则|请)跳过(?:本|此|[。；]|$)/,
);

/** A whole clause that sends some requests to another skill. */
const REDIRECT = anyOf(
  /(?:^|[—–(-] ?|\bbut )for .{3,200}?[ ,](?:use|see|prefer|try|load|invoke|(?:defer|go|switch|route|refer) to) (?!(?:this|it|when)\b)/,
  /\b(?:use|see|try|prefer|load|invoke) (?:\S+ ){1,5}instead\b(?! of)/,
  /^(?:use|see|prefer) (?:the )?[`$/]?\w+[-_:][\w:-]+`? (?:skill )?(?:for|when|if|to)\b/,
  /^(?:route|defer|hand off|delegate|leave) .{0,120}?\b(?:to|elsewhere)\b/,
  /^(?:if|when) .{3,200}?, use `?\w+[-_:]\w|^only (?:for|use) .{3,100}?, not /,
  /\b(?:belongs? (?:to|in)|(?:goes|should go) to|(?:handled|covered|owned) by) (?:the )?`?\w+[-_:]\w/,
  /(?:请改?用|请使用|改用|应使用|应改用|请走|转用|转交|请找|请转)(?! ?(?:本|此|该|这个))/,
  // 只用 and 采用 name the skill's own means.
  /(?<![只仅采利])(?:[用走见]|交给) ?`?[a-z]+[-_][\w-]+`? ?(?:技能|skill|[。；;]|$)/,
);

/** Every exclusion holds one of these, which spares most sentences the long patterns. */
const HINT =
  /not\b|n['’]t|never|instead|scope|anti|negative|unsuitable|wrong|skip|avoid|exclud|except|route|defer|hand|delegate|leave|belong|goes|should go|, use |owned|covered|(?:^|[—–(-] ?|but )for |^(?:use|see|prefer) (?!when|this)|[不勿别无禁请改应转走见给除反超跳]|用 ?`?[a-z]/i;
const RESUMES = /^(?:but |instead,? )?(?:use (?:it|this|when|for|only)|triggers?)\b|^(?:当|适用|用于|触发)/i;
const CONDITION_FIRST = /^(?:if|when|for|unless)\b|^(?:如果|若|如需|对于)/i;
const SEMICOLON = /[;；](?![^(（]{0,200}[)）])/g;

/** Splits a description, or a section of SKILL.md, into what it claims and what it turns away. */
export function splitExclusions(text: string): SplitText {
  const exclusions = sentencesOf(simplified(text))
    .flatMap(exclusionsIn)
    .map(({ start, end }) => ({ start, end, text: text.slice(start, end) }));
  let positive = '';
  for (const { start, end } of exclusions) positive += text.slice(positive.length, start) + ' '.repeat(end - start);
  return { positive: positive + text.slice(positive.length), exclusions };
}

function exclusionsIn(sentence: Clause): Clause[] {
  const exclusions: Clause[] = [];
  // "Not for A; B; or C" goes on past its semicolons.
  let isOpen = false;
  for (const part of splitAfter(sentence, SEMICOLON)) {
    if (!isOpen && !HINT.test(part.text)) continue;
    const refusal = REFUSAL.first(part.text);
    isOpen &&= !RESUMES.test(part.text);
    if (isOpen) exclusions.push(part);
    else if (refusal) exclusions.push(partOf(part, startOfRefusal(part.text, refusal)));
    else if (REDIRECT.test(part.text)) exclusions.push(partOf(part, startOfRedirect(part.text)));
    isOpen ||= refusal !== undefined;
  }
  return exclusions;
}

function startOfRefusal(text: string, refusal: RegExpExecArray): number {
  if (CONDITION_FIRST.test(text)) return 0;
  if (/^[a-z]/i.test(refusal[0])) return refusal.index;
  // Chinese may put what is excluded first: 查物流不要用本技能.
  return Math.max(...Array.from('，,（(', (mark) => text.lastIndexOf(mark, refusal.index))) + 1;
}

/** A redirect may share its sentence with the trigger: 查会议记录时使用，查日程请用 calendar. */
function startOfRedirect(text: string): number {
  const trigger = /时(?:使用|触发|调用)[^，]{0,80}，|^use (?:this skill )?when\b.*?(?:, but|, and for| [—–-]) /i.exec(
    text,
  );
  return trigger ? trigger.index + trigger[0].length : 0;
}

// A skill's instructions are full of "do not", mostly about how to do the job. Only wording that is about the skill
// itself, or that names another, limits its scope.

/**
 * Every scope limit holds one of these, which are far cheaper to search for. Words are entered past their first letter,
 * at a rarer one, which halves the time. Letter case counts here, for speed too.
 */
const SCOPE_HINT = union(
  [
    /kill(?<=(?:[Tt]h(?:is|e)|[`*\]]|-\w{2,20}) [Ss]kill)|nstead|cope|kip |Avoid|wrong tool|[Ff]it(?<=(?:oor|ad|ood) .it)|-[EeTtGg](?<=nti-.|on-[Gg])/,
    /(?:ot|OT|['’]t)(?<=[Nn]..)(?:\*\*)? (?:[Tt]o |TO )?(?:[Uu]se|USE|[Ff]or|FOR|[Aa]ppl|[Ss]uit|[Ii]ntend|[Tt]rigger|[Aa]ctivat|[Cc]over|reach)/,
    /不[适適用要应應该該负負处處触觸做属屬]|技能|[改请請别別]用|[请請]使用|非目[标標]/,
  ],
  'g',
);

const LABEL_START = /^[\s#>*_|\d.、❌🚫⛔-]*/u;
/** A heading or a label over a list of requests to turn away. */
const LABEL = anyOf(
  /\bwhen (?:not to|to not|to skip|to avoid)\b(?: (?:use|apply|trigger|activate|invoke)|\W*$)/,
  /^(?:do not|don['’]t|never|should not) (?:use|trigger|activate|apply)(?: it| this)?(?: (?:for|when|if|on)\b|\W*$)/,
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
