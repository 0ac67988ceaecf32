import { missingAntiExample } from './description/missing-anti-example';
import { missingTrigger } from './description/missing-trigger';
import { oversizedSkillMd } from './description/oversized-skill-md';
import { vagueDescription } from './description/vague-description';
import { accidentalCommand } from './hosts/accidental-command';
import { angleBrackets } from './hosts/angle-brackets';
import { argumentPlaceholder } from './hosts/argument-placeholder';
import { byteOrderMark } from './hosts/byte-order-mark';
import { codexSettings } from './hosts/codex-settings';
import { cutByComment } from './hosts/cut-by-comment';
import { frontMatterStart } from './hosts/front-matter-start';
import { invalidField } from './hosts/invalid-field';
import { invalidName } from './hosts/invalid-name';
import { longDescription } from './hosts/long-description';
import { missingField } from './hosts/missing-field';
import { misspeltKey } from './hosts/misspelt-key';
import { undiscoveredSkill } from './hosts/undiscovered-skill';
import { unsupportedField } from './hosts/unsupported-field';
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
import { backslashPath } from './practice/backslash-path';
import { brokenLink } from './practice/broken-link';
import { committedSecret } from './practice/committed-secret';
import { fieldsDisagree } from './practice/fields-disagree';
import { folderName } from './practice/folder-name';
import { invalidDefault } from './practice/invalid-default';
import { linkOutsideSkill } from './practice/link-outside-skill';
import { missingEntry } from './practice/missing-entry';
import { missingSection } from './practice/missing-section';
import { noExamples } from './practice/no-examples';
import { parameterName } from './practice/parameter-name';
import { pathOrigin } from './practice/path-origin';
import { proseEnum } from './practice/prose-enum';
import { undescribedParameter } from './practice/undescribed-parameter';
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
  accidentalCommand,
  angleBrackets,
  argumentPlaceholder,
  byteOrderMark,
  codexSettings,
  cutByComment,
  frontMatterStart,
  invalidField,
  invalidName,
  longDescription,
  missingField,
  misspeltKey,
  undiscoveredSkill,
  unsupportedField,
  vagueDescription,
  missingTrigger,
  missingAntiExample,
  oversizedSkillMd,
  backslashPath,
  brokenLink,
  committedSecret,
  fieldsDisagree,
  folderName,
  invalidDefault,
  linkOutsideSkill,
  missingEntry,
  missingSection,
  noExamples,
  parameterName,
  pathOrigin,
  proseEnum,
  undescribedParameter,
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
];
