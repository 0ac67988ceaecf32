import type { Rule } from '../rule';
import { businessDependency } from './business-dependency';
import { costlyDescription } from './costly-description';
import { dependencyCycle } from './dependency-cycle';
import { dependencyDepth } from './dependency-depth';
import { dependencyVersion } from './dependency-version';
import { duplicateName } from './duplicate-name';
import { metaSchema } from './meta-schema';
import { overlappingSkills } from './overlapping-skills';
import { overviewBudget } from './overview-budget';
import { sharedKeyword } from './shared-keyword';
import { staleRegistry } from './stale-registry';
import { unknownDependency } from './unknown-dependency';
import { unknownVersion } from './unknown-version';

export const LIBRARY_RULES: readonly Rule[] = [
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
