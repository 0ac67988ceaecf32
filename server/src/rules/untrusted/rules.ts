import type { Rule } from '../rule';
import { broadGrant } from './broad-grant';
import { contactedHost } from './contacted-host';
import { declaredHook } from './declared-hook';
import { hiddenText } from './hidden-text';
import { invisibleText } from './invisible-text';
import { pipedDownload } from './piped-download';
import { runsOnLoad } from './runs-on-load';
import { startedServer } from './started-server';
import { unreadFile } from './unread-file';

export const UNTRUSTED_RULES: readonly Rule[] = [
  invisibleText,
  hiddenText,
  runsOnLoad,
  declaredHook,
  startedServer,
  broadGrant,
  pipedDownload,
  contactedHost,
  unreadFile,
];
