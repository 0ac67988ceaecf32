import type { Tool } from '@modelcontextprotocol/server';

const NAME = { type: 'string', description: "The skill's name." };
const QUESTION = { type: 'string', maxLength: 20_000, description: "The user's request, in their own words." };
const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

/** What a model is told of the tools, so it is not translated. */
export const TOOLS: Tool[] = [
  {
    name: 'find_skills',
    description: 'Finds the skills that best fit a request, three at most. Use it first.',
    inputSchema: { type: 'object', properties: { question: QUESTION }, required: ['question'] },
    annotations: READ_ONLY,
  },
  {
    name: 'read_skill',
    description:
      "Gives a skill's instructions and the schema of its parameters, or one of the files that they refer to. Read a skill before you run it.",
    inputSchema: {
      type: 'object',
      properties: {
        name: NAME,
        file: { type: 'string', description: "One of the skill's files, to read instead of its instructions." },
        offset: { type: 'integer', minimum: 0, description: 'The next_offset of a long file, to read on.' },
      },
      required: ['name'],
    },
    annotations: READ_ONLY,
  },
  {
    name: 'run_skill',
    description:
      'Runs a skill, and answers {success, summary, data, error, meta}. A long result is cut, and meta.file is then the path of the whole. Long work answers with meta.task, for get_task.',
    inputSchema: {
      type: 'object',
      properties: {
        name: NAME,
        parameters: {
          type: 'object',
          description: "The skill's parameters, as read_skill describes them.",
          additionalProperties: true,
        },
        question: QUESTION,
      },
      required: ['name'],
      additionalProperties: false,
    },
  },
  {
    name: 'get_task',
    description: 'Waits for a skill that was still running, and gives its result or its latest steps.',
    inputSchema: {
      type: 'object',
      properties: {
        id: { type: 'string', description: 'The value of meta.task.' },
        cancel: { type: 'boolean', description: 'Stop the skill instead.' },
      },
      required: ['id'],
    },
  },
];
