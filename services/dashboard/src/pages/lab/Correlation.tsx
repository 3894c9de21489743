import type { Schema } from "../../api/types";
import { Plot } from "../../charts/Plot";
import { ends, extent, rounded } from "../../charts/scale";
import { hundredths, interval, thousandths } from "../../lib/format";
import { Card } from "../../ui/Card";

type Props = Pick<Schema["Synchrony"], "pairs" | "correlation">;

const OUTCOMES = {
  judge_score: ["the judge's score", "Judge's score"],
  found: ["the facts found", "Facts found"],
} as const;

export function Correlation({ pairs, correlation }: Props) {
  const outcome = correlation?.outcome ?? (pairs.every((p) => p.found) ? "found" : "judge_score");
  const [named, label] = OUTCOMES[outcome];
  const range = (of: "score" | typeof outcome) =>
    rounded(extent(pairs.flatMap((p) => ends(p[of]))));
  return (
    <Card title={`Synchrony and ${named}`} aside={summary(correlation)}>
      <div className="panels">
        {pairs.some((pair) => pair[outcome]) && (
          <div>
            <Plot
              x={{ range: range("score"), label: "SyncR²" }}
              y={{ range: range(outcome), label }}
              height={260}
            >
              {(x, y) =>
                pairs.map(({ score, [outcome]: scored }, i) => {
                  if (!scored) return null;
                  const [cx, cy] = [x(score.value), y(scored.value)];
                  return (
                    <g key={i} className="tone-accent">
                      <polyline
                        className="faint"
                        points={ends(score)
                          .map((v) => `${x(v)},${cy}`)
                          .join(" ")}
                      />
                      <polyline
                        className="faint"
                        points={ends(scored)
                          .map((v) => `${cx},${y(v)}`)
                          .join(" ")}
                      />
                      <circle cx={cx} cy={cy} r={10} />
                      <text className="numeral" x={cx} y={cy + 4}>
                        {i + 1}
                      </text>
                    </g>
                  );
                })
              }
            </Plot>
          </div>
        )}
        <div>
          <table className="readout">
            <thead>
              <tr>
                <th>Pair</th>
                <th className="number">SyncR²</th>
                <th className="number">{label}</th>
              </tr>
            </thead>
            <tbody>
              {pairs.map(({ title, score, [outcome]: scored }, i) => (
                <tr key={i}>
                  <th scope="row">
                    {i + 1}. <bdi>{title}</bdi>
                  </th>
                  <td className="number">{thousandths(score.value)}</td>
                  <td className="number">{scored ? hundredths(scored.value) : "–"}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </Card>
  );
}

function summary(correlation: Props["correlation"]): string {
  if (!correlation) return "A correlation needs three scored pairs whose scores differ";
  const { r, p, pairs } = correlation;
  const span = interval(r, hundredths);
  const chance = p < 0.001 ? "p < 0.001" : `p = ${thousandths(p)}`;
  return `r = ${hundredths(r.value)}${span && ` (${span})`}, ${chance}, across ${pairs} pairs`;
}
