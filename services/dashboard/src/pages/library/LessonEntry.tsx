import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { api, queries } from "../../api/client";
import type { Schema } from "../../api/types";
import { moment } from "../../lib/format";
import { setParams } from "../../lib/params";
import { Badge } from "../../ui/Badge";
import { Confirm } from "../../ui/Confirm";
import { Failure } from "../../ui/Failure";
import { LessonEditor } from "./LessonEditor";
import { LessonTryout } from "./LessonTryout";

type Lesson = Schema["Lesson"];

export const LESSON_STATUSES = {
  draft: "Draft",
  trial: "On trial",
  active: "Active",
  retired: "Retired",
};
const TONES = { draft: "plain", trial: "warn", active: "good", retired: "plain" } as const;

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
  const [open, setOpen] = useState<"editor" | "tryout">();
  const close = () => setOpen(undefined);
  const params = { path: { id: lesson.id! } };
  const refresh = () => queries.invalidateQueries({ queryKey: ["lessons"] });
  const post = (action: "approve" | "retire" | "release") =>
    api.POST(`/v1/lessons/{id}/${action}`, { params }).then(refresh);
  const act = useMutation({ mutationFn: post });

  async function remove() {
    await api.DELETE("/v1/lessons/{id}", { params });
    setParams({ lesson: null }, { replace: true });
    await refresh();
  }

  return (
    <li className="stack">
      <div className="stack tight">
        <p dir="auto">{lesson.text}</p>
        {lesson.when && <p className="small muted">When: {lesson.when}</p>}
        {lesson.always && <p className="small muted">It holds for every reply.</p>}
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
          {!lesson.released && (
            <Confirm
              label="Release"
              title="Release this lesson?"
              verb="Release it"
              action={() => post("release")}
            >
              Its words may come from a private message. They will be used in replies to everyone
              {lesson.space && ` in ${lesson.space}`}.
            </Confirm>
          )}
          <button onClick={() => setOpen("tryout")}>Try</button>
          <button onClick={() => setOpen("editor")}>Edit</button>
          {["trial", "active"].includes(lesson.status) && (
            <button onClick={() => act.mutate("retire")}>Retire</button>
          )}
          <Confirm label="Delete" title="Delete this lesson?" verb="Delete it" action={remove}>
            It goes for good, with its record. Unlike a retired one, it can be learned again.
          </Confirm>
        </span>
      </div>
      <Failure error={act.error} />
      {open === "editor" && <LessonEditor lesson={lesson} onClose={close} />}
      {open === "tryout" && <LessonTryout lesson={lesson} onClose={close} />}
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
