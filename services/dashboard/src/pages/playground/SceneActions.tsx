import { Link, useLocation } from "wouter";

import { address } from "../../lib/params";
import { EraseSpace } from "../minds/EraseSpace";

export function SceneActions({ space }: { space: string }) {
  const [, navigate] = useLocation();
  return (
    <>
      <Link className="button" href={address("/minds", { space })}>
        Who knows what
      </Link>
      <Link className="button" href="/playground">
        All scenes
      </Link>
      <EraseSpace
        label="Erase the scene"
        space={space}
        onErased={() => navigate("/playground", { replace: true })}
      />
    </>
  );
}
