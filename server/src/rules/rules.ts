import { BUNDLE_RULES } from './bundle/rules';
import { contradictoryDescription } from './description/contradictory-description';
import { missingAntiExample } from './description/missing-anti-example';
import { missingTrigger } from './description/missing-trigger';
import { oversizedSkillMd } from './description/oversized-skill-md';
import { unfinishedDescription } from './description/unfinished-description';
import { unknownHandOver } from './description/unknown-hand-over';
import { vagueDescription } from './description/vague-description';
import { HOST_RULES } from './hosts/rules';
import { businessDependency } from './library/business-dependency';
import { costlyDescription } from './library/costly-description';
import { dependencyCycle } from './library/dependency-cycle';
import { dependencyDepth } from './library/dependency-depth';
import { dependencyVersion } from './library/dependency-version';
import { duplicateName } from './library/duplicate-name';
import { metaSchema } from './library/meta-schema';
import { overlappingSkills } from './library/overlapping-skills';
import { overviewBudget } from './library/overview-budget';
import { sharedKeyword } from './library/shared-keyword';
import { staleRegistry } from './library/stale-registry';
import { unknownDependency } from './library/unknown-dependency';
import { unknownVersion } from './library/unknown-version';
import { PLUGIN_RULES } from './plugins/rules';
import { backslashPath } from './practice/backslash-path';
import { brokenLink } from './practice/broken-link';
import { committedSecret } from './practice/committed-secret';
import { contradictoryExamples } from './practice/contradictory-examples';
import { fieldsDisagree } from './practice/fields-disagree';
import { folderName } from './practice/folder-name';
import { invalidDefault } from './practice/invalid-default';
import { linkOutsideSkill } from './practice/link-outside-skill';
import { missingEntry } from './practice/missing-entry';
import { missingSection } from './practice/missing-section';
import { noExamples } from './practice/no-examples';
import { parameterName } from './practice/parameter-name';
import { parametersWithoutCode } from './practice/parameters-without-code';
import { pathOrigin } from './practice/path-origin';
import { proseEnum } from './practice/prose-enum';
import { templateLeftover } from './practice/template-leftover';
import { undescribedParameter } from './practice/undescribed-parameter';
import { unknownParameter } from './practice/unknown-parameter';
import { unknownRequired } from './practice/unknown-required';
import type { Rule } from './rule';
import { invalidConfig } from './structure/invalid-config';
import { invalidExample } from './structure/invalid-example';
import { invalidSecurity } from './structure/invalid-security';
import { manifestSchema } from './structure/manifest-schema';
import { unreadExamples } from './structure/unread-examples';
import { unreadableFile } from './structure/unreadable-file';
import { unusableCase } from './structure/unusable-case';
import { yamlSyntax } from './structure/yaml-syntax';
import { UNTRUSTED_RULES } from './untrusted/rules';

/** In the order of the rule index. */
export const RULES: readonly Rule[] = [
  unreadableFile,
  yamlSyntax,
  manifestSchema,
  invalidExample,
  unreadExamples,
  unusableCase,
  invalidConfig,
  invalidSecurity,
  ...HOST_RULES,
  ...BUNDLE_RULES,
  ...PLUGIN_RULES,
  vagueDescription,
  unfinishedDescription,
  contradictoryDescription,
  missingTrigger,
  missingAntiExample,
  unknownHandOver,
  oversizedSkillMd,
  backslashPath,
  brokenLink,
  committedSecret,
  contradictoryExamples,
  fieldsDisagree,
  folderName,
  invalidDefault,
  linkOutsideSkill,
  missingEntry,
  missingSection,
  noExamples,
  parameterName,
  parametersWithoutCode,
  pathOrigin,
  proseEnum,
  templateLeftover,
  undescribedParameter,
  unknownParameter,
  unknownRequired,
  businessDependency,
  costlyDescription,
  dependencyCycle,
  dependencyDepth,
  dependencyVersion,
  duplicateName,
  metaSchema,
  overlappingSkills,
  overviewBudget,
  sharedKeyword,
  staleRegistry,
  unknownDependency,
  unknownVersion,
  ...UNTRUSTED_RULES,
];
