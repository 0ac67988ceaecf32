const FOLDERS = ['.git', '.venv', '.skillwright', '__pycache__', 'node_modules'];

export const BY_PRODUCTS_GLOB = `**/{${FOLDERS.join()}}/**`;

/** Whether a path is in a folder that tools fill, and no author edits. */
export function isByProduct(path: string): boolean {
  return path.split('/').some((name) => FOLDERS.includes(name));
}
