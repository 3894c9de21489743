import { Hourglass } from "lucide-react";

import { type Series, SeriesChart } from "../../charts/SeriesChart";
import { count, counted, type Format, share, thousandths } from "../../lib/format";
import { setParams, useParams } from "../../lib/params";
import type { Tone } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Facts } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Stat } from "../../ui/Stat";
import type { Run } from "../runs/useResult";
import { Interventions } from "./Interventions";
import { labelOf, LEVELS, published } from "./levels";
import { Messages } from "./Messages";
import { Network } from "./Network";
import { useSociety, type View } from "./useSociety";

export function Society({ run, folder }: { run: Run; folder: string }) {
  const result = useSociety(run);
  const showsPaper = useParams().get("paper") !== "off";
  return (
    <Loaded query={result}>
      {(view) => (
        <>
          {view.status === "stopped" && (
            <Notice tone="warn">
              This run, or a fork of it, stopped before its end. The same command carries on.
            </Notice>
          )}
          {view.manifest.design.stand_in && (
            <Notice>
              No model played this run. Its agents act by odds that were measured on one, and have
              no reasons or memory.
            </Notice>
          )}
          {view.network ? (
            <>
              <Totals {...view} />
              {Object.keys(view.paper).length > 0 && (
                <div className="row end small muted">
                  Dashed, for the same issue and self-regulation
                  <button
                    aria-pressed={showsPaper}
                    onClick={() => setParams({ paper: showsPaper ? "off" : null })}
                  >
                    The paper's curves
                  </button>
                </div>
              )}
              <Curves {...view} paper={showsPaper ? view.paper : {}} />
              <Network network={view.network} design={view.manifest.design} />
              <Interventions view={view} showsPaper={showsPaper} folder={folder} />
              <Messages {...view} />
            </>
          ) : (
            <div className="card">
              <Empty icon={Hourglass} title="No round has been saved yet" />
            </div>
          )}
          <Design {...view} />
        </>
      )}
    </Loaded>
  );
}

function Totals({ manifest, series, last_rounds, cost, forks }: View) {
  const spent = (name: keyof View["cost"]) =>
    count(forks.reduce((sum, fork) => sum + fork.cost[name], cost[name]));
  const moved = (name: string, format: Format) => {
    const [first, last] = [series[name]?.[0], series[name]?.at(-1)];
    return {
      value: last ? format(last.value) : "–",
      detail: first ? `from ${format(first.value)}` : "",
    };
  };
  const done = last_rounds.filter((last) => last >= manifest.rounds).length;
  return (
    <div className="card stats">
      <Stat name="Polarization" {...moved("polarization", thousandths)} />
      <Stat name="Ties within a camp" {...moved("same_camp", share)} />
      <Stat name="Round" value={`${Math.max(...last_rounds)} of ${manifest.rounds}`} />
      <Stat
        name="Replicates"
        value={`${done} of ${manifest.replicates}`}
        detail={manifest.replicates > 1 ? "finished" : "intervals need two"}
      />
      <Stat
        name="Calls"
        value={spent("calls")}
        detail={`${forks.length ? "with forks; " : ""}${spent("failed_calls")} failed, ${spent("unanswered")} unanswered`}
      />
    </div>
  );
}

function Curves({ manifest, series, paper }: View) {
  const line = (measure: string, name: string, tone: Tone): Series => ({
    name,
    tone,
    mark: "line",
    points: series[measure] ?? [],
    paper: published(paper[measure]),
  });
  const shares = { step: "Round", format: share, tickFormat: share, bounds: [0, 1] } as const;
  const { issue } = manifest.design;
  return (
    <div className="split even">
      <Card title="Opinions" aside="The share of agents at each level">
        <SeriesChart
          label="Opinion shares by round"
          series={LEVELS.map((each) => line(each.share, labelOf(issue, each.level), each.tone))}
          {...shares}
        />
      </Card>
      <Card title="Ties within a camp" aside="The share of edges">
        <SeriesChart
          label="Same-camp share by round"
          series={[
            line("same_camp", "Observed", "accent"),
            line("same_camp_chance", "By chance", "norms"),
          ]}
          {...shares}
        />
        <p className="small muted">
          Chance is what random ties would give between camps of these sizes.
        </p>
      </Card>
      <Card title="Polarization">
        <SeriesChart
          label="Polarization by round"
          step="Round"
          series={[
            line("polarization", "Mean distance from neutral", "accent"),
            line("variance", "Variance", "starling"),
          ]}
          format={thousandths}
          bounds={[0, 4]}
        />
      </Card>
      <Card title="Camps" aside="The share of agents in each">
        <SeriesChart
          label="Camps by round"
          series={[
            line("left", issue.camps.left, "left"),
            line("right", issue.camps.right, "right"),
          ]}
          {...shares}
        />
      </Card>
    </div>
  );
}

function Design({ manifest: { design } }: View) {
  return (
    <Card title="Design">
      <Facts
        facts={{
          Issue: design.issue.topic,
          Model: design.model + (design.actio ? " with Actio" : ""),
          Network: `${counted(design.agents, "agent")}, ${design.network ? "from an edge list" : `with ${design.degree} ties each`}`,
          "Self-regulation": design.self_regulation ? "on" : "off",
          Sampling: `temperature ${design.temperature}, seed ${design.seed}`,
        }}
      />
    </Card>
  );
}
