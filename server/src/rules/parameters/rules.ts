import type { Rule } from '../rule';
import { invalidDefault } from './invalid-default';
import { parameterName } from './parameter-name';
import { parametersWithoutCode } from './parameters-without-code';
import { pathOrigin } from './path-origin';
import { proseEnum } from './prose-enum';
import { undescribedParameter } from './undescribed-parameter';
import { unknownParameter } from './unknown-parameter';
import { unknownRequired } from './unknown-required';

export const PARAMETER_RULES: readonly Rule[] = [
  invalidDefault,
  parameterName,
  parametersWithoutCode,
  pathOrigin,
  proseEnum,
  undescribedParameter,
  unknownParameter,
  unknownRequired,
];
