"""Campaigns that travel."""

from fastapi import APIRouter

router = APIRouter()
