import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { t } from '@vscode/l10n';
import type { Skill } from '../skill/skill';
import { toJson, type Values } from '../text/values';

const PATIENCE_MS = 10 * 60_000;

export interface Confirmation {
  skill: Skill;
  /** The skill itself, or those that it calls. */
  writers: readonly Skill[];
  parameters: Values;
  signal: AbortSignal;
}

/**
 * Why a call with side effects may not run, if it may not. The question goes to the client's own dialog, so nothing
 * that the model sends can answer it.
 */
export async function objectionTo(
  { skill, writers, parameters, signal }: Confirmation,
  server: Server,
  isAllowedUnasked: boolean,
): Promise<string | undefined> {
  if (!server.getClientCapabilities()?.elicitation?.form) {
    if (isAllowedUnasked) return undefined;
    return `${skill.name} has side effects, and this client cannot ask the user to confirm. Only the user can allow it, by starting the server with --allow-side-effects.`;
  }
  const name = [skill.name, skill.version].filter(Boolean).join(' ');
  const question = writers.includes(skill)
    ? t('{0} has side effects. Run it once with these parameters?', name)
    : t(
        '{0} has side effects through {1}. Run it once with these parameters?',
        name,
        writers.map((each) => each.name).join(', '),
      );
  try {
    const { action } = await server.elicitInput(
      {
        message: `${question}\n\n${asCode(toJson(parameters, 2))}`,
        requestedSchema: { type: 'object', properties: {} },
      },
      { signal, timeout: PATIENCE_MS },
    );
    return action === 'accept' ? undefined : 'The user did not confirm this call. Do not try it again unless they ask.';
  } catch (error) {
    return `The user could not be asked to confirm this call: ${(error as Error).message}`;
  }
}

/** Some clients render the message as Markdown, in which the model's text could hide part of itself. */
const asCode = (text: string): string => text.replace(/^/gm, '    ');
