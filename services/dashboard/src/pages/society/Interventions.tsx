import { GitFork } from "lucide-react";

import type { Schema } from "../../api/types";
import { Intervals, rangeOf, type Row } from "../../charts/Intervals";
import { type Points, type Series, SeriesChart } from "../../charts/SeriesChart";
import { share, spelled, thousandths } from "../../lib/format";
import { Badge, type Tone } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Command } from "../runs/Command";
import { Panel } from "../runs/Panel";
import { published } from "./levels";
import type { View } from "./useSociety";

type Fork = Schema["ForkView"];

const TONES: Tone[] = ["accent", "starling", "norms", "sage", "prism", "bad", "warn"];

const toneAt = (i: number) => TONES[i % TONES.length]!;
const titleOf = ({ intervention: { title, name }, at }: Fork) => `${title ?? name} (${name}-${at})`;

const spanOf = (at: number, last: number) =>
  last > at + 1 ? `rounds ${at + 1} to ${last}` : `round ${last}`;
const unfinished = ({ at, reached, rounds }: Fork) =>
  reached < rounds && (
    <Badge tone="warn">
      Unfinished: {Math.max(reached - at, 0)} of {rounds - at} rounds
    </Badge>
  );

/** The runs are paired, so each one's own interval would mislead. The changes have the right ones. */
const between = (points: Points = [], first: number, end: number): Points =>
  points
    .slice(0, end)
    .map((point, round) => (point && round >= first ? { value: point.value } : null));

export function Interventions({
  view,
  showsPaper,
  folder,
}: {
  view: View;
  showsPaper: boolean;
  folder: string;
}) {
  const { forks } = view;
  if (view.manifest.fork) return null;
  if (!forks.length) {
    const { upstream, rounds } = view.manifest;
    const flags = [
      ...(upstream ? ["--upstream", upstream] : []),
      ...(rounds ? [] : ["--rounds", "5"]),
    ];
    return (
      <Card title="Interventions">
        <Empty icon={GitFork} title="This run has not been forked">
          <Command words={["actio", "society", "fork", folder, ...flags]} />
          {upstream && (
            <p className="small">
              Your upstream key goes to that address. Check it if the run is not your own.
            </p>
          )}
        </Empty>
      </Card>
    );
  }
  const first = Math.min(...forks.map(({ at }) => at));
  const end = Math.max(...forks.map(({ series }) => series.polarization?.length ?? 0));
  const papers = forks.map((fork) => (showsPaper ? published(fork.paper_polarization) : []));
  const isOverlaid = (round: number) => papers.some((paper) => paper[round]);
  const series: Series[] = [
    {
      name: "Untouched",
      tone: "ink",
      mark: "line",
      points: between(view.series.polarization, first, end),
      paper: published(
        Object.fromEntries(
          Object.entries(view.paper.polarization ?? {}).filter(([round]) =>
            isOverlaid(Number(round)),
          ),
        ),
      ),
    },
    ...forks.map((fork, i): Series => ({
      name: titleOf(fork),
      tone: toneAt(i),
      mark: "line",
      points: between(fork.series.polarization, fork.at, end),
      paper: papers[i],
    })),
  ];
  const changes = forks.map(({ at, rounds, change, compared, paper_change }, i) => {
    if (!change) return [];
    const last = at + view.compared_rounds;
    const rows: Row[] = [{ name: spelled(spanOf(at, last)), tone: toneAt(i), estimate: compared }];
    if (rounds > last)
      rows.push({ name: spelled(spanOf(at, rounds)), tone: "plain", estimate: change });
    if (showsPaper && paper_change != null)
      rows.push({ name: "Paper", tone: "plain", estimate: { value: paper_change } });
    return rows;
  });
  const range = rangeOf(changes.flat().map(({ estimate }) => estimate));
  return (
    <div className="split even">
      <Card title="Interventions" aside="Polarization after the fork">
        <SeriesChart
          label="Polarization by round and intervention"
          step="Round"
          series={series}
          format={thousandths}
          zoomed
        />
      </Card>
      <Card title="Change in polarization" aside="Against the untouched run">
        {forks.map((fork, i) => (
          <Panel key={i} title={titleOf(fork)} aside={unfinished(fork)}>
            {changes[i]!.length ? (
              <Intervals
                rows={changes[i]!}
                range={range}
                format={(percent) => share(percent / 100)}
              />
            ) : (
              <p className="small muted">No result yet. The same fork command carries on.</p>
            )}
          </Panel>
        ))}
        <p className="small muted">
          The mean over the rounds named. Compare the coloured rows, which are equally long.
          Intervals are 95%, paired by replicate.
          {showsPaper &&
            forks.some((fork) => fork.change && fork.paper_change != null) &&
            " The paper forked a self-regulated run on parties."}
        </p>
      </Card>
    </div>
  );
}
