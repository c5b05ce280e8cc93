"""Scenes: what a viewer may see of the map."""

from fastapi import APIRouter

router = APIRouter()
