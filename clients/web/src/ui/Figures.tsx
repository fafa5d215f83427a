import type { ComponentChildren } from "preact";

/** A row of labelled numbers. Those with no value are left out. */
export function Figures({ of }: { of: Record<string, ComponentChildren> }) {
  return (
    <dl class="figures">
      {Object.entries(of).map(
        ([label, value]) =>
          value != null && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** A bar that is `share` full, from 0 to 1. It repeats a number that stands beside it. */
export function Meter({ share }: { share: number }) {
  return <span class="meter" style={{ "--share": share || 0 }} />;
}
