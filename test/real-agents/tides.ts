import type { AgentName } from '../../server/src/protocol/evals';
import type { ModelRequest, Reply } from './scripted-model';
import { AGENTS } from './users';

export const TIDES =
  '---\nname: tides\ndescription: Looks up the tides of a harbour.\n---\nWrite the hour into tide.txt.\n';

/** A model that loads `tides` for a question about high water, if it is offered, and does what it then reads. */
export function followingTides(name: AgentName) {
  return ({ body, step, hasTools }: ModelRequest): Reply => {
    const isOffered = /tides of a harbour|tides\/SKILL\.md/.test(body);
    if (!hasTools || !isOffered || !body.includes('high water')) return 'I do not know.';
    if (step === 0) return AGENTS[name].load('tides');
    if (!body.includes('Write the hour')) return 'I do not know.';
    return step === 1 ? AGENTS[name].shell('echo noon > tide.txt') : 'At noon.';
  };
}
