import type { Instructions } from './instructions';
import { sectionsOf, type Section } from './markdown';

/** The four sections of a SKILL.md, by the headings that authors give them. */
export const SECTION_HEADINGS = {
  triggers:
    /^(?!.*\b(?:not|never|don't)\b).*(?:\btrigger|\bwhen to (?:use|apply|activate|invoke)|\buse (?:this (?:skill )?)?when|\buse cases?\b|\bactivation\b)|^(?!.*[不勿非]).*(?:触发|何时使用|什么时候用|使用场景|适用场景|使用时机)/i,
  behaviour:
    /behaviou?r|steps?\b|workflow|process|procedure|instructions|usage|\bhow\b|行为|步骤|流程|用法|使用方法|执行/i,
  output: /output|result|returns?\b|response|deliverable|输出|返回|结果|交付/i,
  cautions: /caution|notes?\b|warning|limit|pitfall|gotcha|constraint|rules?\b|safety|注意|限制|约束|边界|禁止|规则/i,
} as const;

export type SectionKind = keyof typeof SECTION_HEADINGS;

export function findSection(instructions: Instructions, kind: SectionKind): Section | undefined {
  const sections = sectionsOf(instructions).filter(({ title }) => SECTION_HEADINGS[kind].test(title));
  // The page's title may hold the same word by chance.
  return sections.find(({ level }) => level > 1) ?? sections[0];
}

/** A section's text without its heading. */
export function sectionText(instructions: Instructions, section: Section): string {
  return instructions.source.text.slice(section.heading.end, section.end).trim();
}
