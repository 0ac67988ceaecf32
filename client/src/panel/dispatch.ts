import * as z from 'zod/mini';
import { PARAMETERS, type Handlers, type Method, type Reply } from './api';

const request = z.object({ id: z.int(), method: z.enum(Object.keys(PARAMETERS) as Method[]), params: z.unknown() });

/** Answers a message from the page. One that is not a request of the API, with fitting parameters, reaches no handler. */
export async function dispatch(handlers: Handlers, message: unknown): Promise<Reply | undefined> {
  const { data } = request.safeParse(message);
  if (!data) return undefined;
  const { id, method, params } = data;
  try {
    return { id, answer: await handlers[method](PARAMETERS[method].parse(params) as never) };
  } catch (error) {
    return { id, error: (error as Error).message };
  }
}
