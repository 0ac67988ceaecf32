/** A request that is turned down before it reaches a skill. The message is for the model, so it is not translated. */
export class Refusal extends Error {}
