export interface Series {
  /** Each x and y is a share of the chart's width and height, from 0 to 1. */
  points: [number, number][];
  /** Hold each value until the next, with no dots. */
  steps?: boolean;
}

interface Props {
  label: string;
  series: Series[];
  /** The labels at the two ends of each axis. */
  x: [string, string];
  y: [string, string];
  cursor?: number;
}

/** A line chart that stretches to its box. The second series is dashed as well as coloured. */
export function Chart({ label, series, x, y, cursor }: Props) {
  return (
    <div class="chart" role="img" aria-label={label}>
      <div class="chart-y">
        <span>{y[1]}</span>
        <span>{y[0]}</span>
      </div>
      <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
        <path class="chart-grid" d="M0 0h1000M0 500h1000M0 1000h1000" />
        {series.map(({ points, steps }, index) => {
          const places = points.map(([x, y]) => [x * 1000, 1000 - y * 1000].map(Math.round));
          const line = places.map(([x, y]) => (steps ? `H${x}V${y}` : `L${x} ${y}`));
          return (
            <g key={index} class={`series-${index}`}>
              {places[0] && <path d={`M${places[0]}${line.join("")}`} />}
              {!steps && <path class="chart-dots" d={places.map((at) => `M${at}h0`).join("")} />}
            </g>
          );
        })}
        {cursor !== undefined && <path class="chart-cursor" d={`M${cursor * 1000} 0v1000`} />}
      </svg>
      <div class="chart-x">
        <span>{x[0]}</span>
        <span>{x[1]}</span>
      </div>
    </div>
  );
}
