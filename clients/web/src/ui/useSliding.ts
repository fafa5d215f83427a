import { useLayoutEffect, useRef } from "preact/hooks";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** A ref for a list whose keyed children slide to their new places when `order` changes. */
export function useSliding<List extends HTMLElement>(order: string[]) {
  const list = useRef<List>(null);
  const places = useRef(new WeakMap<Element, [number, number]>());
  const width = useRef(0);
  useLayoutEffect(() => {
    // Places that were measured before the screen turned are no longer where the rows lie.
    if (width.current !== innerWidth) places.current = new WeakMap();
    width.current = innerWidth;
    const rows = [...(list.current?.children ?? [])] as HTMLElement[];
    for (const row of rows) {
      const [x, y] = [row.offsetLeft, row.offsetTop];
      const [oldX, oldY] = places.current.get(row) ?? [x, y];
      places.current.set(row, [x, y]);
      if (calm.matches || (x === oldX && y === oldY)) continue;
      const translate = [`${oldX - x}px ${oldY - y}px`, "0 0"];
      row.animate({ translate }, { duration: 450, easing: "ease-in-out" });
    }
  }, [order.join()]);
  return list;
}
