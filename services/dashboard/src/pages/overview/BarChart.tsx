import { useState } from "react";
import { Link } from "wouter";

import { Card } from "../../ui/Card";

interface Bar {
  label: string;
  href: string;
  /** One for each series, largest first: each is drawn over the one before. */
  values: number[];
  summary: string;
}

interface Props {
  title: string;
  series: Record<string, "main" | "faint" | "fault">;
  bars: Bar[];
  format: (value: number) => string;
}

/** The next round number up whose half is whole. */
function ceiling(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return [2, 4, 6, 8, 10].map((n) => n * unit).find((top) => top >= value) ?? value;
}

export function BarChart({ title, series, bars, format }: Props) {
  const [pointed, setPointed] = useState<Bar>();
  const top = ceiling(Math.max(...bars.flatMap((bar) => bar.values)));
  const fills = Object.values(series);
  const legend = Object.entries(series).map(([name, fill]) => (
    <span key={name} className="legend">
      <i className={`swatch ${fill}`} /> {name}
    </span>
  ));
  return (
    <Card title={title} aside={pointed ? `${pointed.label}: ${pointed.summary}` : legend}>
      <div className="chart small muted">
        <div className="scale number">
          <span>{format(top)}</span>
          <span>{format(top / 2)}</span>
          <span>0</span>
        </div>
        <div
          className="plot"
          onMouseLeave={() => setPointed(undefined)}
          onBlur={() => setPointed(undefined)}
        >
          {bars.map((bar) =>
            bar.values[0] ? (
              <Link
                key={bar.href}
                href={bar.href}
                aria-label={`${bar.label}: ${bar.summary}`}
                onMouseEnter={() => setPointed(bar)}
                onFocus={() => setPointed(bar)}
              >
                {bar.values.map(
                  (value, i) =>
                    value > 0 && (
                      <i
                        key={i}
                        className={fills[i]}
                        style={{ height: `${(100 * value) / top}%` }}
                      />
                    ),
                )}
              </Link>
            ) : (
              <span key={bar.href} />
            ),
          )}
        </div>
        <div className="times">
          <span>{bars[0]?.label}</span>
          <span>{bars[bars.length >> 1]?.label}</span>
          <span>Now</span>
        </div>
      </div>
    </Card>
  );
}
