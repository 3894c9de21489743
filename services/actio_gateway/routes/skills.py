"""PRISM's skills, read-only: they are files on the server."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from actio.supports.prism import Skill
from actio.supports.prism.skill import Language
from actio.supports.prism.terms import is_found_by
from actio_gateway.dependencies import RuntimeDep

router = APIRouter(tags=["skills"])


class SkillSummary(BaseModel):
    name: str
    level: Literal["scene", "step"]
    when: str
    steps: list[str]
    languages: list[Language]
    built_in: bool


class SkillList(BaseModel):
    skills: list[SkillSummary]
    problems: list[str] = Field(description="Each broken file, with its line and the cause.")


@router.get("/v1/skills")
def list_skills(
    runtime: RuntimeDep,
    language: Language = "en",
    q: Annotated[str, Query(max_length=1000, description="Words of its name, use or cues.")] = "",
) -> SkillList:
    """The scenes and steps in force."""
    library = runtime.prism.library
    summaries = [
        SkillSummary(
            name=skill.name,
            level=skill.level,
            when=skill.when,
            steps=[step for step in skill.steps if step in library],
            languages=[version.language for version in library.versions(skill.name)],
            built_in=library.is_built_in(skill.name),
        )
        for skill in (library.get(name, language) for name in library)
        if is_found_by(q, library.versions(skill.name))
    ]
    return SkillList(skills=summaries, problems=[problem.message for problem in library.problems])


@router.get("/v1/skills/{name}")
def get_skill(name: str, runtime: RuntimeDep, language: Language = "en") -> Skill:
    """One skill in full, in the language asked for or else the one that it has."""
    return runtime.prism.library.get(name, language)
