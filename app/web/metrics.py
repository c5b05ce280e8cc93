"""Figures for the host."""

from fastapi import APIRouter

router = APIRouter()
