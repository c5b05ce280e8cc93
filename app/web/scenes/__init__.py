"""Uploading a scene's picture, and serving its tiles."""

from fastapi import APIRouter

router = APIRouter()
