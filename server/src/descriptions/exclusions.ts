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
