import "./overview.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Activity } from "lucide-react";

import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { count, duration, percent } from "../../lib/format";
import { setParams, useParams } from "../../lib/params";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Select } from "../../ui/Select";
import { SpaceSelect } from "../../ui/SpaceSelect";
import { Stat } from "../../ui/Stat";
import { PERIODS } from "../traces/filter";
import { Breakdowns } from "./Breakdowns";
import { Charts } from "./Charts";

export function OverviewPage() {
  const params = useParams();
  const [hours, space] = [params.get("hours") ?? "24", params.get("space")];
  const overview = useQuery({
    queryKey: ["overview", hours, space],
    queryFn: () =>
      body(api.GET("/v1/overview", { params: { query: { hours: Number(hours), space } } })),
    refetchInterval: 15_000,
    placeholderData: keepPreviousData,
  });
  const filters = (
    <>
      <SpaceSelect none="Any space" value={space} onChange={(next) => setParams({ space: next })} />
      <Select
        label="Time"
        value={hours}
        options={PERIODS}
        onChange={(next) => setParams({ hours: next })}
      />
    </>
  );
  return (
    <Page
      title="Overview"
      about="Traffic, time and faults, counted from the traces."
      actions={filters}
    >
      <Loaded query={overview}>
        {(data) => (
          <>
            {data.partial && (
              <Notice>This period has too many traces, so only the newest are counted.</Notice>
            )}
            <Totals {...data} />
            {data.requests ? (
              <Charts intervals={data.intervals} space={space} />
            ) : (
              <div className="card">
                <Empty icon={Activity} title="No requests in this period" />
              </div>
            )}
            <Breakdowns overview={data} filter={{ space, since: data.since, until: data.until }} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Totals({
  requests,
  refused,
  statuses,
  unsupported,
  added_ms,
  ms,
  ...tokens
}: Schema["Overview"]) {
  const failed = statuses.failed ?? 0;
  const timing = (of: typeof ms) => ({
    value: of ? duration(of.p50) : "–",
    detail: of ? `median; p95 ${duration(of.p95)}` : "",
  });
  return (
    <div className="card stats">
      <Stat
        name="Requests"
        value={count(requests)}
        detail={`${percent(requests - unsupported, requests)} got a note`}
      />
      <Stat name="Added by Actio" {...timing(added_ms)} />
      <Stat name="Total time" {...timing(ms)} />
      <Stat
        name="Errors"
        value={count(failed)}
        detail={`${percent(failed, requests)} of requests; ${count(refused)} refused by Actio`}
      />
      <Stat
        name="Tokens"
        value={count(tokens.prompt_tokens + tokens.completion_tokens)}
        detail={`${percent(tokens.cached_tokens, tokens.prompt_tokens)} of prompts cached`}
      />
    </div>
  );
}
