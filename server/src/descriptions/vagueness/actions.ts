import { lazy } from '../../base/memoize';
import { hasChinese } from '../chinese';
import { anyOf } from '../sentences';
import { baseFormIn, type WeightedWord } from './words';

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
export function namesAction(text: string, words: WeightedWord[]): boolean {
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
