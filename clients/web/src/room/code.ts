/** A room's code as typed or as it stands in a path: case, width, spaces and dashes are ignored. */
export function cleanCode(typed: string): string {
  return typed
    .replace(/%[0-9a-f]{2}/gi, "")
    .normalize("NFKC")
    .replace(/[^a-z0-9]/gi, "")
    .toUpperCase();
}

/** The code in what was typed, which may be a whole invitation link. */
export function findCode(typed: string): string {
  return cleanCode(typed.match(/\/r\/([^/?#]+)/)?.[1] ?? typed);
}
