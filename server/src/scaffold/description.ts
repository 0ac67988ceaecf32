import { stop } from './tab-stops';
import type { Say } from './template';

/** The shape of a good description, for an author who has not given one. */
export function descriptionOutline(say: Say): string {
  return say(
    `${stop('Does something')}. Use when the user ${stop('needs it')}. Do not use for ${stop('anything else')}.`,
    `${stop('处理各种事情')}。当用户${stop('需要')}时使用。不适用于${stop('其他情况')}。`,
  );
}
