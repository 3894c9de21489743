import { useEffect, useRef, useState } from "react";

import type { Schema } from "../../api/types";
import { exactly, type Series, SeriesChart } from "../../charts/SeriesChart";
import { count } from "../../lib/format";
import { setParams, useParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { LevelTable } from "./LevelTable";
import { type Issue, labelOf, LEVELS, toneOf } from "./levels";
import type { NetworkView } from "./useSociety";

type Frame = NetworkView["frames"][number];
type Nodes = NetworkView["nodes"];

// Browsers limit how often the address may change, and a drag would pass that.
const PAUSE_MS = 250;

export function Network({
  network: { nodes, frames },
  design,
}: {
  network: NetworkView;
  design: Schema["Design"];
}) {
  const [dragged, setDragged] = useState<number>();
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  const linked = Number(useParams().get("round") ?? Infinity);
  const at = Math.max(
    frames.findLastIndex(({ round }) => round <= (dragged ?? linked)),
    0,
  );
  const [first, frame] = [frames[0]!, frames[at]!];

  function slide(to: number) {
    const { round } = frames[to]!;
    setDragged(round);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      setParams({ round: String(round) }, { replace: true });
      setDragged(undefined);
    }, PAUSE_MS);
  }

  const degrees = (of: Frame, tone: Series["tone"]): Series => ({
    name: `Agents in round ${of.round}`,
    tone,
    mark: "bar",
    points: exactly(padded(of.in_degrees, Math.max(...frames.map((f) => f.in_degrees.length)))),
  });
  const part =
    nodes.length < design.agents
      ? `, ${nodes.length} neighbours of ${count(design.agents)} agents`
      : "";
  return (
    <div className="split even">
      <Card title="The network by camp" aside={`First replicate${part}`}>
        <label className="slider">
          <span className="number">Round {frame.round}</span>
          <input
            type="range"
            aria-label="Round"
            aria-valuetext={`Round ${frame.round}`}
            max={frames.length - 1}
            value={at}
            onChange={(event) => slide(event.target.valueAsNumber)}
          />
        </label>
        <Graph nodes={nodes} frame={frame} issue={design.issue} />
      </Card>
      <div className="stack loose">
        <Card title="Degree distribution">
          <SeriesChart
            label="Agents by in-degree"
            step="In-degree"
            series={
              at
                ? [degrees(first, "neutral"), degrees(frame, "accent")]
                : [degrees(first, "neutral")]
            }
            format={count}
            start={frame.in_degrees.indexOf(Math.max(...frame.in_degrees))}
            whole
          />
        </Card>
        <Card title="Ties between levels" aside={`Each level's edges in round ${frame.round}`}>
          <LevelTable issue={design.issue} counts={frame.mixing} corner="From, to" />
        </Card>
      </div>
    </div>
  );
}

/** Every round gets the same axis, so that the bars keep their places as the slider moves. */
const padded = (counts: number[], length: number) =>
  Array.from({ length }, (_, i) => counts[i] ?? 0);

function Graph({ nodes, frame, issue }: { nodes: Nodes; frame: Frame; issue: Issue }) {
  const { opinions, edges } = frame;
  const campOf = (node = 0) => 2 * Math.sign(opinions[node] ?? 0);
  const within = (camp: number) =>
    edges
      .filter(([a, b]) => (campOf(a) === campOf(b) ? campOf(a) : 0) === camp)
      .map((edge) => `M${edge.map((end) => `${nodes[end]?.x} ${nodes[end]?.y}`).join("L")}`)
      .join("");
  const radius = Math.min(0.36 / Math.sqrt(nodes.length), 0.034);
  return (
    <>
      <svg
        className="graph"
        viewBox="-1.06 -1.06 2.12 2.12"
        role="img"
        aria-label={`The network in round ${frame.round}`}
      >
        {[0, 2, -2].map((camp) => (
          <path key={camp} className={`tone-${toneOf(camp)}`} d={within(camp)} />
        ))}
        {nodes.map(({ name, x, y }, i) => (
          <circle key={i} className={`tone-${toneOf(opinions[i] ?? 0)}`} cx={x} cy={y} r={radius}>
            <title>{`${name}: ${labelOf(issue, opinions[i] ?? 0)}`}</title>
          </circle>
        ))}
      </svg>
      <ul className="row small" aria-label="Agents shown">
        {LEVELS.map(({ level, tone }) => (
          <li key={level}>
            <i className={`key dot tone-${tone}`} />
            <bdi>{labelOf(issue, level)}</bdi>{" "}
            <span className="muted">{opinions.filter((each) => each === level).length}</span>
          </li>
        ))}
      </ul>
      <p className="small muted">
        An edge within a camp has its colour. Agents are placed by the last round's ties.
      </p>
    </>
  );
}
