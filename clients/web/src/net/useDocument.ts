import { useEffect, useState } from "preact/hooks";
import { call } from "./api";
import { me } from "./identity";
import { link, status } from "./link";
import type { Refusal } from "./refusal";

export interface Fetched<T> {
  value?: T;
  refusal?: Refusal;
  reload(): void;
}

/**
 * A document of the HTTP API, as the player sees it. It is fetched again when `version` changes
 * and when the server comes back; meanwhile the last one stays.
 */
export function useDocument<T>(path: string | null, version?: unknown): Fetched<T> {
  const [answer, setAnswer] = useState<{ path: string; value?: T; refusal?: Refusal }>();
  const [reloads, setReloads] = useState(0);
  const token = me.value?.token;
  const away = link.value === "down" || Boolean(status.value?.store);
  const current = answer?.path === path ? answer : undefined;

  useEffect(() => {
    if (path === null || (away && current)) return;
    let wanted = true;
    call<T>(path, { token }).then(
      (value) => wanted && setAnswer({ path, value }),
      (refusal) => wanted && setAnswer({ ...current, path, refusal }),
    );
    return () => {
      wanted = false;
    };
  }, [path, version, token, away, reloads]);

  return { ...current, reload: () => setReloads(reloads + 1) };
}
