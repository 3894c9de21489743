import "./runs.css";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, FolderX, type LucideIcon } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";

import { api, body } from "../../api/client";
import { moment, spelled } from "../../lib/format";
import { address, useParams } from "../../lib/params";
import { Boundary } from "../../shell/Boundary";
import { Badge } from "../../ui/Badge";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { type Kind, POLL_MS, type Run } from "./useResult";

interface Props {
  title: string;
  about: string;
  icon: LucideIcon;
  /** The page lists the runs that have any of these. */
  kinds: readonly Kind[];
  /** How to make a first run. */
  firstSteps: ReactNode;
  /** Given the run that the address names, and the path of its folder. */
  children: (run: Run, folder: string) => ReactNode;
}

export function RunsPage({ title, about, icon, kinds, firstSteps, children }: Props) {
  const name = useParams().get("run");
  useEffect(() => void scrollTo(0, 0), [name]);
  const list = useQuery({
    queryKey: ["runs"],
    queryFn: () => body(api.GET("/v1/lab/runs")),
    refetchInterval: POLL_MS,
  });
  const runs = list.data?.runs.filter((run) => run.kinds.some((k) => kinds.includes(k))) ?? [];
  const open = runs.find((run) => run.name === name);
  const back = name && (
    <Link href={location.pathname} className="button">
      <ArrowLeft /> All runs
    </Link>
  );
  const origin = open && (
    <div className="row">
      <bdi>{open.title}</bdi> <RunStatus run={open} />
    </div>
  );
  return (
    <Page title={title} about={origin ?? about} actions={back}>
      <Loaded query={list}>
        {({ folder }) =>
          open ? (
            <Boundary key={name}>{children(open, `${folder}/${open.name}`)}</Boundary>
          ) : (
            <div className="card">
              {name ? (
                <Empty icon={FolderX} title="There is no such run">
                  <p>Its folder may have been moved or deleted.</p>
                </Empty>
              ) : runs.length ? (
                <RunList runs={runs} />
              ) : (
                <Empty icon={icon} title="No runs yet">
                  {firstSteps}
                  <p>
                    This page lists <code>{folder}</code>, so give the command the same{" "}
                    <code>--data</code> as the gateway.
                  </p>
                </Empty>
              )}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function RunList({ runs }: { runs: Run[] }) {
  return (
    <ul className="entries runs" aria-label="Runs">
      {runs.map((run) => (
        <li key={run.name} className="row">
          <div className="stack tight">
            <Link href={address(location.pathname, { run: run.name })} data-row>
              <bdi>{run.title}</bdi>
            </Link>
            <span className="small muted">
              <bdi>{run.name}</bdi> · <time dateTime={run.changed}>{moment(run.changed)}</time>
            </span>
            {run.error && <span className="small tone-bad toned">{run.error}</span>}
          </div>
          <div className="row">
            <RunStatus run={run} />
            {run.kinds.map((kind) => (
              <Badge key={kind}>{spelled(kind)}</Badge>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}

function RunStatus({ run: { status, error } }: { run: Run }) {
  if (error) return <Badge tone="bad">Read error</Badge>;
  if (status === "finished") return null;
  return <Badge tone={status === "running" ? "accent" : "warn"}>{spelled(status)}</Badge>;
}
