import "./playground.css";

import { Play } from "lucide-react";

import { useParams } from "../../lib/params";
import { Failure } from "../../ui/Failure";
import { Page } from "../../ui/Page";
import { EarlierScenes } from "./EarlierScenes";
import { SceneActions } from "./SceneActions";
import { SCENES, spaceOf } from "./scenes";
import { Stage } from "./Stage";
import { useStartScene } from "./useStartScene";

export function PlaygroundPage() {
  const scene = useParams().get("scene");
  const actions = scene && <SceneActions space={spaceOf(scene)} />;
  return (
    <Page
      title="Playground"
      about="Play several people, and compare the model's reply alone and with Actio."
      actions={actions}
    >
      {scene ? <Stage key={scene} space={spaceOf(scene)} /> : <ScenePicker />}
    </Page>
  );
}

function ScenePicker() {
  const start = useStartScene();
  return (
    <>
      <Failure error={start.error} />
      <div className="scenes">
        {SCENES.map((scene) => (
          <button
            key={scene.title}
            className="card"
            disabled={start.isPending}
            onClick={() => start.mutate(scene)}
          >
            <span className="emblem">
              <Play />
            </span>
            <strong>{scene.title}</strong>
            <span className="muted">{scene.about}</span>
          </button>
        ))}
      </div>
      <EarlierScenes />
    </>
  );
}
