import { anyOf, LONGEST_JUDGED_TEXT } from './patterns';

const ENGLISH = anyOf(
  // An instruction to pick the skill: "Use for…", "Load this before…", "should be used to…".
  /(?:^|[.!?;:,—–(\n-]\s*|\b(?:always|only|must|also|proactively) )(?:use|invoke|activate|load|apply|call|run|pick|choose|consult|reach for)(?: (?:it|this|me)(?: \w+)?| the skill)?(?: \w+ly| only| first)?(?: ?:| (?:for|if|to|on|in|at|as|after|before|during|while|with|once|where|any ?time|every time)\b)/,
  /(?:^|[.;]\s+)use [^.]{0,40}\b(?:after|before|once)\b|\buse this\b|\b(?:be|is) (?:used|invoked|activated|loaded|applied|called) (?:for|if|to|on|after|before|prior to|during|while)\b/,
  /(?:^|[.;]\s+)(?:used|invoked|activates?|activated|applies|runs|fires) (?:for|if|to|on|after|before|during|while)\b/,
  /\b(?:best|ideal|useful|good|great|perfect|suitable|suited|intended|meant|appropriate|handy|helpful|applicable) (?:for|if|to|after|before|during)\b/,
  // A named situation.
  /\bwhen(?:ever)?\b(?<!\b(?:shows?|tells?|says?|alerts?|warns?|notif(?:y|ies)|reminds?|predicts?|detects?)(?: you)? when)(?! (?:needed|necessary|possible|available|done|appropriate|required|applicable)\b)|\bany ?time\b/,
  /\bif (?:you|someone|they|asked|(?:the |a )?\w+ (?:asks?|wants?|needs?|says?|mentions?|requests?))\b/,
  /\b(?:users?|someone|people|customers?|anyone)(?: who| that)? (?:asks?|wants?|needs?|says?|mentions?|requests?|asking|wanting)\b/,
  /\b(?:questions?|requests?|queries|prompts?|phrases?|tasks?) (?:like|such as|about|involving|mentioning)\b/,
  /(?:^|[.;]\s+)(?:for (?:\w+ ){1,3}(?:who|that)|before|after|while|during) /,
  /\b(?:situations?|cases?|scenarios?) (?:where|in which)\b|\bin case of\b|\bfor use (?:in|on|by|with)\b|(?:^|[.;]\s+)(?:if|once|relevant (?:to|for)|responds to) /,
  // A list of cues.
  /(?:^|[.;]\s+)triggers? for\b|\btrigger(?:s|ed)? ?(?::|(?:on|by|with|if|includes?|words?|phrases?|keywords?|terms?|this)\b)|\b(?:keywords?|use cases?|scenarios?|examples?)(?::| include)/,
);

const CHINESE = anyOf(
  /(?:时|时候|[前后]|情[况形]下|[場场]景下?)[，,\s]*(?:[应應请請可就才都也均即]|应该|应当|可以|必须|务必|优先|自动|主动)*(?:使用|[调調]用|[启啟]用|激活|加载|采用|选用|用(?![户于例])|走本)/,
  /(?<![适相应正恰妥])[当當](?!前|天|日|地|月|年|作|成|中|然)[^。]{2,200}?[时時]|[当當](?:用户|用戶|使用者|你|您|需要)/,
  /(?:^|[。；]\s*|用于)用[户戶][^。]{2,120}[时時]/,
  /(?<!除非)(?:用户|用戶|客户|有人)(?:明确)?(?:说|問|问|询问|提到|提及|要求|想|需要|希望|请求|要|给出|表达)/,
  /[触觸][发發](?!器)|(?:使用|适用|应用|典型|核心|常见)(?:场景|时机|情形)|何时使用|关键[词字][：:]|(?:使用|调用|启用|用)(?:本|此|该|这个) ?(?:技能|skill)/,
  /(?:[。；;，,\n]\s*|也|尤其|特别|技能)(?:适用|適用|适合)|^(?:适用|適用|适合)(?!.*的)|(?:用于|适用于|适合)[^。]*(?:场景|场合|情况|需求|请求|问题时)/,
  /(?:^|[。；;]\s*)(?:如果|若|遇到|需要|想要?)[^。]*(?:时|就|可|请)|(?:回答|处理)[^。]*(?:这类|之类|此类)/,
  /(?:只要|一旦|凡)[^。]*(?:就|即|都)(?:使?用|调用|启用|走)|(?:^|[。；，])供[^。]*使用/,
);

/** Two or more things that a user might say, in quotation marks. */
export const QUOTED_REQUESTS = /["“「][^"”」]{2,80}["”」][\s,，、/]*(?:or |或)?["“「]/;

/** Whether a text, with its exclusions removed, says in which situations to pick the skill. Any wording counts. */
export function statesTrigger(positive: string): boolean {
  return [ENGLISH, CHINESE, QUOTED_REQUESTS].some((pattern) => pattern.test(positive.slice(0, LONGEST_JUDGED_TEXT)));
}
