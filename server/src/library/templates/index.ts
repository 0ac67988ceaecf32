import type { Template } from './template';
import { composite } from './composite';
import { python, typescript } from './function';
import { instructionsOnly } from './instructions-only';
import { script } from './script';
import { writing } from './writing';

export const TEMPLATES: readonly Template[] = [python, typescript, script, instructionsOnly, writing, composite];
