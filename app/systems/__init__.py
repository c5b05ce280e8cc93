"""The registry of games. It is filled from the entry point group `storytable.systems`."""

from app.systems.discovery import find_packages

PACKAGES = find_packages()
SYSTEMS = {package.id: package.system for package in PACKAGES if package.system}
