import { lazy } from '../base/memoize';
import { union } from '../base/patterns';
import type { Span } from '../base/source';

/** Some patterns take time with the square of a text's length, so they read no further. No host shows this much. */
export const LONGEST_JUDGED_TEXT = 3000;

/** Ways to say one thing, found in any letter case. */
export interface Wordings {
  test(text: string): boolean;
  /** The match that starts first, in lower case. */
  first(text: string): RegExpExecArray | undefined;
}

/**
 * Write the patterns in lower case, the commonest first. V8 compiles each when it is first run, and one joined
 * expression, or one that ignores case, takes several times as long.
 */
export function anyOf(...patterns: RegExp[]): Wordings {
  return {
    test(text) {
      const lowerCase = inLowerCase(text);
      return patterns.some((pattern) => pattern.test(lowerCase));
    },
    first(text) {
      const lowerCase = inLowerCase(text);
      const matches = patterns.map((pattern) => pattern.exec(lowerCase)).filter((match) => match !== null);
      return matches.sort((a, b) => a.index - b.index)[0];
    },
  };
}

/** Offsets still hold: only the dotted capital I would become two characters. */
function inLowerCase(text: string): string {
  return text.replaceAll('\u0130', 'I').toLowerCase();
}

/** Asked first, so that English text never pays for compiling a Chinese pattern. */
export function hasChinese(text: string): boolean {
  return /[\u3400-\u9fff]/.test(text);
}

/** A piece of a text, with its offsets in that text. */
export interface Clause extends Span {
  text: string;
}

const FULL_STOP = /[.!?](?=\s|$)(?<!\b(?:e\.g|i\.e|vs|incl|cf)\.)|[。！？]+(?![”"」』）)])/;
/** A line break inside a wrapped sentence, or before the items of a list that a colon opened, ends nothing. */
const LINE_END = /\n(?<=[^:：,，、\s][ \t\r]*\n)(?=\s*(?:\n|[#|\u3400-\u9fff]|[A-Z][\w ]{0,24}[:：]))/;
const SENTENCE_END = union([FULL_STOP, LINE_END], 'g');

export function sentencesOf(text: string): Clause[] {
  return splitAfter({ text, start: 0, end: text.length }, SENTENCE_END);
}

/** Cuts after each match of a global expression. The pieces are trimmed, and none is empty. */
export function splitAfter(clause: Clause, separator: RegExp): Clause[] {
  const cuts: number[] = [];
  while (separator.test(clause.text)) cuts.push(separator.lastIndex);
  return [0, ...cuts].map((from, index) => partOf(clause, from, cuts[index])).filter(({ text }) => text !== '');
}

/** A trimmed part of a clause, by offsets within the clause. */
export function partOf(clause: Clause, from: number, to?: number): Clause {
  const part = clause.text.slice(from, to).trimEnd();
  const text = part.trimStart();
  const end = clause.start + from + part.length;
  return { text, start: end - text.length, end };
}

// The traditional forms of the characters that this folder's lexicons and patterns use, and, at the same places, their
// simplified forms. They are derived from the Hant-Hans transform of Unicode's ICU.
const TRADITIONAL = `
  並亂佈佔併來侷係倉個們倖倫傑備傢傳傾僅僕價億儘優儲兒內兩冊別刪則剛創劃勁動務勝勞勢勵匯區協卻厭厲參員唸問啟喚單
  嗎嘆嘗噹嚐嚮嚴囉圍園圖團執堅報場塊壓壘壞夠夢夥奮姊娛媽嬌孃學實寧審寫寬寶將專尋對導層屬崗巔師帶幫幹幾庫廚廠廢廣
  廳弔張強彆彎彙後徑從復徵徹恆悅惱愛態慮憂憑懇應懶戰戲戶捲掃掛採換揮搆損搶摯摺撐擁擇擊擔據擬擱擴擷擺擾攤攬敗敵數
  斷於昇時暢暫曆書會東桿條棄棧業極榮構槓樂樑樓標樞樣橋機橫檔檢檯櫃權歎歡歷歸殺氣氾汎決沒沖況淨淺減測湊準溝溫滾滿
  漲漸潑潔潛潤澱濟濫為無煉煥煩熱營燦爐爛爭爺爾牽狀獨獲獵獻現瑣環產畫異當疇療發盡監盤眾睏瞭矚砲確碼礎礙祕禦禮稅種
  稱積穎穩穫窮竅競筆箇節範築篩簡簽籌籤糰糾紀約紅納紐純紕級紛紮細紹終組結絕絡給統絲經綜綢維綱網綵綸綻緊緒線緣編緩
  練緻縝縫縮縱總績繆織繞繪繫繳繼續纔羅義習聞聯聰職聽肅脫腳腸膩臨臺與興舉舊艱艷華萬蒐蓆蓋薦藉藍藝藥藹處虛號蛻術衛
  衝補裝裡製複襲見規視親覺觀觸訂計訊託記訣設許訴診註証評詞詢試話該詳誌認語誠誤說誰課調談請論諧諳諸諾謀謂謎謙講謹
  證識譜譟譯議護譽讀變讓讚豈豐豔貓貝負財貢貨貫責貴買費貼貿賅資賣賦質賬賴購賽贊贏趨跡跤跼踐蹟蹤躍車軍軟較載輔輕輝
  輩輪輯輸轉辦辭農迴這連週進遊運過達遙遞遠適遷選遺邁還邊邏郵醫釋釐針釦銀銜銷鋪錄錢錦錨錯錶鍊鍵鍾鎖鏈鏡鐘鐵鑄鑰長
  門閃閉開閑閒間閨閱闆關陞陣隊階際隨險隱隻雖雙雜離難雲電靈靜鞏韌韓響頁頂項順須預頗領頭頸頻顆題額願顛類顧顯風颱飛
  飲飾養餘餽馬馳駕騁騰驅驗驚驟體髮鬆鬍鬚鬥鬧魚鳴麗麵麼點黨齊齡齣裏爲啓羣妳`;
const SIMPLIFIED = `
  并乱布占并来局系仓个们幸伦杰备家传倾仅仆价亿尽优储儿内两册别删则刚创划劲动务胜劳势励汇区协却厌厉参员念问启唤单
  吗叹尝当尝向严啰围园图团执坚报场块压垒坏够梦伙奋姐娱妈娇娘学实宁审写宽宝将专寻对导层属岗巅师带帮干几库厨厂废广
  厅吊张强别弯汇后径从复征彻恒悦恼爱态虑忧凭恳应懒战戏户卷扫挂采换挥构损抢挚折撑拥择击担据拟搁扩撷摆扰摊揽败敌数
  断于升时畅暂历书会东杆条弃栈业极荣构杠乐梁楼标枢样桥机横档检台柜权叹欢历归杀气泛泛决没冲况净浅减测凑准沟温滚满
  涨渐泼洁潜润淀济滥为无炼焕烦热营灿炉烂争爷尔牵状独获猎献现琐环产画异当畴疗发尽监盘众困了瞩炮确码础碍秘御礼税种
  称积颖稳获穷窍竞笔个节范筑筛简签筹签团纠纪约红纳纽纯纰级纷扎细绍终组结绝络给统丝经综绸维纲网彩纶绽紧绪线缘编缓
  练致缜缝缩纵总绩缪织绕绘系缴继续才罗义习闻联聪职听肃脱脚肠腻临台与兴举旧艰艳华万搜席盖荐借蓝艺药蔼处虚号蜕术卫
  冲补装里制复袭见规视亲觉观触订计讯托记诀设许诉诊注证评词询试话该详志认语诚误说谁课调谈请论谐谙诸诺谋谓谜谦讲谨
  证识谱噪译议护誉读变让赞岂丰艳猫贝负财贡货贯责贵买费贴贸赅资卖赋质账赖购赛赞赢趋迹交局践迹踪跃车军软较载辅轻辉
  辈轮辑输转办辞农回这连周进游运过达遥递远适迁选遗迈还边逻邮医释厘针扣银衔销铺录钱锦锚错表炼键钟锁链镜钟铁铸钥长
  门闪闭开闲闲间闺阅板关升阵队阶际随险隐只虽双杂离难云电灵静巩韧韩响页顶项顺须预颇领头颈频颗题额愿颠类顾显风台飞
  饮饰养余馈马驰驾骋腾驱验惊骤体发松胡须斗闹鱼鸣丽面么点党齐龄出里为启群你`;

const traditional = lazy(() => new RegExp(`[${TRADITIONAL.replace(/\s/g, '')}]`, 'g'));

/** Lets one lexicon read both Chinese scripts. One character replaces one, so offsets still hold. */
export function simplified(text: string): string {
  if (!hasChinese(text)) return text;
  return text.replace(traditional(), (character) => SIMPLIFIED.charAt(TRADITIONAL.indexOf(character)));
}
