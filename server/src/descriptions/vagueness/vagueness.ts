import { lazy } from '../../base/memoize';
import type { Span } from '../../base/source';
import { hasChinese, simplified } from '../chinese';
import { anyOf, LONGEST_JUDGED_TEXT, splitAfter } from '../sentences';
import { QUOTED_REQUESTS, statesTrigger } from '../triggers';
import { tellingPhrases, type TellingPhrase, type VaguenessKind } from './phrases';
import { baseFormIn, isTechnical, wordsOf, type Word } from './words';

/** Its span covers the empty words. */
export interface Vagueness extends Span {
  kind: VaguenessKind;
}

// Scores are counted in concrete words. docs/evaluation.md says how they were set.
const NEEDED = 2.5;
const BEYOND_DOUBT = 6;
const FOR_AN_ACTION = 1.3;
const FOR_A_TRIGGER = 0.6;
/** In place of that, for a trigger that quotes or reports what users ask. */
const FOR_USERS_WORDS = 2;
/** One clause has little room, so it is asked for less. So is a task that goes on only to give its trigger. */
const FOR_BREVITY = 0.8;
/** "Handles refunds": no action is known, but its object is specific, and nothing else is said. */
const FOR_A_PLAIN_OBJECT = 0.8;
/** Two specific words with an action or a technical term are a task, even inside a short slogan. */
const FOR_A_WHOLE_TASK = 0.6;
const SHORT_IN_WORDS = 12;
/** Where nothing is specific, broad words must carry the description, and each generic one dilutes them. */
const PER_DILUTING_WORD = -0.15;

const LOREM_IPSUM = /^\W*lorem ipsum(?: dolor|\W*$)/i;
const REPORTED_QUESTION =
  /\bask(?:s|ed)? (?:what|where|which|when|who) (?!to )|问[^。]{0,8}(?:几[点天号]|多[少久]|哪)/i;
const CLAUSE_END = /[,.;!:](?=\s)|[，。；！：]/g;
const TELLING_CLASSES = ['praise', 'persona', 'manner', 'filler', 'note'] as const;

const phrases = lazy(tellingPhrases);

/** Asks whether enough that is specific is left of a description's claims, once its empty words are paid for. */
export function findVagueness(positive: string, skillName: string): Vagueness | undefined {
  const text = simplified(positive.slice(0, LONGEST_JUDGED_TEXT).trimEnd());
  if (LOREM_IPSUM.test(text)) return { kind: 'placeholder', start: 0, end: text.length };
  const distinct = new Map<string, Word>();
  let score = 0;
  for (const word of wordsOf(text)) {
    // A concrete word that comes back is the topic. An empty one is paid for once.
    score += distinct.has(word.text) ? Math.max(0, word.weight / 2) : word.weight;
    if (score >= BEYOND_DOUBT) return undefined;
    if (!distinct.has(word.text)) distinct.set(word.text, word);
  }

  const words = [...distinct.values()];
  const clauses = splitAfter({ text, start: 0, end: text.length }, CLAUSE_END);
  score += scoreOfForm(text, words, clauses.length === 1);
  const phrase = phrases().find(({ cost, pattern }) => score - cost < NEEDED && pattern.test(text));
  if (phrase) return cover(phrase.kind, [...clausesWith(phrase, text, clauses), ...ofClass(words, phrase.kind)]);
  return score < NEEDED ? kindByWords(words, skillName, text) : undefined;
}

function kindByWords(words: Word[], skillName: string, { length }: string): Vagueness {
  const whole = [{ start: 0, end: length }];
  const [commonest = 'filler'] = TELLING_CLASSES.toSorted(
    (a, b) => ofClass(words, b).length - ofClass(words, a).length,
  );
  const empty = ofClass(words, commonest);
  const repeatsName = skillName.split(/[-_ ]/).every((part) => words.some(({ text }) => text === part.toLowerCase()));
  if (repeatsName && empty.length < 2) return cover('name', whole);
  return empty.length > 0 ? cover(commonest, empty) : cover('generic', whole);
}

function scoreOfForm(text: string, words: Word[], isOneClause: boolean): number {
  const specific = weightOf(ofClass(words, 'specific'));
  const isShort = words.length <= SHORT_IN_WORDS;
  const isPlain = isOneClause && TELLING_CLASSES.every((kind) => ofClass(words, kind).length === 0);
  const hasAction = namesAction(text, words);
  const hasTrigger = statesTrigger(text);

  let score = specific > 0 ? 0 : PER_DILUTING_WORD * ofClass(words, 'generic').length;
  if (isOneClause || (hasAction && hasTrigger)) score += FOR_BREVITY;
  if (hasAction) score += FOR_AN_ACTION;
  else if (isShort && isPlain && specific >= 1) score += FOR_A_PLAIN_OBJECT;
  if (isShort && specific >= 2 && (hasAction || words.some(isTechnical))) score += FOR_A_WHOLE_TASK;
  // Praise beside a real task does no harm.
  if (specific >= (hasAction ? 1 : 2)) score -= weightOf(ofClass(words, 'praise'));
  if (hasTrigger) score += QUOTED_REQUESTS.test(text) || REPORTED_QUESTION.test(text) ? FOR_USERS_WORDS : FOR_A_TRIGGER;
  return score;
}

function weightOf(words: Word[]): number {
  return words.reduce((sum, { weight }) => sum + weight, 0);
}

function ofClass(words: Word[], wanted: Word['wordClass'] | VaguenessKind): Word[] {
  return words.filter(({ wordClass }) => wordClass === wanted);
}

function clausesWith({ pattern }: TellingPhrase, text: string, clauses: Span[]): Span[] {
  const { index, 0: matched } = pattern.first(text) as RegExpExecArray;
  return clauses.filter(({ start, end }) => start < index + matched.length && index < end);
}

function cover(kind: VaguenessKind, spans: Span[]): Vagueness {
  return { kind, start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
}

const ENGLISH_ACTIONS = `
  add adjust analyse analyze annotate archive assign audit book calculate cancel categorize check choose classify clean
  combine compare compile compose compress compute configure convert count create crop debug decide decode define deploy
  design detect diagnose download draft draw edit estimate evaluate explain export extract fetch figure file fill filter
  find fix flag forecast format generate grade group identify import inspect install label lint list locate log mark match
  measure merge migrate monitor notify order parse pay pick plan play plot post predict prepare price print proofread publish
  quiz quote rank rate read recommend reconcile record redact refactor remember remind remove rename render renew repair replace reply
  reserve resize restore retrieve review rewrite scan schedule score scrape search send shorten sort split suggest summarise
  summarize swap sync tag tell test track transcribe translate trim troubleshoot upload validate warn write

  agenda alert calculator calendar chart checklist comparison conversion diagram digest invoice itinerary letter lookup
  menu pairing recipe recommendation reminder report rota roster suggestion summary table timetable translation`;

const ENGLISH_ACTION_PHRASE = anyOf(
  // Verbs that are a piece of work only with their particle or object.
  /\b(?:works?|sorts?|points?) out\b|\b(?:looks?|makes?|sets?|comes?|thinks?|backs?) up\b|\bturns? .{1,40} into\b/,
  /\b(?:makes?|builds?|keeps?|sets?|gives? you) an? |\blets? you know\b|\bhelps? (?!with)/,
  /^(?:get|name|show|open|close|start|stop|learn|update|ask|put|move|change|request|watch|verif(?:y|ie))e?s? (?!to |it |your )/,
  // A question that the skill answers.
  /\b(?:says?|shows?|answers?|asks?)(?: you)? (?:wh|how)|\bhow (?:to|much|many|long)\b|^wh(?:at|ich|o)\b/,
  // A product and its source: "Captions for photos", "Fast transcription of calls".
  /\w{3}s from an? |^(?!an? |the |your )(?:[\w-]+,? ){0,2}(?:\w+(?:tion|sis|back) o[fn]|(?!tool|skill|util)\w{4,}s for) /,
);

const CHINESE_ACTION = anyOf(
  /[算查写译排找画绘搜删填审核抓剪订购测估筛挑拆洗修读念背数列记调讲编练换印拍转借租抽催煮炒寄买卖缴签贴切扫]|^[配定认教发解考量称拼改设做关跑]/,
  /把.{1,12}[^当][成好到改变]|^给.{1,10}[加补]|获取|格式化|纠正|备份|安装|验证|重置|会不会|生成|制[作定]|创建/,
  /分析|整理|提[取醒炼]|推荐|对[比照账]|比[较对价]|合并|转[成为]|改[成为]|统计|汇总|总结|摘要|归[类档纳]/,
  /分[类配组]|识别|[检校]验|校对|监[控测]|跟踪|追踪|预[约报警]|通知|发[送布]|回复|导[入出]|[上下][传载]|部署/,
  /配置|清理|压缩|解[释析读]|讲解|点评|诊断|判断|评[估分]|批改|润色|起[草名]|取名|[草代]拟|标[注出]|规划|设计|搭配/,
  /登记|申[请报]|告诉|出题|做[成法]|怎么[做办用]|多少|哪|几[点天号个]|能不能|是否|取消|开具|发到|帮(?:助|你|忙)(?![大你])|^帮[^助你忙]|重设|辨识|撷取|清单|报[告表]|[日周月]报/,
);

const englishActions = lazy(() => new Set(ENGLISH_ACTIONS.trim().split(/\s+/)));

/**
 * Whether a text names a piece of work or what it produces. Slogans, personas and notes are full of rare words too, but
 * they seldom do that.
 */
function namesAction(text: string, words: Word[]): boolean {
  const [first] = words;
  // No list holds every verb, but a rare word that opens an English sentence usually is one.
  const opensWithRareVerb =
    first?.wordClass === 'specific' &&
    first.weight >= 1 &&
    /^[a-z]+(?<!ed|ly|al|ic|ar) (?!is |was |by |from )/i.test(text);
  return (
    opensWithRareVerb ||
    ENGLISH_ACTION_PHRASE.test(text) ||
    (hasChinese(text) && CHINESE_ACTION.test(text)) ||
    words.some((word) => baseFormIn(englishActions(), word.text))
  );
}
