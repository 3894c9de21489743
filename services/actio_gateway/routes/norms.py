"""Routes that add, search, list and remove norms."""

from fastapi import APIRouter

router = APIRouter(tags=["norms"])
