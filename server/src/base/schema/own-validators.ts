import type { ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import configSchema from '../../../../schemas/config.schema.json';
import exampleSchema from '../../../../schemas/example.schema.json';
import manifestSchema from '../../../../schemas/manifest.schema.json';
import valueSchema from '../../../../schemas/value.schema.json';

// The build replaces this module with the code that ajv generates for it, so that no run pays for compiling.

export const compiler = new Ajv2019({
  schemas: [configSchema, exampleSchema, manifestSchema, valueSchema],
  allErrors: true,
  verbose: true,
  allowUnionTypes: true,
  inlineRefs: false,
  code: { source: true },
});

export const OWN_SCHEMA_IDS = {
  config: 'config.schema.json',
  example: 'example.schema.json',
  matcher: 'example.schema.json#/$defs/matcher',
  manifest: 'manifest.schema.json',
  value: 'value.schema.json',
};

export function ownValidator(name: keyof typeof OWN_SCHEMA_IDS): ValidateFunction {
  return compiler.getSchema(OWN_SCHEMA_IDS[name]) as ValidateFunction;
}
