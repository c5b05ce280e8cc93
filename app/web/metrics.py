"""Prometheus metrics, for the host. They hold no names or ids, and say nothing of a single table or socket."""

import asyncio
import os
from collections.abc import Iterable
from time import perf_counter

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, Histogram, ProcessCollector
from prometheus_client import generate_latest as exposition
from prometheus_client.metrics_core import CounterMetricFamily, GaugeMetricFamily, Metric

from app.realtime import Hub, Unavailable
from app.web.site import TheSite

SAMPLE_SECONDS = 0.05
_BUCKETS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._up = Gauge("storytable_database_up", "Whether the database answered just now.", registry=registry)
        self._delay = Histogram(
            "storytable_loop_delay_seconds",
            "How late the event loop woke a sleeper.",
            buckets=_BUCKETS,
            registry=registry,
        )
        self.router = APIRouter()
        self.router.get("/metrics", tags=["Server"])(self.metrics)

    async def metrics(self, request: Request, site: TheSite) -> Response:
        """In Prometheus' text format, for the process that answers. Takes the host key as its token."""
        site.require_host(request)
        try:
            await self._hub.ping()
            self._up.set(1)
        except Unavailable:
            self._up.set(0)
        return Response(exposition(self), media_type=CONTENT_TYPE_LATEST)

    def collect(self) -> Iterable[Metric]:
        rooms, writer = self._hub.rooms.values(), self._hub.store.database.writer
        # Presence, which lags, and not sockets: a phone that wakes to tap the X-Card must not be seen to.
        here = sum(len(room.table.here) for room in rooms)
        for metric in (
            *self._registry.collect(),
            GaugeMetricFamily("storytable_tables_loaded", "Tables in memory.", len(rooms)),
            GaugeMetricFamily("storytable_seats_here", "Seats shown as here at those tables.", here),
            CounterMetricFamily("storytable_actions_stored", "Actions that reached the disk.", writer.stored),
            CounterMetricFamily("storytable_actions_failed", "Actions that met a conflict or a fault.", writer.failed),
            CounterMetricFamily("storytable_commits", "Transactions that carried them.", writer.batches),
            CounterMetricFamily("storytable_commit_seconds", "Time spent in those.", writer.seconds),
        ):
            # Workers share a port, so each scrape must say whose figures it has.
            metric.samples = [s._replace(labels=s.labels | {"process": str(os.getpid())}) for s in metric.samples]
            yield metric

    async def keep_sampling(self) -> None:
        while True:
            start = perf_counter()
            await asyncio.sleep(SAMPLE_SECONDS)
            self._delay.observe(max(0, perf_counter() - start - SAMPLE_SECONDS))
