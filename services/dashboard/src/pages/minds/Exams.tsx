import { useQuery } from "@tanstack/react-query";

import { api, body } from "../../api/client";
import { REFRESH_MS } from "../../api/hooks";
import { count } from "../../lib/format";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";

const JOBS: Record<string, string> = {
  secret: "Secrets",
  whom: "Whom one is kept from",
  forget: "Orders to forget",
  change: "Changes",
  priority: "Priorities",
  story: "Stories",
};

export function Exams() {
  const reader = useQuery({
    queryKey: ["reader"],
    queryFn: () => body(api.GET("/v1/reader")),
    refetchInterval: REFRESH_MS,
  });
  return (
    <Card title="The model reader's exam">
      <Loaded query={reader}>
        {({ exams, calls_today, calls_a_day }) => (
          <>
            {exams.map(({ model, grades }) => (
              <div key={model} className="stack tight">
                <code>{model}</code>
                <div className="row">
                  {Object.entries(grades).map(([job, { passed, right, asked }]) => (
                    <Badge key={job} tone={passed ? "good" : "plain"}>
                      {JOBS[job] ?? job}: {passed ? "passed" : "failed"}, {right} of {asked}
                    </Badge>
                  ))}
                </div>
              </div>
            ))}
            <p className="small muted">
              {exams.length
                ? "A model reads only for what it passed, and nothing if it passed none."
                : "No model has sat it. A worker sets it when it first meets one."}{" "}
              Calls today, in all spaces: {count(calls_today)} of {count(calls_a_day)}.
            </p>
          </>
        )}
      </Loaded>
    </Card>
  );
}
