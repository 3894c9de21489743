import { useState } from "react";
import { Link } from "wouter";

import { Card } from "../../ui/Card";

interface Bar {
  label: string;
  href: string;
  /** Where its red part leads. */
  faultHref: string;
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
          {bars.map((bar) => (
            <span
              key={bar.href}
              onMouseEnter={() => setPointed(bar.values[0] ? bar : undefined)}
              onFocus={() => setPointed(bar)}
            >
              {!!bar.values[0] && (
                <Link href={bar.href} aria-label={`${bar.label}: ${bar.summary}`} />
              )}
              {bar.values.map((value, i) => {
                const style = { height: `${(100 * value) / top}%` };
                if (!value) return null;
                if (fills[i] !== "fault") return <i key={i} className={fills[i]} style={style} />;
                const label = `${bar.label}: only the failed`;
                return (
                  <Link
                    key={i}
                    href={bar.faultHref}
                    className="fault"
                    style={style}
                    aria-label={label}
                  />
                );
              })}
            </span>
          ))}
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
