import { countWords } from '../base/measure';
import { hasChinese, simplified } from './chinese';
import { anyOf, LONGEST_JUDGED_TEXT } from './sentences';

// Lookarounds stand for \b, with which V8 takes twice as long to compile this.
const ENGLISH = anyOf(
  // "When…", unless it is what the skill reports, or names no situation.
  /(?<!\w)when(?:ever)?(?!\w)(?<!(?<!\w)(?:shows?|tells?|says?|alerts?|warns?|notif(?:y|ies)|reminds?|predicts?|detects?|calculates?|estimates?|explains?|decides?|determines?|finds?|knows?)(?: you)? when)(?! (?:needed|necessary|possible|available|done|appropriate|required|applicable)(?!\w))|(?<!\w)any ?time(?!\w)/,
  // An instruction to pick the skill: "Use for…", "Load this before…", "should be used to…".
  /(?:^|[.!?;:,—–(\n-]\s*|(?<!\w)(?:always|only|must|also|proactively) )(?:use|invoke|activate|load|apply|call|run|pick|choose|consult|reach for)(?: (?:it|this|me)(?: \w+)?| the skill)?(?: \w+ly| only| first)?(?: ?:| (?:for|if|to|on|upon|in|at|as|after|before|prior to|during|while|with|once|where|any ?time|every time)(?!\w))/,
  /(?:^|[.;]\s+)use [^.]{0,40}(?<!\w)(?:after|before|once)(?!\w)|(?<!\w)use this(?!\w)|(?<!\w)(?:be|is) (?:used|invoked|activated|loaded|applied|called|consulted) (?:for|if|to|on|after|before|prior to|during|while)(?!\w)/,
  /(?:^|[.;]\s+)(?:(?:auto-?|automatically )?(?:invoked|activate[sd]?|loaded)|used|applies|runs|fires|kicks in|required|mandatory) (?:for|if|to|on|upon|by|after|before|during|while|as soon as)(?!\w)/,
  /(?<!\w)(?:best|ideal|useful|good|great|perfect|suitable|suited|intended|meant|appropriate|handy|helpful|applicable) (?:for|if|to|after|before|during|while|where)(?!\w)/,
  // A named situation.
  /(?<!\w)if (?:you|someone|they|asked|(?:the |a )?\w+ (?:asks?|wants?|needs?|says?|mentions?|requests?))(?!\w)/,
  /(?<!(?<!\w)what )(?<!\w)(?:(?:users|someone|people|customers|anyone|(?:the|a) (?:user|customer))(?: who| that)? (?:ask|want|need|say|mention|request)|(?:user|customer) (?:ask|want|say|mention))(?:s|ing)?(?!\w)|(?:^|[.;:]\s+)user (?:needs|requests)(?!\w)/,
  /(?<!(?<!\w)(?:interview|quiz|exam|practice|survey) )(?<!\w)(?:questions?|requests?|queries|prompts?|phrases?|tasks?) (?:like|such as|about|involving|mentioning)(?!\w)/,
  /(?:^|[.;]\s+)(?:for (?:\w+ ){1,3}(?:who|that)|before|after|while|during) /,
  /(?<!\w)(?:situations?|cases?|scenarios?) (?:where|in which)(?!\w)|(?<!\w)in case of(?!\w)|(?<!\w)for use (?:in|on|by|with)(?!\w)|(?:^|[.;]\s+)(?:if|once|relevant (?:to|for|where)|responds to) |(?:^|[.;]\s+)(?:need|want|trying|looking) (?:to|for|an?) [^.]*\?/,
  // A list of cues.
  /(?:^|[.;]\s+)triggers? for(?!\w)|(?<!\w)trigger(?:s|ed)? ?(?::|(?:on|by|with|if|includes?|words?|phrases?|keywords?|terms?|this)(?!\w))|(?<!\w)(?:keywords?|use cases?|scenarios?|examples?)(?::| include)/,
);

const CHINESE = anyOf(
  // A situation, and then the instruction to pick the skill.
  /(?:(?<![定实同及按小临暂])时|时候|[前后]|情[况形]下|场景下?|的话)[，,\s]*(?:[应请可就才都也均即先需]|应该|应当|可以|必须|务必|优先|自动|主动|立即|直接|建议|推荐)*(?:使用|调用|启用|触发|激活|加载|载入|采用|选用|套用|呼叫|用(?![户于例])|走本|选[这它本]|(?:运行|执行|参考|查阅|阅读)(?![^，。；本此]))/,
  /(?:[都均即就]|都?可以?)(?:使?用|调用|启用|唤起|走|找)(?:它|我|这[个里]|[。；]|$)|找我|(?:使用|调用|启用|加载|载入|[用走过由])(?:本|此|该|这个) ?(?:技能|skill)/,
  // A named situation.
  /(?<![适相应正恰妥])当(?!前|天|日|地|月|年|作|成|中|然)[^。]{2,200}?时|当(?:用户|使用者|你|您|需要)|(?:^|[。；;]\s*)每?当(?![前天日地月年季期代事])[^。]+，/,
  /(?:^|[。；]\s*|用于)(?:用户|使用者|在)[^。]{2,120}(?<![定实同及按小临暂])时(?![间长区序效段刻代])|的情[况形]下/,
  /(?<!除非|[据把照])(?:用户|使用者|客户|有人)(?:明确)?(?:说|问|询问|提到|提及|提出|要求|想|需要|希望|请求|要|给出|表达)(?!的)/,
  /(?:^|[。；;]\s*)(?:(?:如果|若|一旦|遇到)[^。]*[，时就可请]|(?:需要|想要?|要)[^。]*[时就可请？])|(?:回答|处理|响应)[^。]*(?:这类|之类|此类)/,
  /(?:只要|一旦|凡)[^。]*(?:就|即|都|一律)(?:使?用|调用|启用|走)|(?:^|[。；，])供[^。]*使用/,
  /(?:[。；;，,\n]\s*|也|尤其|特别|技能)适[用合]|^适[用合](?!.*的)|。\s*用于[^。]*[、或]|(?:用于|适用于|适合|针对|面向)[^。]*(?:场景|场合|情境|情况|需求|请求|问题时)/,
  // A list of cues. With an object, 触发 is what the skill does: 触发构建.
  /触发(?:[词语于本此该]|条件|场景|时机|关键|信号|短语|[^，。]{0,4}[：:]|\s*(?:[\n，。；,.;（(「“"]|$))/,
  /(?<![和与及])(?:使用|适用|应用|典型|核心|常见)(?:场景|时机|情形|情境|说法|问法)|(?:何时|什么时候)使?用|(?:关键[词字]|唤醒词|场景|时机)[：:]/,
);

/** Two or more things that a user might say, in quotation marks. */
export const QUOTED_REQUESTS = /["“「][^"”」]{2,80}["”」][\s,，、/]*(?:or |或)?["“「]/;

const DETAILED_IN_WORDS = 30;

/** A description this long names so many tasks and things that a request finds it without a trigger. */
export function isDetailed(positive: string): boolean {
  return countWords(positive) >= DETAILED_IN_WORDS;
}

/** Whether a text, with its exclusions removed, says in which situations to pick the skill. Any wording counts. */
export function statesTrigger(positive: string): boolean {
  const text = positive.slice(0, LONGEST_JUDGED_TEXT);
  return (
    (hasChinese(text) && CHINESE.test(simplified(text))) ||
    (/[a-z] [a-z]|[a-z]:/i.test(text) && ENGLISH.test(text)) ||
    QUOTED_REQUESTS.test(text)
  );
}
