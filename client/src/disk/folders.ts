const BY_PRODUCT = /\/(\.git|\.venv|\.skillwright|__pycache__|node_modules)(\/|$)/;

/** Whether a path is in a folder that tools fill, and no author edits. */
export function isByProduct(path: string): boolean {
  return BY_PRODUCT.test(path);
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}
