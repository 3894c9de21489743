import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { api, queries } from "../../api/client";
import type { Schema } from "../../api/types";
import { moment } from "../../lib/format";
import { Badge } from "../../ui/Badge";
import { Failure } from "../../ui/Failure";
import { LessonEditor } from "./LessonEditor";

type Lesson = Schema["Lesson"];

export const LESSON_STATUSES = { trial: "On trial", active: "Active", retired: "Retired" };
const TONES = { trial: "warn", active: "good", retired: "plain" } as const;

function audienceOf({ audience, space, source }: Lesson): string {
  const person = `${source?.person} alone`;
  return {
    nobody: "nobody until it is released",
    person,
    space: `all of ${space}`,
    everyone: "everyone",
  }[audience];
}

export function LessonEntry({ lesson }: { lesson: Lesson }) {
  const [editing, setEditing] = useState(false);
  const act = useMutation({
    mutationFn: (action: "approve" | "retire" | "release") =>
      api.POST(`/v1/lessons/{id}/${action}`, { params: { path: { id: lesson.id! } } }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["lessons"] }),
  });

  function release() {
    const audience = lesson.space ? `everyone in ${lesson.space}` : "everyone";
    const warning = `Its words may come from a private message. Use it in replies to ${audience}?`;
    if (confirm(warning)) act.mutate("release");
  }

  return (
    <li className="stack">
      <div className="stack tight">
        <p dir="auto">{lesson.text}</p>
        {lesson.when && <p className="small muted">When: {lesson.when}</p>}
      </div>
      {Object.entries(lesson.counts).map(([model, counts]) => (
        <Record key={model} model={model} {...counts} />
      ))}
      <div className="row small muted">
        <Badge tone={TONES[lesson.status]}>{LESSON_STATUSES[lesson.status]}</Badge>
        <Badge>For {audienceOf(lesson)}</Badge>
        <span>{lesson.reason}</span>
        {lesson.created && <time dateTime={lesson.created}>{moment(lesson.created)}</time>}
        {lesson.origin === "feedback" && lesson.source && (
          <Link href={`/traces/${lesson.source.case}`}>Its trace</Link>
        )}
        <span className="row push">
          {lesson.status !== "active" && (
            <button onClick={() => act.mutate("approve")}>Approve</button>
          )}
          {!lesson.released && <button onClick={release}>Release</button>}
          <button onClick={() => setEditing(true)}>Edit</button>
          {lesson.status !== "retired" && (
            <button onClick={() => act.mutate("retire")}>Retire</button>
          )}
        </span>
      </div>
      <Failure error={act.error} />
      {editing && <LessonEditor lesson={lesson} onClose={() => setEditing(false)} />}
    </li>
  );
}

function Record({
  model,
  replayed,
  helped,
  harmed,
  praised,
  blamed,
}: Schema["Counts"] & { model: string }) {
  return (
    <p className="small muted">
      <code>{model}</code>: helped <strong className="tone-good toned">{helped}</strong> and harmed{" "}
      <strong className="tone-bad toned">{harmed}</strong> of {replayed} replayed; {praised} good
      and {blamed} bad scores.
    </p>
  );
}
