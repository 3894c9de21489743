"""The results of `actio lab` and `actio society`, read from the data folder."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from actio.lab.ablation.result import Ablation
from actio.lab.catalog import Catalog, RunList
from actio.lab.chasing.result import Chase
from actio.lab.play.result import Episodes
from actio.lab.society.inconsistency import Inconsistency
from actio.lab.society.view import SocietyView
from actio.lab.subspaces.result import Subspace
from actio.lab.sync.result import Synchrony

router = APIRouter(prefix="/v1/lab/runs", tags=["lab"])


async def _catalog(request: Request) -> Catalog:
    catalog: Catalog = request.app.state.catalog
    return catalog


CatalogDep = Annotated[Catalog, Depends(_catalog)]


@router.get("")
async def list_runs(catalog: CatalogDep) -> RunList:
    """Every run in this gateway's data folder. One that cannot be read is listed with why."""
    return await catalog.list_runs()


@router.get("/{run}/episodes")
async def get_episodes(run: str, catalog: CatalogDep) -> Episodes:
    """The judge's scores, as of when the run last began or ended."""
    return await catalog.result(run, Episodes)


@router.get("/{run}/synchrony")
async def get_synchrony(run: str, catalog: CatalogDep) -> Synchrony:
    return await catalog.result(run, Synchrony)


@router.get("/{run}/subspace")
async def get_subspace(run: str, catalog: CatalogDep) -> Subspace:
    return await catalog.result(run, Subspace)


@router.get("/{run}/ablation")
async def get_ablation(run: str, catalog: CatalogDep) -> Ablation:
    return await catalog.result(run, Ablation)


@router.get("/{run}/chase")
async def get_chase(run: str, catalog: CatalogDep) -> Chase:
    return await catalog.result(run, Chase)


@router.get("/{run}/society")
async def get_society(run: str, catalog: CatalogDep) -> SocietyView:
    """The rounds saved so far, with the run's forks."""
    return await catalog.society(run)


@router.get("/{run}/inconsistency")
async def get_inconsistency(run: str, catalog: CatalogDep) -> Inconsistency:
    """409 until the run has finished."""
    return await catalog.result(run, Inconsistency)
