"""The journal and the adventure outline."""

from sqlalchemy import Column, Text

from app.store.schema.base import listed, single

pages = listed("pages", Column("title", Text, nullable=False))
beats = listed("beats", Column("title", Text, nullable=False))
handouts = single("handouts", Column("page", Text, nullable=False))
