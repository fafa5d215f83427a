import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Run } from "../run/run";

const LINGER_MS = 1800;

/** One fact about a run. The caller renders again only when that fact changes. */
export function useRun<T>(run: Run | null, read: (run: Run) => T): T | undefined {
  const fact = run ? read(run) : undefined;
  const [, render] = useState({});
  useLayoutEffect(() => run?.subscribe(() => read(run) !== fact && render({})));
  return fact;
}

/**
 * Whether a run belongs on the table. It stays a moment after it ends: that shows the finish, and
 * keeps the last hurried taps off the buttons of the results.
 */
export function useOnTable(run: Run | null): boolean {
  const ending = useRun(run, ({ view }) => view.result?.ending);
  const [played, setPlayed] = useState<Run | null>(null);
  useEffect(() => {
    if (!ending) return setPlayed(run);
    const timer = setTimeout(() => setPlayed(null), LINGER_MS);
    return () => clearTimeout(timer);
  }, [run, ending]);
  return run !== null && (!ending || (played === run && ending !== "resigned"));
}
