// Paths cross the protocol absolute and with forward slashes, and both sides compare them alike.

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}
