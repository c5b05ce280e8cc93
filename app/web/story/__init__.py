"""The story so far."""

from fastapi import APIRouter

router = APIRouter()
