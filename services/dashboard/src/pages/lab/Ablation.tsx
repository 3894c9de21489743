import { api } from "../../api/client";
import type { Schema } from "../../api/types";
import { Difference, Intervals } from "../../charts/Intervals";
import { counted, hundredths, share, spelled } from "../../lib/format";
import { keysOf } from "../../lib/labels";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";
import { Stat } from "../../ui/Stat";
import { Panel } from "../runs/Panel";
import { Remarks } from "../runs/Remarks";
import { type Run, useResult } from "../runs/useResult";

const CONDITIONS = { unchanged: "plain", shared: "accent", control: "norms" } as const;

export function Ablation({ run }: { run: Run }) {
  const result = useResult(run, "ablation", (o) => api.GET("/v1/lab/runs/{run}/ablation", o));
  return (
    <Loaded query={result}>
      {({ remarks, layer, variance, shared_dimensions, conditions, measures }) => (
        <>
          <Remarks remarks={remarks} />
          <div className="card stats">
            <Stat name="Variance removed" value={share(variance)} detail={`at layer ${layer}`} />
            <Stat name="Beat the null" value={counted(shared_dimensions, "direction")} />
            {conditions
              .filter(({ name }) => name !== "unchanged")
              .map(({ name, directions, change }) => (
                <Stat
                  key={name}
                  name={`Removed in ${name}`}
                  value={counted(directions, "direction")}
                  detail={change == null ? "" : `${share(change)} of the states' size`}
                />
              ))}
            <Stat
              name="Episodes"
              value={conditions.map(({ played }) => played).join(", ")}
              detail="in each condition"
            />
          </div>
          <Measures
            title="Social measures"
            aside="95% intervals, not corrected for the number of measures"
            measures={measures.filter(({ kind }) => kind === "social")}
          />
          <Measures
            title="Fluency"
            aside="A social effect that comes with worse fluency may be plain damage"
            measures={measures.filter(({ kind }) => kind === "fluency")}
          />
        </>
      )}
    </Loaded>
  );
}

interface Props {
  title: string;
  aside: string;
  unit?: string;
  measures: Schema["Measure"][];
}

export function Measures({ title, aside, measures, unit = "episode" }: Props) {
  if (!measures.length) return null;
  return (
    <Card title={title} aside={aside}>
      <div className="panels">
        {measures.map((measure) => (
          <Panel
            key={measure.name}
            title={spelled(measure.name)}
            aside={counted(measure.episodes, unit)}
          >
            <Intervals
              rows={keysOf(CONDITIONS).map((name) => ({
                name: spelled(name),
                tone: CONDITIONS[name],
                estimate: measure[name],
              }))}
              format={hundredths}
            />
            <Difference name="Shared less control:" estimate={measure.effect} format={hundredths} />
          </Panel>
        ))}
      </div>
    </Card>
  );
}
