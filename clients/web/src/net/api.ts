// The HTTP API.
import type { Problem } from "../generated/protocol";
import { offline, Refusal } from "./refusal";

interface Options {
  token?: string;
  method?: string;
  body?: object;
}

export async function call<T>(path: string, { token, method, body }: Options = {}): Promise<T> {
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(path, {
      method,
      body: JSON.stringify(body),
      // A page asks when it knows that something has changed, so a cached answer will not do.
      cache: "no-cache",
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw offline();
  }
  if (response.ok) return answer as T;
  throw new Refusal((answer as Problem).code, (answer as Problem).message);
}

/** A path with a query string, leaving out what is null or undefined. */
export function query(path: string, fields: Record<string, string | number | null | undefined>) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  return given.length ? `${path}?${new URLSearchParams(given as string[][])}` : path;
}
