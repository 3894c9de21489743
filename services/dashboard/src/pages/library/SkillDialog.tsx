import { useQuery } from "@tanstack/react-query";

import { api, body } from "../../api/client";
import { setParams } from "../../lib/params";
import { Dialog } from "../../ui/Dialog";
import { Facts } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import { useLanguage } from "./LanguageSelect";

/** Markdown's line breaks mean nothing, except between paragraphs and the items of a list. */
const unwrapped = (text: string) => text.replace(/(?<!\n)\n(?![\n\d*-])/g, " ");

export function SkillDialog({ name }: { name: string }) {
  const params = { path: { name }, query: { language: useLanguage() } };
  const query = useQuery({
    queryKey: ["skill", params],
    queryFn: () => body(api.GET("/v1/skills/{name}", { params })),
  });
  return (
    <Dialog title={name} onClose={() => setParams({ skill: null }, { replace: true })}>
      <Loaded query={query}>
        {(skill) => (
          <Facts
            facts={{
              When: skill.when,
              Unless: skill.unless,
              Question: skill.question,
              Method: unwrapped(skill.method),
              "Usual mistake": skill.mistake,
              "Short form": skill.short,
              Steps: skill.steps.length > 0 && <Steps names={skill.steps} />,
              Author: skill.author,
            }}
          />
        )}
      </Loaded>
    </Dialog>
  );
}

function Steps({ names }: { names: string[] }) {
  return (
    <span className="row">
      {names.map((name) => (
        <button key={name} onClick={() => setParams({ skill: name })}>
          {name}
        </button>
      ))}
    </span>
  );
}
