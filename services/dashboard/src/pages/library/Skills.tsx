import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";

import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { setParams, useParams } from "../../lib/params";
import { Badge } from "../../ui/Badge";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Notice } from "../../ui/Notice";
import { SearchBox } from "../../ui/SearchBox";
import { LanguageSelect, useLanguage } from "./LanguageSelect";
import { SkillDialog } from "./SkillDialog";

type Summary = Schema["SkillSummary"];

export function Skills() {
  const params = useParams();
  const language = useLanguage();
  const [q, open] = [params.get("q") ?? "", params.get("skill")];
  const list = useQuery({
    queryKey: ["skills", language, q],
    queryFn: () => body(api.GET("/v1/skills", { params: { query: { language, q } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <div className="row">
        <SearchBox
          label="Search skills"
          value={q}
          onChange={(next) => setParams({ q: next }, { replace: true })}
        />
        <LanguageSelect />
      </div>
      <Loaded query={list}>
        {({ skills, problems }) => (
          <>
            {problems.map((problem) => (
              <Notice key={problem} tone="warn">
                {problem}
              </Notice>
            ))}
            <Group title="Scenes" skills={skills.filter((s) => s.level === "scene")} />
            <Group title="Steps" skills={skills.filter((s) => s.level === "step")} />
            {!skills.length && <Empty icon={SearchX} title="No skill matches" />}
          </>
        )}
      </Loaded>
      {open && <SkillDialog name={open} />}
    </>
  );
}

function Group({ title, skills }: { title: string; skills: Summary[] }) {
  if (!skills.length) return null;
  return (
    <>
      <h2>
        {title} <span className="muted">{skills.length}</span>
      </h2>
      <div className="skills">
        {skills.map(({ name, when, built_in }) => (
          <button key={name} className="card" data-row onClick={() => setParams({ skill: name })}>
            <strong>
              {name} {!built_in && <Badge tone="prism">Your own</Badge>}
            </strong>
            <span className="muted">{when}</span>
          </button>
        ))}
      </div>
    </>
  );
}
