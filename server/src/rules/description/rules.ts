import type { Rule } from '../rule';
import { contradictoryDescription } from './contradictory-description';
import { missingAntiExample } from './missing-anti-example';
import { missingTrigger } from './missing-trigger';
import { oversizedSkillMd } from './oversized-skill-md';
import { unfinishedDescription } from './unfinished-description';
import { unknownHandOver } from './unknown-hand-over';
import { vagueDescription } from './vague-description';

export const DESCRIPTION_RULES: readonly Rule[] = [
  vagueDescription,
  unfinishedDescription,
  contradictoryDescription,
  missingTrigger,
  missingAntiExample,
  unknownHandOver,
  oversizedSkillMd,
];
