import type { Schema } from "../../api/types";
import { count, counted, duration, moment } from "../../lib/format";
import { address } from "../../lib/params";
import { BarChart } from "./BarChart";

interface Props {
  intervals: Schema["Interval"][];
  space: string | null;
}

export function Charts({ intervals, space }: Props) {
  const link = ({ start, end }: Schema["Interval"], status?: string) =>
    address("/", { space, since: start, until: end, status });
  const traffic = intervals.map((each) => ({
    label: moment(each.start),
    href: link(each),
    faultHref: link(each, "failed"),
    values: [each.requests, each.failed],
    summary: `${counted(each.requests, "request")}, ${count(each.failed)} failed`,
  }));
  const latency = intervals.map(({ added_ms: added }, i) => ({
    ...traffic[i]!,
    values: added ? [added.p95, added.p50] : [],
    summary: added ? `median ${duration(added.p50)}, p95 ${duration(added.p95)}` : "",
  }));
  return (
    <div className="split">
      <BarChart
        title="Traffic"
        series={{ Requests: "main", Failed: "fault" }}
        bars={traffic}
        format={count}
      />
      <BarChart
        title="Added latency"
        series={{ p95: "faint", Median: "main" }}
        bars={latency}
        format={duration}
      />
    </div>
  );
}
