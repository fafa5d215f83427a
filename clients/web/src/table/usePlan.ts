import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { layoutOf } from "./layouts";
import { planFor } from "./plan";

/** A plan that keeps fitting the element that is given `root`. It is null until that has a size. */
export function usePlan(game: string, leftHanded: boolean) {
  const root = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const element = root.current as HTMLElement;
    const measure = () => {
      setWidth(element.clientWidth);
      setHeight(element.clientHeight);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const plan = useMemo(
    () => (width && height ? planFor(layoutOf(game), width, height, leftHanded) : null),
    [game, width, height, leftHanded],
  );
  return { root, plan, style: { fontSize: `${plan?.unit ?? 0}px` } };
}
