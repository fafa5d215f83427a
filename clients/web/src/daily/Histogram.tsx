import type { Bar } from "../generated/protocol";
import { Meter } from "../ui/Figures";
import { numeral } from "../ui/words";

export function Histogram({ bars }: { bars: Bar[] }) {
  const most = Math.max(...bars.map(({ count }) => count));
  return (
    <section class="panel">
      <h2>How everyone did</h2>
      <dl class="histogram">
        {bars.map(({ label, count, yours }) => (
          <div key={label} data-you={yours}>
            <dt>{label.replace("-", "–")}</dt>
            <dd>
              <Meter share={count / most} />
              <span>
                {numeral(count)} {yours && <span class="chip">you</span>}
              </span>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
