import "./traces.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";

import { api, body } from "../../api/client";
import { useParams } from "../../lib/params";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { Pager } from "../../ui/Pager";
import { filterOf } from "./filter";
import { FirstSteps } from "./FirstSteps";
import { TraceFilters } from "./TraceFilters";
import { TraceTable } from "./TraceTable";

const REFRESH_MS = 2000;

export function TracesPage() {
  const params = useParams();
  const [paused, setPaused] = useState(false);
  const isLive = !paused && !params.has("cursor");
  const page = useQuery({
    queryKey: ["traces", params.toString()],
    queryFn: ({ signal }) =>
      body(api.GET("/v1/traces", { params: { query: filterOf(params) }, signal })),
    refetchInterval: isLive && REFRESH_MS,
    refetchOnWindowFocus: isLive,
    placeholderData: keepPreviousData,
  });
  const liveButton = (
    <button disabled={params.has("cursor")} onClick={() => setPaused(!paused)}>
      <span className={isLive && !page.error ? "dot tone-good" : "dot tone-plain"} />
      {isLive ? "Live" : "Paused"}
    </button>
  );
  return (
    <Page title="Traces" about="What Actio did with each request, and why." actions={liveButton}>
      <TraceFilters />
      <Loaded query={page}>
        {({ running, traces, next_cursor }) => (
          <>
            <div className="card" aria-busy={page.isPlaceholderData}>
              {running.length + traces.length ? (
                <TraceTable running={running} traces={traces} />
              ) : (
                <NoTraces />
              )}
            </div>
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function NoTraces() {
  if (!useParams().size) return <FirstSteps />;
  return (
    <Empty icon={SearchX} title="No trace matches">
      <p>Search finds a trace's id, and words of its last message, speaker or error.</p>
      <Link href="/" className="button">
        Clear the filters
      </Link>
    </Empty>
  );
}
