import { api } from "../../api/client";
import { Difference } from "../../charts/Intervals";
import { SeriesChart } from "../../charts/SeriesChart";
import { count, hundredths, spelled } from "../../lib/format";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../runs/Panel";
import { Remarks } from "../runs/Remarks";
import { type Run, useResult } from "../runs/useResult";
import { Measures } from "./Ablation";

const SIDE = 10;

export function Chase({ run }: { run: Run }) {
  const result = useResult(run, "chase", (o) => api.GET("/v1/lab/runs/{run}/chase", o));
  return (
    <Loaded query={result}>
      {({ remarks, stages, curves, ablation, chaser, explorer }) => (
        <>
          <Remarks remarks={remarks} />
          <Card title="Learning" aside={`Stages are iterations ${stages.map(count).join(", ")}`}>
            <div className="split">
              {curves.map(({ name, social, non_social, difference }) => (
                <Panel key={name} title={spelled(name)}>
                  <SeriesChart
                    label={`${spelled(name)} by stage`}
                    step="Stage"
                    series={[
                      { name: "Social", tone: "accent", mark: "line", points: social },
                      { name: "Non-social", tone: "plain", mark: "line", points: non_social },
                    ]}
                    format={hundredths}
                    bounds={[0, Infinity]}
                  />
                  {difference && (
                    <Difference
                      name="Social less non-social, at the end:"
                      estimate={difference}
                      format={hundredths}
                    />
                  )}
                </Panel>
              ))}
            </div>
          </Card>
          <Measures
            title="Without the chaser's shared directions"
            aside="95% intervals across social pairs"
            measures={ablation}
            unit="pair"
          />
          <Card title="A chase" aside="The chaser is blue. Dots are where they ended.">
            <svg
              className="chase"
              viewBox={`-1 -1 ${SIDE + 1} ${SIDE + 1}`}
              role="img"
              aria-label="Two paths"
            >
              <Path cells={chaser} tone="accent" shift={-0.1} />
              <Path cells={explorer} tone="norms" shift={0.1} />
            </svg>
          </Card>
        </>
      )}
    </Loaded>
  );
}

function Path({ cells, tone, shift }: { cells: number[][]; tone: string; shift: number }) {
  const [x, y] = cells.at(-1)!;
  return (
    <g className={`tone-${tone}`} transform={`translate(${shift} ${shift})`}>
      <polyline points={cells.join(" ")} />
      <circle cx={x} cy={y} r={0.25} />
    </g>
  );
}
