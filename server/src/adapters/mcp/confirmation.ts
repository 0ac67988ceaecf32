import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { t } from '@vscode/l10n';
import { toJson } from '../../base/values';
import { describeSideEffects } from '../../library/side-effects';
import type { Skill } from '../../library/skill';
import type { Confirmation } from '../../serving/dispatcher';

const PATIENCE_MS = 10 * 60_000;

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
    const { action, content } = await server.elicitInput(
      {
        message: [question, ...effectsOf(writers), asCode(toJson(parameters, 2))].join('\n\n'),
        // Codex accepts a form without fields by itself when its prompts are auto-approved.
        requestedSchema: {
          type: 'object',
          properties: { run: { type: 'boolean', title: t('Run it') } },
          required: ['run'],
        },
      },
      { signal, timeout: PATIENCE_MS },
    );
    return action === 'accept' && content?.run === true
      ? undefined
      : 'The user did not confirm this call. Do not try it again unless they ask.';
  } catch (error) {
    return `The user could not be asked to confirm this call: ${(error as Error).message}`;
  }
}

function effectsOf(writers: readonly Skill[]): string[] {
  return writers.flatMap((writer) => {
    const effects = describeSideEffects(writer);
    return effects.length > 0 ? asCode(`${writer.name}: ${effects.join('; ')}`) : [];
  });
}

/** Some clients render the message as Markdown, in which the model's text could hide part of itself. */
const asCode = (text: string): string => text.replace(/^/gm, '    ');
