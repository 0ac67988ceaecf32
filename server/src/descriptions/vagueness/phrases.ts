import { anyOf, type Wordings } from '../sentences';

export type VaguenessKind =
  | 'placeholder'
  | 'note'
  | 'persona'
  | 'everything'
  | 'praise'
  | 'abstract-trigger'
  | 'name'
  | 'manner'
  | 'filler'
  | 'generic';

export interface TellingPhrase {
  kind: VaguenessKind;
  /** How many concrete words it cancels. */
  cost: number;
  pattern: Wordings;
}

/** Turns of phrase that mark a kind of vagueness, the surest first. */
export const tellingPhrases = (): TellingPhrase[] => [
  {
    kind: 'placeholder',
    cost: 2.5,
    pattern: anyOf(
      /^\W*(?:todo|tbd|tba|fixme|wip|xxx+|n\/a|none|null|untitled)\b\s*(?:$|[:：.,，\])—–-])|\b(?:asdf|qwer)\w*|^(\S{1,8}?)\s*(?:\1\s*){2,}\d*$|^(?:测试)+\d*$/,
      /^\W*placeholder\b|\b(?:placeholder|real|proper|actual) description|\bignore\W*$|\bcoming soon\b|\bto be (?:written|filled|added|determined|completed|done)\b/,
      /\b(?:no|your|add a|insert|enter|short|brief|skill) description\b|\bdescription (?:here|of (?:the|your|what|this))|\bgoes here\W*$|\bwhat (?:this|the|your) skill does\b/,
      /\b(?:describe|explain) what (?:this|the|your) skill\b|\b(?:fill|write|replace|update|change) (?:this|me)(?: in| with| later| text|\W*$)|\b(?:fill|write|add|describe|finish)\b[^.]{0,30}\blater\W*$/,
      /^\s*(?:[[<{(（【][^\]>})）】]*[\]>})）】]+\s*)+$|\b(?:does|for|to) (?:\[[\w ]{1,24}\](?!\()|\{\{)/,
      /待(?:补充|填写|完善|更新|添加|定|写)|占位(?![符图文])|(?:真正|正式)的?(?:描述|说明|简介)|请忽略|暂无(?:描述|说明|简介|介绍)|(?:此处|这里)(?:填|写|输入|是)|请(?:填写|输入|补充|替换)/,
      /(?:以后|后面|回头|稍后|之后|晚点|有空)再?(?:写|补|填|改)|(?:示例|测试)(?:用的?)? ?(?:技能|skill)|还没(?:想好|写)/,
    ),
  },
  {
    kind: 'note',
    cost: 1.8,
    pattern: anyOf(
      /\b(?:copied|forked|ported|adapted|borrowed|migrated|moved|cloned|taken|split|imported) (?:\w+ )?from\b|\bauto-?generated (?:from|by)\b/,
      /\bsee (?:the )?(?:\w+ )?(?:below|above|readme|body|docs|wiki|instructions|skill\.md)|\bsame as\b|\b(?:calls|runs|wraps|executes|around) \S+\.(?:py|sh|[jt]s)\b|\b(?:split|spun) (?:out of|off)\b|\b(?:new|old|updated|second|improved) version\b/,
      /\bwork in progress\b|\bnot (?:yet )?(?:finished|tested|ready|done)\b|\b(?:internal|testing) (?:use )?only\b|\bmy first\b|^\W*(?:deprecated|v\d|version \d)/,
      /\b(?:written|made|created|maintained|owned|added|built) (?:by|at|during|last)\b|\blast (?:updated|edited|modified)\b|\b(?:do not|don['’]t) (?:delete|touch|remove|edit|modify)\b/,
      /^(?!used|triggered|activated|invoked|loaded|called|based)\w+ed (?:in|on|from|by|after|here|last)\b|^(?:temporary|temp|old|second|another) |\b(?:while|until|because) (?:i|we)\b/,
      /^(?:requires|needs|depends on|written in|wraps|(?:an? )?(?:\w+ )?wrapper|replaces (?:the )?(?:old|previous|last))\b|\bat your own risk\b|^(?:not sure|based on the (?:one|old))\b|\bfurther down\b|\bfor now\W*$|\bon my (?:machine|laptop|computer)\b|^still \w+,|\bnext (?:sprint|release)\W*$|\bthe (?:old|other|\w+ing) one\b|\b(?:ping|contact|check with) \w+(?: if| before| for|\W*$)/,
      /(?:拷|抄|搬|挪|拿|复制|迁移|移植|fork ?)(?:过来|来的|自)|(?:详|参|请|具体)见|请看|见(?:正文|下文|下方|文档)|同上|^[\d.]+ ?版|不确定还|^需要[^，。]{0,6}(?:权限|密钥|账号)|(?:目前|暂时)只|下个?(?:迭代|版本?)再|[跟和].{1,10}差不多|才能(?:跑|用|运行)|^(?:需要?|依赖|要求) ?[a-z]|欢迎(?:贡献|反馈|提)|(?:仅[限供])(?:内部|测试|自己)|自用/,
      /[旧新老那上]一?版|已(?:废弃|弃用)|(?:别|勿|不要)[删动改]|第一[次个](?:写|做| ?skill|技能)|还没(?:测|调|做完|看)|(?:有问题|有事)(?:找|联系|问)|(?:作者|维护人|更新于)[：: ]|(?:写|改|做|加|留下)的[，。]|(?:更新|改|修|测)过|^v\d/,
    ),
  },
  {
    kind: 'persona',
    cost: 2,
    pattern: anyOf(
      /^(?:you are|you['’]re|i am|i['’]m|meet) (?:an?|the|your|my|\w+,)|^be an?\b|^(?:acts?|behaves?|thinks?|talks?|speaks?|responds?|roleplays?) (?:as|like)\b/,
      /\bpersona\b(?! (?:generation|creation|development|research))(?<!\b(?:user|buyer|customer) persona|\/persona)|\b(?:years|decades) (?:of experience|in the)\b|^(?:an?|your) (?:[\w-]+,? ){1,4}\w+(?:[^l]ist|ician|tant)(?: with\b|\W*$)|^(?:former|ex|retired|think of it as|channels|embodies|pretends?|plays the|takes on the|imagine you)\b/,
      /^(?:an?|your) (?:[\w-]+,? ){1,5}(?:who|with an? (?:\w+ )?(?:sense|eye|knack|passion|heart))\b|^\w+ is an? (?:[\w-]+,? ){1,6}who\b/,
      /^(?:你|我)(?:现在)?(?:是|就是)|^(?:请你?)?(?:扮演|饰演|化身|充当|担任)|人设|(?:角色|性格)[：:]|的(?:身份|口吻|语气|腔调|视角)|^像.{1,12}[一那]样|^一[位名只]|享誉|著名的|^前[^，。]{2,8}[师员家官长]，|的[^，。]{0,4}[师员家官长]。?$|年(?:的|从业|工作)?经验/,
    ),
  },
  {
    kind: 'everything',
    cost: 1.2,
    pattern: anyOf(
      /\b(?:anything|everything|whatever)\b(?! you need to)|\b(?:any|every) (?:industry|field|domain|subject)\b|\b(?:all|any|every) (?:\w+ )?(?:tasks?|things?|questions?|requests?|needs?|kinds?|sorts?|topics?|problems?|situations?|aspects?|purposes?|messages?|conversations?)\b(?! about (?!any))/,
      /\ball[- ](?:in[- ]one|purpose)\b|\bgeneral[- ]purpose\b|\bone[- ]stop\b|\buniversal\b|\bcatch-all\b|\b(?:much|lots) more\W*$|\band so on\W*$|\bswiss army\b|\bno matter\b|\byou name it\b|\balways (?:use|load|invoke)\b|\ba to z\b|\bnothing (?:\w+ ){0,3}(?:it can|is too)|\ball things\b|\bit all\b|\b(?:any|all|every) \w+,? (?:and |or )?(?:any|all|every)\b|\bno \w+ (?:is )?too\b/,
      /万能|全能|各行各业|(?:任何|任意|所有)[^，。]{1,6}[、，](?:任何|任意|所有)|各种[^，。]{1,4}、各种|全[懂会能]|有求必应|没有.{0,4}不|一站式|无所不|包罗万象|应有尽有|方方面面|样样|统统|通通|全包|不限|要啥有啥|等等。?$|(?<!的)(?:任何|所有|一切|任意|每[次轮条])(?:格式|问题|任务|事|需求|场景|请求|对话|情况)|(?:什么|啥|无论|不管).{0,10}都|都(?:能|可以|行)/,
    ),
  },
  {
    kind: 'praise',
    cost: 1.2,
    pattern: anyOf(
      /\bsay (?:goodbye|hello)\b|\bnext[- ](?:level|gen)|\blike never before\b|\bgame[- ]chang|\bnever \w+ (?:\w+ ){0,3}again\b|\b\d+x\b|\bthe (?:future|power) of\b|\bstarts here\b|\brevolution\b|\byou(?:['’]ll| will) (?:ever|love|never|wonder)\b/,
      /\b(?:has|have|['’]ve) been (?:missing|waiting)|\bre(?:imagin|invent|defin)ed\b|\b(?:unlock|unleash|supercharge|elevate|transform) (?:your|the)\b|\bwatch (?:your|the) [\w -]+ (?:in|soar|grow|climb)\b|\b(?:loved|trusted) by\b|\bdeserves?\b/,
      /神器|的力量|必备|告别|从此|让(?:你|您|每)|[十百]倍|重新定义|之旅|之选|值得|[\ud83c-\ud83e][\udc00-\udfff]|✨/,
    ),
  },
  {
    kind: 'praise',
    cost: 0.7,
    pattern: anyOf(/[!！～]$/),
  },
  {
    kind: 'manner',
    cost: 1.7,
    pattern: anyOf(
      // Mottoes: a simile, a contrast, or what is never done.
      /\blike (?:an? \w+|family)\W*$|^(?:less|more|fewer) \w+, |^[\w ]{3,24}, (?:not|never) \w+\W*$|^(?:always|never|leaves? no|stays?|treats?) |^makes? .{1,40} (?:feel \w+|easier|simpler|smoother|better)\W*$|\bkeeps? (?:things|everything|everyone|the \w+ \w+ing)\b/,
      /^(?:不|绝不|从不|宁可|宁愿)[^，。]{2,10}(?:[，。]|$)|^[^，。]{4,8}，(?:不|绝不|从不|拒绝)[^，。]{2,5}。?$|^让[^，。]{1,10}(?:更|不再)[^，。]{1,6}。?$|少一?[点些].{1,6}多一?[点些]|当成?(?:家人|朋友|自己)/,
    ),
  },
  {
    kind: 'filler',
    cost: 1.4,
    pattern: anyOf(
      // Scene-setting, and the steps that any job has.
      /\bin (?:today['’]s|an? (?:\w+ )?(?:world|age|era))\b|\b(?:is|are) more than\b|\b(?:begins|starts) by\b|\bfirst\b.*\bthen\b.*\bfinally\b|\binto (?:\w+ )?steps\b|\bend[- ]to[- ]end\b/,
      /^随着|不[只仅]是|的(?:今天|时代|当下)，|以[^，。]{1,6}为(?:本|中心|导向|核心|引领)|先.*(?:再|然后|接着).*最[后终]/,
    ),
  },
  {
    kind: 'abstract-trigger',
    // A trigger is welcome, and is at fault only when it names nothing.
    cost: 0,
    pattern: anyOf(
      /\b(?:when(?:ever)?|if|as) (?:needed|necessary|appropriate|relevant)\b|^(?:use|load|invoke|trigger|activate|call|for)\b[^.]*\b(?:when(?:ever)?|if|before|any ?time)\b[^.]*/,
      /必要时|(?:当|在|如果|遇到)?[^，。]*(?:时|时候)(?:使用|调用|启用|加载|触发|用)|^(?:当|如果|适用于)[^。]*/,
    ),
  },
  {
    kind: 'name',
    cost: 1.1,
    pattern: anyOf(
      /^(?:this (?:skill )?is )?(?:an? |the )?(?:[\w-]+ ){1,2}(?:skill|helper|assistant|tools?|toolkit|utilit(?:y|ies)|module|agent|suite|stuff|things)(?: skill)?\W*$/,
      /^(?:an? |the )?(?:skill|helper|assistant|tools?) for (?:the )?[\w-]+(?: team| sector| industry)?\W*$|^helps? (?:you )?with [\w-]+\W*$|[\w]+[- ]related (?:tasks|things|stuff|work)|\b(?:as|what) the name\b|^[^.:;]*\bfunctionality\b|^[a-z]+(?:[-_][a-z]+)*[-_](?:tools?|utils?|helpers?|skill|kit|agent|assistant)$|^(?:does|support for) \w+\W*$/,
      /^[^，。]{1,6}相关。?$|^[^，。]{1,6}(?:助手|助理|帮手|模块|工具[集箱包]?|中心|技能|平台|系统|管家|skill)。?$|^提供[^，。]{1,10}(?:功能|能力|服务)。?$|顾名思义|如题|相关的?(?:功能|技能|事|工作|任务|问题|操作|支持)/,
    ),
  },
];
