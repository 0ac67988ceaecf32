/** `requestId`, `request-id` and `Request ID` all give `request_id`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|[-\s]/g, '_').toLowerCase();
}
