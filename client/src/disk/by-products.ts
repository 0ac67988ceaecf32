const BY_PRODUCT = /\/(\.git|\.venv|\.skillwright|__pycache__|node_modules)(\/|$)/;

/** Whether a path is in a folder that tools fill, and no author edits. */
export function isByProduct(path: string): boolean {
  return BY_PRODUCT.test(path);
}
