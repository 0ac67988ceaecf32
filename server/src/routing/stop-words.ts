import { lazy } from '../text/memoize';

const ENGLISH = `
a about above after again against all already also always am an and another any anyone anything are aren around as at
be because been before being below between both but by can cannot could couldn d did didn do does doesn doing don down
during e each eg either else etc even ever every few for from further g had has have haven having he hello her here hey hi
him his how however i ie if in including into is isn it its itself just kindly let like ll m many may maybe me might more
most much must my myself need needed needs no nor not now of off on once only onto or other others our ours out over own
per please rather re really s same shall she should so some someone something such sure t than thank thanks that the their
them then there these they thing things this those through to too under until up upon us use used uses using ve very via
want wanted wants was wasn we were what whatever when whenever where whether which while who whom whose why will with
within without won would yes yet you your yours
ask asked asking asks assist give help helping helps mention mentions say says tell trigger triggered triggers user`;

const CHINESE_WORDS =
  /请?帮我|请?帮忙|给我|请问|麻烦|我们|你们|他们|我想|想要|需要|可以|能否|能不能|是不是|有没有|是否|怎么样|怎么办|怎么|怎样|如何|为什么|什么|哪些|哪个|一下|一个|一份|一些|这个|那个|这些|那些|这种|这样|以及|或者|还是|但是|而且|因为|所以|如果|然后|已经|就是|还有|进行|当用户|时使用|适用于|用于|触发|使用|[的了吗呢吧啊呀么我你他她它这那是和与或把被也都很又]/g;

const english = lazy(() => new Set(ENGLISH.trim().split(/\s+/)));

/** Words that say nothing about a request's subject, those that descriptions use to introduce it included. */
export function isStopWord(lowerCase: string): boolean {
  return english().has(lowerCase);
}

/** Chinese has no spaces, so its stop words become spaces. Offsets still hold. */
export function blankChineseStopWords(text: string): string {
  return text.replace(CHINESE_WORDS, (word) => ' '.repeat(word.length));
}
