/** The language server's command that opens a rule's page. Its one argument is the rule's name. */
export const SHOW_RULE = 'skillwright.showRule';
