"""Sending a file as a seat."""

from tests.support.clients import bearer


def upload(client, data, filename="map.png", to="/scenes", **fields):
    files = {"file": (filename, data)}
    return client.site.http.post(client.path + to, files=files, data=fields, headers=bearer(client.token))
