import type { ComponentChildren } from "preact";
import { IconButton } from "../ui/Icon";
import { numeral } from "../ui/words";

export const PAGE = 20;

interface Props {
  offset: number;
  total: number;
  go(offset: number): void;
  children: ComponentChildren;
}

export function Pager({ offset, total, go, children }: Props) {
  return (
    <nav class="pager" aria-label="Pages">
      <IconButton
        icon="left"
        label="Previous page"
        disabled={offset === 0}
        onClick={() => go(Math.max(0, offset - PAGE))}
      />
      <span role="status">
        {numeral(offset + 1)}–{numeral(Math.min(offset + PAGE, total))} of {numeral(total)}
      </span>
      <IconButton
        icon="right"
        label="Next page"
        disabled={offset + PAGE >= total}
        onClick={() => go(offset + PAGE)}
      />
      {children}
    </nav>
  );
}
