import type { Rule } from '../rule';
import { missingAntiExample } from './missing-anti-example';
import { missingTrigger } from './missing-trigger';
import { oversizedSkillMd } from './oversized-skill-md';
import { vagueDescription } from './vague-description';

export const DESCRIPTION_RULES: Rule[] = [vagueDescription, missingTrigger, missingAntiExample, oversizedSkillMd];
