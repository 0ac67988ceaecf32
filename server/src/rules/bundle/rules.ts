import type { Rule } from '../rule';
import { backslashPath } from './backslash-path';
import { brokenLink } from './broken-link';
import { crlfScript } from './crlf-script';
import { homePath } from './home-path';
import { importOutsideSkill } from './import-outside-skill';
import { linkOutsideSkill } from './link-outside-skill';
import { missingEncoding } from './missing-encoding';
import { missingFile } from './missing-file';
import { missingRunBit } from './missing-run-bit';
import { scriptSyntax } from './script-syntax';
import { unclosedFence } from './unclosed-fence';
import { undeclaredPackage } from './undeclared-package';
import { unknownOption } from './unknown-option';
import { unreadRegistration } from './unread-registration';

export const BUNDLE_RULES: readonly Rule[] = [
  missingFile,
  brokenLink,
  linkOutsideSkill,
  backslashPath,
  homePath,
  unclosedFence,
  scriptSyntax,
  unreadRegistration,
  missingRunBit,
  crlfScript,
  unknownOption,
  undeclaredPackage,
  importOutsideSkill,
  missingEncoding,
];
