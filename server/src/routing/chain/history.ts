import type { ChatMessage } from '../../protocol/routing';
import { tokensIn } from './session';

const PLACES = ['the north slope', 'the old orchard', 'the river meadow', 'the long hedge', 'the beech wood'];
const BIRDS = ['wrens', 'fieldfares', 'skylarks', 'nuthatches', 'linnets', 'redwings', 'goldcrests'];
const SKIES = ['low cloud', 'a hard frost', 'steady drizzle', 'a clear sky'];
const NOTES_PER_TURN = 12;

/** A finished conversation of about this length, on a subject that few skills are about. */
export function historyOf(tokens: number): ChatMessage[] {
  const history: ChatMessage[] = [];
  for (let turn = 0, used = 0; used < tokens; turn++) {
    const notes = Array.from({ length: NOTES_PER_TURN }, (_, index) => note(turn * NOTES_PER_TURN + index));
    const exchange: ChatMessage[] = [
      { role: 'user', text: `More from my walks. ${notes.join(' ')}` },
      { role: 'assistant', text: `That brings us to walk ${(turn + 1) * NOTES_PER_TURN}. Go on whenever you like.` },
    ];
    history.push(...exchange);
    used += tokensIn(exchange);
  }
  return history;
}

function note(walk: number): string {
  const [place, birds, sky] = [PLACES, BIRDS, SKIES].map((choices) => choices[walk % choices.length]);
  return `On walk ${walk + 1}, under ${sky}, I saw ${2 + ((walk * 7) % 23)} ${birds} by ${place}.`;
}
