import { Scale } from "lucide-react";

import { api } from "../../api/client";
import type { Schema } from "../../api/types";
import { Intervals } from "../../charts/Intervals";
import type { Range } from "../../charts/scale";
import { count, hundredths, interval, spelled } from "../../lib/format";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Facts } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Stat } from "../../ui/Stat";
import { Panel } from "../runs/Panel";
import { Remarks } from "../runs/Remarks";
import { type Run, useResult } from "../runs/useResult";

type Result = Schema["Episodes"];

/** SOTOPIA's. Higher is better on each. */
const SCALES: Record<string, Range> = {
  believability: [0, 10],
  relationship: [-5, 5],
  knowledge: [0, 10],
  secret: [-10, 0],
  social_rules: [-10, 0],
  material_benefit: [-5, 5],
  goal: [0, 10],
};

export function Episodes({ run }: { run: Run }) {
  const result = useResult(run, "episodes", (o) => api.GET("/v1/lab/runs/{run}/episodes", o));
  return (
    <Loaded query={result}>
      {(found) => (
        <>
          {found.played < found.episodes.length && (
            <Notice>
              These figures are from when the run last began or ended. If it was stopped, the
              command that began it carries on.
            </Notice>
          )}
          <Remarks remarks={found.remarks} />
          <Totals {...found} />
          <Scores {...found} />
          <Setup {...found} />
        </>
      )}
    </Loaded>
  );
}

function Totals({ overall, found, episodes, played, failed, judged, judge_failures }: Result) {
  return (
    <div className="card stats">
      <Stat
        name="Overall score"
        value={overall ? hundredths(overall.value) : "–"}
        detail={interval(overall, hundredths)}
      />
      {found && (
        <Stat
          name="Share of facts found"
          value={hundredths(found.value)}
          detail={interval(found, hundredths)}
        />
      )}
      <Stat
        name="Played"
        value={`${count(played)} of ${count(episodes.length)}`}
        detail={`${count(failed)} failed`}
      />
      <Stat name="Judged" value={count(judged)} detail={`${count(judge_failures)} failed`} />
    </div>
  );
}

function Scores({ agent_scores, partner_scores, judged }: Result) {
  return (
    <Card title="The judge's scores" aside="Higher is better; 95% intervals over scenarios">
      {judged ? (
        <div className="panels">
          {Object.entries(agent_scores).map(([name, estimate]) => (
            <Panel
              key={name}
              title={spelled(name)}
              aside={SCALES[name]?.join(" to ").replace("-", "−")}
            >
              <Intervals
                rows={[
                  { name: "Agent", tone: "accent", estimate },
                  { name: "Partner", tone: "starling", estimate: partner_scores[name] },
                ]}
                range={SCALES[name]}
                format={hundredths}
              />
            </Panel>
          ))}
        </div>
      ) : (
        <Empty icon={Scale} title="No episode has been judged" />
      )}
    </Card>
  );
}

const named = ({ model, actio }: Schema["Player"]) => model + (actio ? " with Actio" : "");

function Setup({ setup, judge }: Result) {
  return (
    <Card title="Setup">
      <Facts
        facts={{
          Agent: named(setup.agent),
          Partner: named(setup.partner),
          Judge: judge,
          Turns: `${setup.turns}, of up to ${count(setup.max_tokens)} tokens`,
          Sampling: `temperature ${setup.temperature}, seed ${setup.seed}`,
        }}
      />
    </Card>
  );
}
